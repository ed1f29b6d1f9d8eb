/** Reads a position as the solver sees it: the boxes on offer, and the ropes that are left once they are taken. */
import { boxesBeside, sidesOf } from '../board.ts';
import type { DotsPosition } from '../position.ts';
import { GROUND, LOOP, ropeOf, type Rope } from './ropes.ts';

/** A rope, and the best of its lines to open it with. */
export type Opening = { readonly rope: Rope; readonly line: number };
/** The last two boxes of a chain or four of a loop, with the line that takes one and the line that leaves them all. */
type Offer = { readonly boxes: number; readonly take: number; readonly decline: number };

export type Survey = {
  /** Boxes that it never pays to leave, and the line to start taking them with. */
  readonly freeBoxes: number;
  readonly freeLine: number | null;
  /** The choice that follows those. */
  readonly offer: Offer | null;
  /** What follows that: shortest first. */
  readonly openings: readonly Opening[];
  readonly ropes: readonly Rope[];
  readonly coins: number;
};

/** The strings and coins passed on the way to `end`, the first coin that does not have two strings. */
type Walk = { readonly lines: number[]; readonly end: number };

export function surveyPosition(position: DotsPosition): Survey {
  const web = new Web(position);
  const coinsAtFirst = web.coins();
  let freeLine: number | null = null;
  let offers = web.offers();
  // One offer is enough to keep control with, and the cheapest is kept.
  while (offers.length > 1 || offers[0]?.decline === null) {
    const { take } =
      offers.find(({ decline }) => decline === null) ?? offers.find(({ boxes }) => boxes > 2) ?? offers[0]!;
    freeLine ??= take;
    web.cut(take);
    offers = web.offers();
  }
  const freeBoxes = coinsAtFirst - web.coins();
  const offer = (offers[0] as Offer | undefined) ?? null;
  for (; offers[0]; offers = web.offers()) web.cut(offers[0].take);
  const openings = web.openings().sort((a, b) => a.rope - b.rope || a.line - b.line);
  return { freeBoxes, freeLine, offer, openings, ropes: openings.map(({ rope }) => rope), coins: web.coins() };
}

class Web {
  private readonly position: DotsPosition;
  /** The undrawn sides of each box. */
  private readonly strings: number[][];

  constructor(position: DotsPosition) {
    const { board, drawn } = position;
    this.position = position;
    this.strings = Array.from({ length: board.columns * board.rows }, (_, box) => {
      return sidesOf(board, box).filter((line) => !drawn[line]);
    });
  }

  coins(): number {
    return this.strings.filter((lines) => lines.length > 0).length;
  }

  cut(line: number): void {
    for (const box of boxesBeside(this.position.board, line)) {
      this.strings[box] = this.strings[box]!.filter((other) => other !== line);
    }
  }

  /** Every run of coins that can be taken now. `decline` is null unless the run is just the length to be declined. */
  offers(): { boxes: number; take: number; decline: number | null }[] {
    return this.strings.flatMap((strings, box) => {
      if (strings.length !== 1) return [];
      const { lines, end } = this.walk(box, strings[0]!);
      const isOpenAtBothEnds = this.strings[end]?.length === 1;
      if (isOpenAtBothEnds && end < box) return [];
      const boxes = lines.length + Number(isOpenAtBothEnds);
      return { boxes, take: lines[0]!, decline: boxes === (isOpenAtBothEnds ? 4 : 2) ? lines[1]! : null };
    });
  }

  /** For a web with nothing on offer. */
  openings(): Opening[] {
    const openings: Opening[] = [];
    const seen = new Set<number>();
    const follow = (start: number, line: number): void => {
      if (seen.has(line)) return;
      const { lines, end } = this.walk(start, line);
      for (const passed of lines) seen.add(passed);
      const isLoop = this.strings[start]?.length === 2;
      const rope = isLoop ? ropeOf(lines.length, LOOP, LOOP) : ropeOf(lines.length - 1, start, end);
      // Opened in the middle, a rope of two cannot be declined.
      openings.push({ rope, line: lines[lines.length >> 1]! });
    };
    const { strings, position } = this;
    strings.forEach((lines, box) => lines.length > 2 && lines.forEach((line) => follow(box, line)));
    for (const line of strings.flat()) if (boxesBeside(position.board, line).length === 1) follow(GROUND, line);
    strings.forEach((lines, box) => lines.forEach((line) => follow(box, line)));
    return openings;
  }

  private walk(start: number, first: number): Walk {
    const lines = [first];
    for (let box = start; ;) {
      const line = lines.at(-1)!;
      box = boxesBeside(this.position.board, line).find((other) => other !== box) ?? GROUND;
      const strings = this.strings[box];
      if (box === start || strings?.length !== 2) return { lines, end: box };
      lines.push(strings[0] === line ? strings[1]! : strings[0]!);
    }
  }
}

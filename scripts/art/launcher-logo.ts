/** The logo: the four pages of the page frame, and the name in leaning chrome. */
import { Colour, LOGO } from '../../src/game/carts/launcher/sheet.ts';
import { box } from '../../src/game/kit/box.ts';
import { Canvas } from './canvas.ts';
import { blend, distanceToLine, fillRounded, type Inkwell, ramp } from './paint.ts';

const NAME = 'PAGEFRAME';
const TEXT = { x: 41, y: 6, height: 18, gap: 8.4, radius: 2.6, lean: 0.2 } as const;
const PAGE_COLOURS = [0xf85868, 0xffc840, 0x48d888, 0x48a8f8];

/** The strokes of each letter, as x and y in turn. */
const LETTERS: Readonly<Record<string, readonly (readonly number[])[]>> = {
  P: [[0, 18, 0, 0, 11, 0, 14, 3, 14, 8, 11, 11, 0, 11]],
  A: [
    [0, 18, 0, 4, 4, 0, 10, 0, 14, 4, 14, 18],
    [0, 11, 14, 11],
  ],
  G: [[13, 0, 4, 0, 0, 4, 0, 14, 4, 18, 14, 18, 14, 9, 8, 9]],
  E: [
    [13, 0, 0, 0, 0, 18, 13, 18],
    [0, 9, 10, 9],
  ],
  F: [
    [13, 0, 0, 0, 0, 18],
    [0, 9, 10, 9],
  ],
  R: [
    [0, 18, 0, 0, 11, 0, 14, 3, 14, 7, 11, 10, 0, 10],
    [8, 10, 14, 18],
  ],
  M: [[0, 18, 0, 0, 2, 0, 9, 10, 16, 0, 18, 0, 18, 18]],
};

type Segment = readonly [from: number[], to: number[]];

function segmentsOfName(): Segment[] {
  const segments: Segment[] = [];
  let left = 0;
  for (const letter of NAME) {
    const strokes = LETTERS[letter]!;
    for (const points of strokes) {
      const pointAt = (at: number): number[] => [left + points[at]!, points[at + 1]!];
      for (let at = 0; at + 3 < points.length; at += 2) {
        segments.push([pointAt(at), pointAt(at + 2)]);
      }
    }
    left += Math.max(...strokes.flatMap((points) => points.filter((_, at) => at % 2 === 0))) + TEXT.gap;
  }
  return segments;
}

/** Chrome mirrors a sky above its horizon and warm ground below. */
function chromeAt(row: number): number {
  const horizon = 10;
  if (row < horizon) return ramp([0x58a0f8, 0xb8e0ff, 0xffffff], (row + 2) / (horizon + 1));
  return ramp([0xb04870, 0xf89048, 0xffe8a0], (row - horizon) / (TEXT.height + 2 - horizon));
}

export function paintLogo(inks: Inkwell): Canvas {
  const canvas = new Canvas(LOGO.width, LOGO.height);
  const segments = segmentsOfName();
  const isWithin = (x: number, y: number, radius: number): boolean => {
    const row = y - TEXT.y;
    const upright = x - TEXT.x - (TEXT.height - row) * TEXT.lean;
    return segments.some(([from, to]) => distanceToLine(upright, row, from, to) <= radius);
  };
  canvas.shade((x, y) => {
    if (isWithin(x, y, TEXT.radius))
      return isWithin(x, y - 1, TEXT.radius) ? inks.of(chromeAt(y - TEXT.y)) : Colour.White;
    if (isWithin(x, y, TEXT.radius + 1)) return Colour.Night;
    return isWithin(x - 1, y - 2, TEXT.radius + 1) ? inks.of(0x48309c) : undefined;
  });

  fillRounded(canvas, box(2, 3, 29, 29), 5, () => inks.of(0x48309c));
  fillRounded(canvas, box(1, 1, 29, 29), 5, () => Colour.Night);
  fillRounded(canvas, box(2, 2, 27, 27), 4, (_, y) => (y < 2 ? Colour.White : inks.of(chromeAt(y - 4))));
  fillRounded(canvas, box(4, 4, 23, 23), 2, () => Colour.Night);
  PAGE_COLOURS.forEach((colour, page) => {
    const area = box(6, 6 + page * 5, 19, 4);
    fillRounded(canvas, area, 0, (_, y) => inks.of(y === 0 ? blend(colour, 0xffffff, 0.5) : colour));
  });
  return canvas;
}

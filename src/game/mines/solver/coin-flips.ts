/**
 * Coin flips: two ways to mine a pair of cells, or a block of four, that no number could ever tell apart because all
 * the cells that would are mines. Half of those layouts are lost whatever one does, so that part of a risk costs nothing.
 */
import { ratio, type Count } from './count.ts';
import type { Counter } from './counter.ts';
import { Cell, type Grid } from './grid.ts';

/** A flip that needs more mines than this to fall into place is too rare to matter. */
const MAX_MISSING_MINES = 3;

/** One side of a flip has mines on `heads` and the other on `tails`. `tellers` see the difference. All are steps. */
type Shape = { readonly heads: number[]; readonly tails: number[]; readonly tellers: number[] };

/** `loss` is the chance of each side. Opening one of `cells` or `tellers` settles the flip, or shows there is none. */
type CoinFlip = { readonly cells: number[]; readonly tellers: number[]; readonly loss: number };

/** Finds the flips that involve a cell of interest. */
export function coinFlips(counter: Counter, layouts: Count, isOfInterest: (cell: number) => boolean): CoinFlip[] {
  const { grid } = counter;
  const mark = grid.trail.length;
  const flips: CoinFlip[] = [];
  const unknown = grid.unknownCells();
  for (const shape of shapesOn(grid)) {
    for (const corner of unknown) {
      if (!fits(grid, shape, corner)) continue;
      const place = (steps: readonly number[]): number[] => steps.map((step) => corner + step);
      const cells = place([...shape.heads, ...shape.tails]);
      const tellers = place(shape.tellers).filter((cell) => grid.cells[cell] === Cell.Unknown);
      if (!cells.some(isOfInterest) && !tellers.some(isOfInterest)) continue;
      if (!counter.affordsTrial()) return flips;
      for (const cell of [...place(shape.heads), ...tellers]) grid.decide(cell, true);
      for (const cell of place(shape.tails)) grid.decide(cell, false);
      const heads = counter.count();
      grid.undo(mark);
      if (heads && heads.mantissa > 0) flips.push({ cells, tellers, loss: ratio(heads, layouts) });
    }
  }
  return flips;
}

function shapesOn({ stride }: Grid): Shape[] {
  return [
    { heads: [0], tails: [1], tellers: [-stride - 1, -1, stride - 1, -stride + 2, 2, stride + 2] },
    {
      heads: [0],
      tails: [stride],
      tellers: [-stride - 1, -stride, -stride + 1, 2 * stride - 1, 2 * stride, 2 * stride + 1],
    },
    { heads: [0, stride + 1], tails: [1, stride], tellers: [-stride - 1, -stride + 2, 2 * stride - 1, 2 * stride + 2] },
  ];
}

function fits({ cells }: Grid, { heads, tails, tellers }: Shape, corner: number): boolean {
  let missing = heads.length - 1;
  for (const step of tellers) {
    const teller = cells[corner + step]!;
    if (teller < Cell.Unknown || (teller === Cell.Unknown && ++missing > MAX_MISSING_MINES)) return false;
  }
  const isUnknown = (step: number): boolean => cells[corner + step] === Cell.Unknown;
  return heads.every(isUnknown) && tails.every(isUnknown);
}

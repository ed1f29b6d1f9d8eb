/** The chance of a mine under each covered square, with every layout that fits equally likely. */
import type { View } from '../sight.ts';
import type { Count } from './count.ts';
import { Counter } from './counter.ts';
import { estimateChances } from './estimate.ts';
import { Cell, Grid } from './grid.ts';

/** Each node takes about 20 bytes. */
export const ANALYSIS_NODES = 20_000_000;

/**
 * `probabilities` is by square, and null where nothing is covered. Even in an estimate, 0 and 1 are certain; but an
 * estimate may fail to notice that no layout fits.
 */
type Analysis = { kind: 'impossible' } | { kind: 'exact' | 'estimate'; probabilities: (number | null)[] };

/** `layouts` is null where the chances, which are by cell, are an estimate. */
export type Survey = { readonly layouts: Count | null; readonly chances: Float64Array };

export function analyse(view: View, nodes = ANALYSIS_NODES): Analysis {
  const grid = new Grid(view);
  const given = grid.cells.slice();
  const found = survey(new Counter(grid, nodes));
  if (!found) return { kind: 'impossible' };
  const probabilities = grid.bySquare((cell) => (given[cell] === Cell.Unknown ? found.chances[cell]! : null));
  return { kind: found.layouts ? 'exact' : 'estimate', probabilities };
}

/** Null if no layout fits. */
export function survey(counter: Counter): Survey | null {
  const layouts = counter.count();
  if (layouts?.mantissa === 0) return null;
  return { layouts, chances: layouts ? counter.chances() : estimateChances(counter.grid) };
}

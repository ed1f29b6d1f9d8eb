/** Where a field's squares are on the screen, and a cursor that moves over them. */
import { type Box, box, contains, intersect } from '../../kit/index.ts';
import { stepAlong } from '../common/controls.ts';

export interface Grid {
  /** Of the first square. */
  readonly x: number;
  readonly y: number;
  readonly columns: number;
  readonly rows: number;
  readonly tile: number;
}

export function gridBox({ x, y, columns, rows, tile }: Grid): Box {
  return box(x, y, columns * tile, rows * tile);
}

export function squareBox({ x, y, columns, tile }: Grid, square: number): Box {
  return box(x + (square % columns) * tile, y + Math.floor(square / columns) * tile, tile, tile);
}

export function squareAt(grid: Grid, x: number, y: number): number | null {
  if (!contains(gridBox(grid), x, y)) return null;
  return Math.floor((y - grid.y) / grid.tile) * grid.columns + Math.floor((x - grid.x) / grid.tile);
}

/** In reading order. */
export function squaresMeeting(grid: Grid, area: Box): number[] {
  const inside = intersect(gridBox(grid), area);
  if (!inside) return [];
  const first = squareAt(grid, inside.x, inside.y)!;
  const last = squareAt(grid, inside.x + inside.width - 1, inside.y + inside.height - 1)!;
  const across = (last % grid.columns) - (first % grid.columns);
  const squares: number[] = [];
  for (let left = first; left <= last; left += grid.columns) {
    for (let square = left; square <= left + across; square++) squares.push(square);
  }
  return squares;
}

export function middleSquare({ columns, rows }: Grid): number {
  return (rows >> 1) * columns + (columns >> 1);
}

export function stepSquare(
  { columns, rows }: Grid,
  square: number,
  step: { x: number; y: number },
  wraps: boolean,
): number {
  const row = stepAlong(Math.floor(square / columns), step.y, rows, wraps);
  return row * columns + stepAlong(square % columns, step.x, columns, wraps);
}

/** In king's moves. */
export function distanceBetween(columns: number, a: number, b: number): number {
  return Math.max(Math.abs((a % columns) - (b % columns)), Math.abs(Math.floor(a / columns) - Math.floor(b / columns)));
}

/**
 * Where the lines and boxes of a Dots board are. Positions are those of its picture, which has 2 * rows + 1 lines of
 * 2 * columns + 1 characters. In reading order every second character is a line, and lines are numbered in that order:
 *
 *     + 0 + 1 +
 *     2   3   4
 *     + 5 + 6 +
 *
 * Boxes are numbered in reading order too.
 */

/** Counted in boxes. */
export type Board = { readonly columns: number; readonly rows: number };
/** A place in the picture. A line is horizontal where `y` is even, and vertical where it is odd. */
type Position = { readonly x: number; readonly y: number };

export function lineCount({ columns, rows }: Board): number {
  return 2 * columns * rows + columns + rows;
}

export function linePosition(board: Board, line: number): Position {
  const pictureWidth = 2 * board.columns + 1;
  return { x: (2 * line + 1) % pictureWidth, y: Math.floor((2 * line + 1) / pictureWidth) };
}

/** Null at a dot, inside a box or off the board. */
export function lineAt(board: Board, { x, y }: Position): number | null {
  const isInside = x >= 0 && x <= 2 * board.columns && y >= 0 && y <= 2 * board.rows;
  return isInside && (x + y) % 2 === 1 ? (y * (2 * board.columns + 1) + x - 1) / 2 : null;
}

/** Top, left, right and bottom. */
export function sidesOf({ columns }: Board, box: number): number[] {
  const linesPerRow = 2 * columns + 1;
  const top = Math.floor(box / columns) * linesPerRow + (box % columns);
  return [top, top + columns, top + columns + 1, top + linesPerRow];
}

/** One box for a line on the border, otherwise two. */
export function boxesBeside(board: Board, line: number): number[] {
  const { x, y } = linePosition(board, line);
  const column = x >> 1;
  const row = y >> 1;
  const belowOrRight = row * board.columns + column;
  const boxes: number[] = [];
  if (y % 2 === 0 && row > 0) boxes.push(belowOrRight - board.columns);
  if (y % 2 === 1 && column > 0) boxes.push(belowOrRight - 1);
  if (row < board.rows && column < board.columns) boxes.push(belowOrRight);
  return boxes;
}

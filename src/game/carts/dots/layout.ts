/** Where the board lies on the LCD, which line a pointer means, and how the cursor moves from line to line. */
import { type Board, lineAt, linePosition } from '../../dots/board.ts';
import type { Dots } from '../../dots/rules.ts';
import { type Box, box, contains, inset } from '../../kit/index.ts';
import { stepAlong } from '../common/controls.ts';
import { LCD, LCD_BOX } from './sheet.ts';

/** In LCD pixels: the first dot, and the even distance from one dot to the next. */
export interface Placing {
  readonly x: number;
  readonly y: number;
  readonly pitch: number;
}

/** From the first dot to the last of the largest board. */
export const BOARD_AREA = box(14, 13, 80, 48);
const WIDEST_PITCH = 16;
/** In screen pixels. A press this much nearer to a drawn line than to an open one still means the open one. */
const OPEN_LINE_PULL = 4;

export function placingOf({ columns, rows }: Board): Placing {
  const { x, y, width, height } = BOARD_AREA;
  const pitch = Math.min(WIDEST_PITCH, width / columns, height / rows) & ~1;
  return { x: x + (width - columns * pitch) / 2, y: y + (height - rows * pitch) / 2, pitch };
}

/** In LCD pixels, between its two dots. */
export function lineBox(board: Board, { x, y, pitch }: Placing, line: number): Box {
  const at = linePosition(board, line);
  const [left, top] = [x + (at.x >> 1) * pitch, y + (at.y >> 1) * pitch];
  return at.y % 2 === 0 ? box(left + 1, top, pitch - 1, 1) : box(left, top + 1, 1, pitch - 1);
}

/** In LCD pixels, inside its four lines. */
export function insideOfBox({ columns }: Board, { x, y, pitch }: Placing, at: number): Box {
  return box(x + (at % columns) * pitch + 1, y + Math.floor(at / columns) * pitch + 1, pitch - 1, pitch - 1);
}

const onScreen = (x: number, y: number): { x: number; y: number } => ({
  x: LCD_BOX.x + x * LCD.scale,
  y: LCD_BOX.y + y * LCD.scale,
});

/** On the screen, the board's picture as a grid whose cells are centred on its dots, lines and boxes. */
export function pictureBox(board: Board): Box {
  const { x, y, pitch } = placingOf(board);
  const cell = (pitch * LCD.scale) / 2;
  const corner = onScreen(x + 0.5 - pitch / 4, y + 0.5 - pitch / 4);
  return box(Math.floor(corner.x), Math.floor(corner.y), (2 * board.columns + 1) * cell, (2 * board.rows + 1) * cell);
}

/** Every point of the board, and a little beyond it, belongs to the nearest line. */
export function lineNear({ board, lines }: Dots, x: number, y: number): number | null {
  if (!contains(inset(pictureBox(board), -2 * LCD.scale), x, y)) return null;
  const placing = placingOf(board);
  const distances = lines.map((drawer, line) => {
    const area = lineBox(board, placing, line);
    const middle = onScreen(area.x + area.width / 2, area.y + area.height / 2);
    return Math.abs(middle.x - x - 0.5) + Math.abs(middle.y - y - 0.5) + (drawer === null ? 0 : OPEN_LINE_PULL);
  });
  return distances.indexOf(Math.min(...distances));
}

/** Keeps the cursor's direction. */
export function stepCursor(board: Board, line: number, step: { x: number; y: number }, wraps: boolean): number {
  const move = (at: number, by: number, boxes: number): number => {
    const odd = at % 2;
    return 2 * stepAlong(at >> 1, by, boxes + 1 - odd, wraps) + odd;
  };
  const { x, y } = linePosition(board, line);
  return lineAt(board, { x: move(x, step.x, board.columns), y: move(y, step.y, board.rows) })!;
}

/** Swings about the left or upper dot: down or to the right, or at the board's edge the other way. */
export function turnCursor(board: Board, line: number): number {
  const { x, y } = linePosition(board, line);
  const swung = (way: number): number | null =>
    lineAt(board, y % 2 === 0 ? { x: x - 1, y: y + way } : { x: x + way, y: y - 1 });
  return swung(1) ?? swung(-1)!;
}

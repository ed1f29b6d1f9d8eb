/** The rules of Dots. A move is the number of a line: see board.ts. */
import { opponentOf, type Player } from '../player.ts';
import { boxesBeside, lineCount, sidesOf, type Board } from './board.ts';

/** Also the default. */
export const LARGEST_BOARD: Board = { columns: 10, rows: 6 };

export type Dots = {
  readonly board: Board;
  readonly starter: Player;
  turn: Player;
  /** Null while the game goes on. */
  winner: Player | 'draw' | null;
  /** Who drew each line. */
  readonly lines: (Player | null)[];
  /** Who closed each box. */
  readonly boxes: (Player | null)[];
  readonly scores: [number, number];
  readonly moves: number[];
};

/** `closed` lists the boxes that `player` scored. Look at `winner` afterwards. */
type DotsResult = { kind: 'refused' } | { kind: 'drawn'; player: Player; closed: number[] };

export function newDots({ columns, rows }: Board = LARGEST_BOARD, starter: Player = 0): Dots {
  const fits = (boxes: number, most: number): boolean => Number.isInteger(boxes) && boxes >= 1 && boxes <= most;
  if (!fits(columns, LARGEST_BOARD.columns) || !fits(rows, LARGEST_BOARD.rows)) {
    throw new Error(`A board is from 1x1 to ${LARGEST_BOARD.columns}x${LARGEST_BOARD.rows}, not ${columns}x${rows}.`);
  }
  return {
    board: { columns, rows },
    starter,
    turn: starter,
    winner: null,
    lines: Array<null>(lineCount({ columns, rows })).fill(null),
    boxes: Array<null>(columns * rows).fill(null),
    scores: [0, 0],
    moves: [],
  };
}

/** Draws a line in place, for the player whose turn it is. A refused move changes nothing. */
export function playDots(game: Dots, line: number): DotsResult {
  if (game.lines[line] !== null) return { kind: 'refused' };
  const player = game.turn;
  game.lines[line] = player;
  game.moves.push(line);

  const isClosed = (box: number): boolean => sidesOf(game.board, box).every((side) => game.lines[side] !== null);
  const closed = boxesBeside(game.board, line).filter(isClosed);
  for (const box of closed) game.boxes[box] = player;
  game.scores[player] += closed.length;
  if (closed.length === 0) game.turn = opponentOf(player);

  const [first, second] = game.scores;
  if (first + second === game.boxes.length) game.winner = first === second ? 'draw' : first > second ? 0 : 1;
  return { kind: 'drawn', player, closed };
}

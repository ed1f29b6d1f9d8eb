/** A game of Dots as a JSON value. Loading plays the moves again, so it cannot produce an impossible position. */
import type { Player } from '../player.ts';
import { replayMoves, savedCount, savedRecord, savedStarter } from '../saved-values.ts';
import type { Board } from './board.ts';
import { newDots, playDots, type Dots } from './rules.ts';

type SavedDots = Board & { starter: Player; moves: number[] };

export function dotsToSaved({ board, starter, moves }: Dots): SavedDots {
  return { ...board, starter, moves: [...moves] };
}

export function dotsFromSaved(value: unknown): Dots {
  const saved = savedRecord(value, 'game');
  const board = { columns: savedCount(saved.columns, 'width'), rows: savedCount(saved.rows, 'height') };
  const game = newDots(board, savedStarter(saved.starter));
  replayMoves(saved.moves, (line) => playDots(game, line));
  return game;
}

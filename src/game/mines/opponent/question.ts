/** All that the computer is told about a game of Flags, as plain JSON. The layout is no part of it. */
import { opponentOf } from '../../player.ts';
import type { FieldSize } from '../field.ts';
import type { Flags } from '../flags.ts';

export const FLAGS_LEVELS = ['Careless', 'Sharp', 'Cunning'] as const;
export type FlagsLevel = (typeof FLAGS_LEVELS)[number];

/** The budget for one move, in the layout counter's nodes. */
export const FLAGS_NODES = 2_000_000;

/** Each pair has the player to move first. */
type Standing = {
  readonly scores: readonly [number, number];
  readonly hasBomb: readonly [boolean, boolean];
};

export type FlagsQuestion = FieldSize &
  Standing & {
    /** As in a `View`. It shows the holes too. */
    readonly seen: readonly number[];
    readonly level: FlagsLevel;
    /** A 32-bit number. It is mixed with the position, so one seed may serve a whole game. */
    readonly seed: number;
    readonly nodes: number;
  };

/** Asks on behalf of the player whose turn it is. */
export function flagsQuestion(game: Flags, level: FlagsLevel, seed: number): FlagsQuestion {
  const { field, scores, hasBomb, turn } = game;
  const rival = opponentOf(turn);
  return {
    width: field.width,
    height: field.height,
    mines: field.mines,
    seen: Array.from(game.seen),
    scores: [scores[turn], scores[rival]],
    hasBomb: [hasBomb[turn], hasBomb[rival]],
    level,
    seed,
    nodes: FLAGS_NODES,
  };
}

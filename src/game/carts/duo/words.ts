/** The players and their moves in words, for the bar and for announcements. */
import type { FlagsResult } from '../../mines/flags.ts';
import { sightAt } from '../../mines/sight.ts';
import { opponentOf, type Player } from '../../player.ts';
import { placeOf } from '../minefield/speech.ts';
import { RIVAL, standingText } from '../common/linked/words.ts';
import { minesText } from './boards.ts';
import { COMPUTER, type Table, type TableOf, youOf } from './state.ts';

/** The buttons that show a word. */
export const CAPTIONS: Readonly<Record<string, string>> = { menu: 'Menu', hint: 'Hint', odds: 'Odds' };

export const RIVALS_TURN = "Not yet. It is your rival's turn.";

type Sides = Pick<TableOf<'Flags'>, 'game' | 'level' | 'seat'>;

export function playerName({ level, seat }: Pick<Table, 'level' | 'seat'>, player: Player): string {
  if (seat !== null) return player === seat ? 'You' : RIVAL;
  return level ? (player === COMPUTER ? 'Computer' : 'You') : `Player ${player + 1}`;
}

const isYou = (sides: Sides, player: Player): boolean => player === youOf(sides);
const playerHas = (sides: Sides, player: Player): string =>
  `${playerName(sides, player)} ${isYou(sides, player) ? 'have' : 'has'}`;
export const bombOf = (sides: Sides, player: Player): string =>
  isYou(sides, player) ? 'Your bomb' : `${playerName(sides, player)}'s bomb`;

export function turnReport(sides: Sides): string {
  const { winner, turn, scores } = sides.game;
  if (sides.seat !== null) return standingText(sides.seat, sides.game, scores);
  if (winner === null) return isYou(sides, turn) ? 'Your turn.' : `${playerName(sides, turn)} to play.`;
  if (sides.level) return `You ${winner === COMPUTER ? 'lost' : 'won'}, ${scores.join(' to ')}.`;
  return `${playerName(sides, winner)} won, ${scores[winner]} to ${scores[opponentOf(winner)]}.`;
}

export function flagsReport(sides: Sides, result: Exclude<FlagsResult, { kind: 'refused' }>): string {
  const { game } = sides;
  const { player, found, opened } = result;
  const score = `${playerHas(sides, player)} ${game.scores[player]}.`;
  const what = {
    found: `A mine. ${score}`,
    missed: opened.length === 1 ? `${sightAt(game, opened[0]!)}.` : `${opened.length} uncovered.`,
    bombed: `The bomb took ${minesText(found.length)}. ${score}`,
  };
  const where =
    youOf(sides) === opponentOf(player)
      ? `${playerName(sides, player)}, ${placeOf(game, game.moves.at(-1)!.square)}: `
      : '';
  return `${where}${what[result.kind]} ${turnReport(sides)}`;
}

export function bombRefusal(sides: Sides, player: Player): string {
  const { turn, hasBomb } = sides.game;
  if (!hasBomb[player]) return `${playerHas(sides, player)} used the bomb.`;
  if (sides.seat === player && player !== turn) return RIVALS_TURN;
  if (sides.seat === opponentOf(player)) return "That is your rival's bomb.";
  if (player === turn) return 'The bomb is only for a player who is behind.';
  return `That is ${sides.level ? "the computer's bomb" : bombOf(sides, player)}.`;
}

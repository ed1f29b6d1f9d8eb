/** The computer as the second player in Flags. */
import type { Pc } from '../../../hw/program/index.ts';
import { randomBelow, startTask, takeTaskAnswer } from '../../kit/index.ts';
import { flagsQuestion } from '../../mines/opponent/question.ts';
import { takeTurn } from '../common/opponent.ts';
import { moveCursor } from './camera.ts';
import { layoutOf } from './layout.ts';
import { moveFlags } from './play.ts';
import { sound } from './sounds.ts';
import { type Duo, isComputersTurn, type TableOf } from './state.ts';

// All in milliseconds.
const FIRST_MOVE = { think: 550, aim: 500 };
const AFTER_A_MINE = { think: 250, aim: 300 };
const BOMB_AIM = 1300;
/** For the view to reach the square. */
const GLIDE_TIME = 400;

export function updateComputer(pc: Pc, state: Duo, table: TableOf<'Flags'>): void {
  const { kit } = state;
  const { game, level, opponent, show } = table;
  // It lets the smoke of a bomb clear first.
  if (!level || !opponent || !isComputersTurn(table) || show?.isRunning) return;
  const { scrolls } = layoutOf(game.field);
  const isOnARun = game.moves.length > 0 && game.moves.at(-1)!.square === game.lastMoves[game.turn]?.square;
  const pace = isOnARun ? AFTER_A_MINE : FIRST_MOVE;
  const hasChanged = takeTurn(pc, kit, opponent, {
    ask: (thinking) =>
      startTask(pc, thinking, 'flags-move', flagsQuestion(game, level, randomBelow(kit.random, 1 << 30))),
    answer: (thinking) => takeTaskAnswer(pc, thinking, 'flags-move'),
    thinkTime: pace.think,
    aimTime: ({ kind }) => (kind === 'bomb' ? BOMB_AIM : pace.aim) + (scrolls ? GLIDE_TIME : 0),
    aim({ kind, square }) {
      if (scrolls) moveCursor(kit, table, square);
      if (kind === 'bomb') sound(pc, state, 'Arm');
    },
    play: (move) => moveFlags(pc, state, table, move),
  });
  if (hasChanged) state.isViewStale = kit.needsFlip = true;
}

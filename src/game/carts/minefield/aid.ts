/** Hints, odds, auto-play, verdicts and no-guess deals: what a cartridge calls. */
import type { Pc } from '../../../hw/program/index.ts';
import {
  announce,
  cancelTask,
  type Controls,
  deviceOf,
  type GameEvent,
  isMenuOpen,
  setMenuVariable,
  timeOf,
} from '../../kit/index.ts';
import { Sight } from '../../mines/sight.ts';
import type { SoloMove, SoloResult } from '../../mines/solo.ts';
import { type Aid, isUnopened, type Aided } from './aid-state.ts';
import { consultSolver, playHeldMoves } from './aid-tasks.ts';
import { fadeOdds } from './aid-view.ts';
import { dueMove, prunePlan } from './auto-play.ts';
import { isOver } from './solo-play.ts';

// In milliseconds. After a loss, the verdict and the game's own status take turns.
const VERDICT_TIME = 7000;
const STATUS_TIME = 3000;

export const AID_CONTROLS: Controls = {
  hint: { label: 'Hint', keys: ['I'] },
  odds: { label: 'Odds', keys: ['O'] },
  auto: { label: 'Auto-play', keys: ['P'] },
};

export const isAidControl = (id: string): boolean => Object.hasOwn(AID_CONTROLS, id);

/** Takes one of `AID_CONTROLS`. */
export function useAid(pc: Pc, aided: Aided, id: string): void {
  const { game, aid } = aided;
  if (isOver(game)) return announce(pc, `You ${game.status}. Deal again first.`);
  aid.advice = null;
  if (id === 'hint') aid.wantsHint = true;
  else if (id === 'auto') {
    aid.auto = { safe: [], mines: [], nextAt: 0 };
    announce(pc, 'Auto-play. Any key or click stops it.');
  } else {
    aid.wantsOdds = !aid.wantsOdds;
    announce(pc, aid.wantsOdds ? 'Odds on. Each covered square gives its risk.' : 'Odds off.');
  }
  aided.redraw();
}

/** Carries out a `do` of /system/Assist.menu. Returns false for any other. */
export function aidMenuAction(pc: Pc, aided: Aided, action: string): boolean {
  const { kit, aid } = aided;
  if (isAidControl(action)) useAid(pc, aided, action);
  else if (action === 'read-odds') setMenuVariable(kit, 'odds-shown', aid.wantsOdds);
  else if (action === 'drop-held-moves') aid.held = [];
  else if (action === 'allow-guesses') {
    aid.terms.noGuess = false;
    aided.note();
    playHeldMoves(aided);
  } else return false;
  aided.redraw();
  return true;
}

/** Plays a move, or holds it in order while a no-guess layout is made. */
export function offerMove(aided: Aided, move: SoloMove): void {
  const { game, aid } = aided;
  const wouldDeal = game.layout === null && move.kind === 'uncover' && game.seen[move.square] === Sight.Covered;
  if (aid.held.length > 0 || (aid.terms.noGuess && wouldDeal)) aid.held.push(move);
  else aided.play(move);
}

/** Call after every move. One that uncovers anything makes the advice, and any answer on its way, stale. */
export function followMove(pc: Pc, aid: Aid, result: SoloResult): void {
  if (!('opened' in result)) return;
  cancelTask(pc, aid.thinking);
  aid.advice = null;
  aid.wantsHint = false;
  aid.areOddsStale = true;
  if (result.kind === 'opened') return;
  aid.auto = null;
  aid.wantsOdds = false;
  if (result.kind === 'exploded') aid.loss = { mines: result.mines, opened: result.opened };
}

/** Returns true if the event stopped auto-play, and so must do nothing else. */
export function stopsAutoPlay(pc: Pc, aid: Aid, event: GameEvent): boolean {
  const isPress =
    (event.type === 'action' && !event.isRepeat) ||
    (event.type === 'pointer' && event.pressed !== 0) ||
    (event.type === 'activate' && event.action !== 'focus');
  if (!aid.auto || !isPress) return false;
  aid.auto = null;
  announce(pc, 'Auto-play stopped.');
  return true;
}

function followPointer(aided: Aided): void {
  const { kit, game, aid } = aided;
  const pointed = deviceOf(kit) === 'pointer' ? aided.underPointer : aided.cursor;
  if (pointed === aid.pointed) return;
  aid.pointed = pointed;
  if (!aid.wantsOdds) return;
  aid.isAdviceAside = pointed !== null && pointed !== aid.advice?.square && isUnopened(game.seen[pointed]);
  aided.redraw();
}

function alternateVerdict(aided: Aided): void {
  const { kit, game, aid } = aided;
  if (game.status !== 'lost' || !aid.advice) return;
  const isAside = (timeOf(kit) - aid.askedAt) % (VERDICT_TIME + STATUS_TIME) >= VERDICT_TIME;
  if (isAside !== aid.isAdviceAside) aided.redraw();
  aid.isAdviceAside = isAside;
}

function playAutomatically(aided: Aided): void {
  const { auto, held } = aided.aid;
  if (!auto) return;
  const move = held.length === 0 && dueMove(aided, auto);
  if (!move) return;
  aided.moveCursor(move.square);
  offerMove(aided, move);
  prunePlan(aided, auto);
  aided.redraw();
}

/** Call in every pass. Everything waits while a menu is open. */
export function updateAid(pc: Pc, aided: Aided): void {
  const { kit, aid } = aided;
  if (isMenuOpen(kit)) {
    aid.fade.at = timeOf(kit);
    return;
  }
  followPointer(aided);
  alternateVerdict(aided);
  playAutomatically(aided);
  consultSolver(pc, aided);
  fadeOdds(aided);
  if (aid.odds && !aid.wantsOdds && aid.fade.strength === 0) {
    aid.odds = null;
    aid.areOddsStale = true;
    aided.redraw();
  }
}

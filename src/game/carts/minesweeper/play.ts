/** Dealing, moving and keeping the game. */
import type { Pc } from '../../../hw/program/index.ts';
import { announce, loadSave, noteGame, playSound, pointerOf, timeOf, writeSave } from '../../kit/index.ts';
import { amigaBoard } from '../../mines/boards.ts';
import { makeField } from '../../mines/field.ts';
import { newSolo, type SoloMove } from '../../mines/solo.ts';
import { freshRandom } from '../common/fresh-random.ts';
import { followMove } from '../minefield/aid.ts';
import { type Aided, newAid } from '../minefield/aid-state.ts';
import { middleSquare, squareAt } from '../minefield/grid.ts';
import { playAndNote } from '../minefield/journal.ts';
import { isOver, runStopwatch } from '../minefield/solo-play.ts';
import { soloReport } from '../minefield/speech.ts';
import { newTerms, recordSoloWin, termsText, winRemark } from '../minefield/terms.ts';
import { startEnding } from './ending.ts';
import { boardOf, readSettings, SAVED_GAME, type SavedGame, writeSettings } from './files.ts';
import { gridOf } from './layout.ts';
import { Colour, ODDS_COLOURS } from './sheet.ts';
import type { MineSweeper, Settings } from './state.ts';
import { boardName } from './view.ts';

export const Sounds = { Fanfare: 'Sound/Fanfare', Explosion: 'Sound/Explosion' } as const;

const savedOf = ({ game, stopwatch, aid }: MineSweeper): SavedGame => ({
  game,
  elapsed: stopwatch.elapsed,
  terms: aid.terms,
});

export function saveGame(pc: Pc, state: MineSweeper): void {
  writeSave(pc, state.kit, SAVED_GAME, savedOf(state));
}

export function begin(pc: Pc, state: MineSweeper, saved: SavedGame): void {
  const { game, elapsed, terms } = saved;
  noteGame(pc, SAVED_GAME.write(saved));
  if (game.field.width !== state.game.field.width) {
    state.kit.needsRedraw = true;
    state.cursor = middleSquare(gridOf(state.settings.size));
  }
  state.game = game;
  state.aid = newAid(terms);
  state.stopwatch = { elapsed, lastSeen: timeOf(state.kit) };
  state.ending = state.press.target = null;
  state.isViewStale = state.kit.needsFlip = true;
}

function newGame({ kit, settings }: MineSweeper): SavedGame {
  const game = newSolo(makeField(amigaBoard(settings.size, settings.level)), freshRandom(kit), settings.rules1991);
  return { game, elapsed: 0, terms: newTerms(settings.noGuess) };
}

/** Takes up the game in progress, if there is one. */
export function resume(pc: Pc, state: MineSweeper): void {
  state.settings = readSettings(pc, state.kit);
  const saved = loadSave(pc, state.kit, SAVED_GAME);
  if (!saved || isOver(saved.game) || saved.game.moves.length === 0) return begin(pc, state, newGame(state));
  Object.assign(state.settings, boardOf(saved.game));
  begin(pc, state, saved);
}

export function changeSettings(pc: Pc, state: MineSweeper, changes: Partial<Settings>): void {
  Object.assign(state.settings, changes);
  writeSettings(pc, state.kit, state.settings);
}

export function deal(pc: Pc, state: MineSweeper): void {
  begin(pc, state, newGame(state));
  saveGame(pc, state);
  announce(pc, `New game: ${boardName(state)}, ${state.game.field.mines} mines${termsText(state.aid.terms)}.`);
}

export function move(pc: Pc, state: MineSweeper, kind: SoloMove['kind'], square: number): void {
  const { kit, game, aid, stopwatch } = state;
  runStopwatch(stopwatch, game, timeOf(kit));
  const result = playAndNote(pc, game, { kind, square });
  const report = soloReport(game, square, result, stopwatch.elapsed);
  if (report === null) return;
  followMove(pc, aid, result);
  const isBestTime = result.kind === 'won' && recordSoloWin(pc, kit, aid.terms, boardName(state), stopwatch.elapsed);
  if (isOver(game)) {
    playSound(pc, kit, result.kind === 'won' ? Sounds.Fanfare : Sounds.Explosion);
    startEnding(state, result.kind === 'exploded' ? result.mines[0]! : square, isBestTime);
  }
  announce(pc, result.kind === 'won' ? report + winRemark(aid.terms, isBestTime) : report);
  saveGame(pc, state);
}

export function aidedOf(pc: Pc, state: MineSweeper): Aided {
  const { kit, game, aid, cursor, settings } = state;
  return {
    kit,
    game,
    aid,
    cursor,
    underPointer: squareAt(gridOf(settings.size), pointerOf(kit).x, pointerOf(kit).y),
    oddsColours: { first: ODDS_COLOURS, ground: Colour.Blue },
    play: ({ kind, square }) => move(pc, state, kind, square),
    moveCursor: (square) => void (state.cursor = square),
    save: () => saveGame(pc, state),
    note: () => noteGame(pc, SAVED_GAME.write(savedOf(state))),
    redraw: () => void (state.isViewStale = kit.needsFlip = true),
  };
}

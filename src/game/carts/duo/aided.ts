/** A solo game, as the shared hints, odds and auto-play see it. */
import type { Pc } from '../../../hw/program/index.ts';
import { noteGame, pointerOf } from '../../kit/index.ts';
import { Sight } from '../../mines/sight.ts';
import type { Aided } from '../minefield/aid-state.ts';
import { moveCursor, squareUnder } from './camera.ts';
import { ODDS_COLOURS } from './colours.ts';
import { layoutOf } from './layout.ts';
import { moveSolo } from './play.ts';
import { playedOf, saveTable, writeMatch } from './saves.ts';
import { tileBox } from './sheet.ts';
import type { Duo, TableOf } from './state.ts';

/** The colour in the middle of a covered square. */
function groundOf({ theme: { sheet } }: Duo, { game }: TableOf<'Solo'>): number {
  const { x, y, width } = tileBox(layoutOf(game.field).grid.tile, Sight.Covered);
  return sheet.pixels[(y + (width >> 1)) * sheet.width + x + (width >> 1)]!;
}

export function aidedOf(pc: Pc, state: Duo, table: TableOf<'Solo'>): Aided {
  const { kit } = state;
  const { game, aid, cursor } = table;
  return {
    kit,
    game,
    aid,
    cursor,
    underPointer: squareUnder(table, pointerOf(kit)),
    oddsColours: { first: ODDS_COLOURS, ground: groundOf(state, table) },
    play: (move) => moveSolo(pc, state, table, move),
    moveCursor: (square) => moveCursor(kit, table, square),
    save: () => saveTable(pc, kit, table),
    note: () => noteGame(pc, { mode: table.mode, ...writeMatch(playedOf(table)) }),
    redraw: () => void (state.isViewStale = kit.needsFlip = true),
  };
}

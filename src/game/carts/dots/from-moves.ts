/** Plays a recording from its moves. */
import type { FromMoves } from '../../kit/index.ts';
import { savedStarter } from '../../saved-values.ts';
import { onScreen } from '../common/on-screen.ts';
import { chooseLine } from './controls.ts';
import { readPlayed } from './files.ts';
import { begin, drawLine, putOnScreen } from './play.ts';
import type { Calculator } from './state.ts';

export const fromMoves: FromMoves<Calculator> = {
  game(pc, state, data) {
    if (data.seat === undefined) begin(pc, state, readPlayed(data));
    else putOnScreen(pc, state, { ...readPlayed(data), seat: savedStarter(data.seat) });
    state.match!.opponent = null;
    state.kit.needsRedraw = true;
  },
  move(pc, state, line) {
    const match = onScreen(state.match);
    state.isViewStale = true;
    if (!(line in match.game.lines)) return;
    if (match.seat === undefined) chooseLine(pc, state, match, line);
    else drawLine(pc, state, match, line);
  },
};

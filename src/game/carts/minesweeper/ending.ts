/** The show at the end: a blast that runs through the mines, or a chequered ball that bounces across the screen. */
import {
  cutSprite,
  cycleColours,
  drawSprite,
  flashScreen,
  type Pen,
  prefersReducedMotion,
  SCREEN,
  timeOf,
} from '../../kit/index.ts';
import { Sight } from '../../mines/sight.ts';
import { distanceBetween, squareBox } from '../minefield/grid.ts';
import { gridOf } from './layout.ts';
import { BALL_COLOURS, BLAST_FRAMES, blastBox, Colour } from './sheet.ts';
import type { MineSweeper } from './state.ts';
import { partOf } from './workbench.ts';

// All in milliseconds.
const FLASH_TIME = 350;
const BLAST_FRAME_TIME = 80;
const RIPPLE_TIME = 900;
const BALL_TIME = 4200;
const BOUNCE_TIME = 1050;
const SPIN_STEP_TIME = 20;
const BOUNCE_HEIGHT = 150;

const ageOf = ({ kit, ending }: MineSweeper): number => timeOf(kit) - ending!.at;

export function startEnding(state: MineSweeper, square: number, isBestTime: boolean): void {
  const { kit, game } = state;
  const isAnimating = !prefersReducedMotion(kit);
  state.ending = { at: timeOf(kit), square, isBestTime, isAnimating, spins: 0 };
  if (isAnimating && game.status === 'lost') flashScreen(kit, FLASH_TIME);
}

export function updateEnding(state: MineSweeper): void {
  const { kit, game, ending } = state;
  if (!ending?.isAnimating) return;
  const isWon = game.status === 'won';
  ending.isAnimating = ageOf(state) < (isWon ? BALL_TIME : RIPPLE_TIME);
  // The ball is one picture. It turns because its colours do.
  for (; isWon && ending.spins < ageOf(state) / SPIN_STEP_TIME; ending.spins++) {
    cycleColours(kit, BALL_COLOURS.first, BALL_COLOURS.count);
  }
  state.isViewStale = kit.needsFlip = true;
}

/** Whether this is a mine that the blast has not reached yet. */
export function isHiddenByEnding(state: MineSweeper, square: number): boolean {
  const { game, ending } = state;
  if (!ending?.isAnimating || game.seen[square] !== Sight.Mine) return false;
  return distanceBetween(game.field.width, square, ending.square) / game.field.width > ageOf(state) / RIPPLE_TIME;
}

function drawBall(pen: Pen, state: MineSweeper): void {
  const ball = partOf(state, 'ball');
  const phase = (ageOf(state) / BOUNCE_TIME + 0.5) % 1;
  const x = Math.round((ageOf(state) / BALL_TIME) * (SCREEN.width + ball.width + 12)) - ball.width - 12;
  const y = SCREEN.height - ball.height - Math.round(BOUNCE_HEIGHT * 4 * phase * (1 - phase));
  const isShaded = (at: number): boolean => (at + Math.floor(at / ball.width) + x + y) % 2 === 0;
  drawSprite(
    pen,
    { ...ball, pixels: ball.pixels.map((colour, at) => (colour && isShaded(at) ? Colour.Black : 0)) },
    x + 12,
    y + 4,
  );
  drawSprite(pen, ball, x, y);
}

function drawBlast(pen: Pen, state: MineSweeper, square: number): void {
  const frame = Math.floor(ageOf(state) / BLAST_FRAME_TIME);
  if (frame >= BLAST_FRAMES) return;
  const blast = cutSprite(state.sheet, blastBox(frame));
  const { x, y, width } = squareBox(gridOf(state.settings.size), square);
  drawSprite(pen, blast, x + ((width - blast.width) >> 1), y + ((width - blast.height) >> 1));
}

export function drawEnding(pen: Pen, state: MineSweeper): void {
  if (!state.ending?.isAnimating) return;
  if (state.game.status === 'won') drawBall(pen, state);
  else drawBlast(pen, state, state.ending.square);
}

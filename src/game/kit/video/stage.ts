/**
 * Page flipping with three pages. The game draws on the scene, which is never shown. Before each flip, what has changed
 * is latch-copied to the hidden page and the sprites go on top, so the scene never needs repair.
 */
import type { Pc } from '../../../hw/program/pc.ts';
import type { Box } from '../box.ts';
import { ALL_PLANES, SCREEN, setMapMask, setStartAddress, waitForRetrace } from './mode-x.ts';
import { addressOf, type Pen, type Surface, withLatchCopy } from './pen.ts';

const STRIDE = SCREEN.width / 4;
const PAGE_BYTES = STRIDE * SCREEN.height;
const SCENE_PAGE = 2;
/** The three pages leave 7,936 bytes of each plane, from here. */
export const SPARE_VIDEO_MEMORY = 3 * PAGE_BYTES;

/** For each row, the bytes in which a page differs from the scene. */
interface Damage {
  readonly from: Uint8Array;
  readonly to: Uint8Array;
}

export interface Stage {
  readonly damage: readonly [Damage, Damage];
  hidden: 0 | 1;
  /** Whether the scene has changed since the last flip. */
  isChanged: boolean;
}

const noDamage = (): Damage => ({
  from: new Uint8Array(SCREEN.height).fill(STRIDE),
  to: new Uint8Array(SCREEN.height),
});
const pageSurface = (page: number): Surface => ({ offset: page * PAGE_BYTES, stride: STRIDE });

export function newStage(): Stage {
  return { damage: [noDamage(), noDamage()], hidden: 1, isChanged: false };
}

function addDamage({ from, to }: Damage, { x, y, width, height }: Box): void {
  for (let row = y; row < y + height; row++) {
    from[row] = Math.min(from[row]!, x >> 2);
    to[row] = Math.max(to[row]!, (x + width + 3) >> 2);
  }
}

export function scenePen(pc: Pc, stage: Stage): Pen {
  const touched = (area: Box): void => {
    for (const damage of stage.damage) addDamage(damage, area);
    stage.isChanged = true;
  };
  return { pc, surface: pageSurface(SCENE_PAGE), clip: SCREEN, touched };
}

/** Returns at the start of the retrace that takes the new page. */
export function flip(pc: Pc, stage: Stage, drawSprites: (pen: Pen) => void): void {
  const scene = pageSurface(SCENE_PAGE);
  const page = pageSurface(stage.hidden);
  const damage = stage.damage[stage.hidden];
  setMapMask(pc, ALL_PLANES);
  withLatchCopy(pc, () => {
    damage.from.forEach((from, row) => {
      pc.copy(addressOf(scene, from * 4, row), addressOf(page, from * 4, row), damage.to[row]! - from);
    });
  });
  damage.from.fill(STRIDE);
  damage.to.fill(0);
  drawSprites({ pc, surface: page, clip: SCREEN, touched: (area) => addDamage(damage, area) });
  setStartAddress(pc, page.offset);
  waitForRetrace(pc);
  stage.hidden = stage.hidden === 0 ? 1 : 0;
  stage.isChanged = false;
}

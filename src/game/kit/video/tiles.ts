/**
 * Solid tiles kept in spare video memory and copied through the latches, four pixels to an access. A pixel cannot change
 * plane on the way, so a tile that may stand at any x needs a copy for each of the four alignments.
 */
import type { Pc } from '../../../hw/program/pc.ts';
import { box } from '../box.ts';
import { addressOf, claim, fillBox, forEachRun, type Pen, type Surface, withLatchCopy } from './pen.ts';
import { drawSprite, type Sprite } from './sprite.ts';
import { SPARE_VIDEO_MEMORY } from './stage.ts';

const SPARE_BYTES = 0x10000 - SPARE_VIDEO_MEMORY;

/** Solid tiles of one size in video memory, which are quicker to draw than sprites. */
export interface TileSet {
  readonly width: number;
  readonly height: number;
  /** The `offset` at which another set can follow this one. */
  readonly end: number;
}

/** @internal */
export interface TileSet {
  readonly offset: number;
  /** 4, or 1 for tiles that only stand at multiples of four. */
  readonly alignments: number;
}

function copyOf({ offset, width, height, alignments }: Omit<TileSet, 'end'>, tile: number, shift: number): Surface {
  const stride = Math.ceil((width + alignments - 1) / 4);
  return { offset: SPARE_VIDEO_MEMORY + offset + (tile * alignments + shift) * stride * height, stride };
}

/**
 * Puts tiles of one size in spare video memory, from `offset`: 0, or another set's `end`. There are 7,936 bytes of four
 * pixels each, of which a scrolling world takes the last 3,280. With 1 alignment, tiles may stand only where x is a
 * multiple of four. With 4 they may stand anywhere, and take over four times the room.
 */
export function storeTiles(pc: Pc, offset: number, tiles: readonly Sprite[], alignments: 1 | 4): TileSet {
  const { width, height } = tiles[0]!;
  const set = { offset, width, height, alignments };
  const end = copyOf(set, tiles.length, 0).offset - SPARE_VIDEO_MEMORY;
  if (end > SPARE_BYTES)
    throw new Error(`The tiles need ${end - SPARE_BYTES} more bytes of each plane than there are.`);
  tiles.forEach((sprite, tile) => {
    for (let shift = 0; shift < alignments; shift++) {
      const pen = { pc, surface: copyOf(set, tile, shift), clip: box(shift, 0, width, height) };
      fillBox(pen, pen.clip, 0);
      drawSprite(pen, sprite, shift, 0);
    }
  });
  return { ...set, end };
}

/** Copies tile number `tile` through the latches, four pixels at a time. */
export function drawTile(pen: Pen, set: TileSet, tile: number, x: number, y: number): void {
  x = Math.floor(x);
  y = Math.floor(y);
  if ((x & 3) >= set.alignments) throw new Error(`These tiles were stored for multiples of four, not for x = ${x}.`);
  const visible = claim(pen, box(x, y, set.width, set.height));
  if (!visible) return;
  const { pc, surface } = pen;
  const source = copyOf(set, tile, x & 3);
  withLatchCopy(pc, () =>
    forEachRun(pc, visible, (left, bytes) => {
      for (let row = visible.y; row < visible.y + visible.height; row++) {
        pc.copy(addressOf(source, left - (x & ~3), row - y), addressOf(surface, left, row), bytes);
      }
    }),
  );
}

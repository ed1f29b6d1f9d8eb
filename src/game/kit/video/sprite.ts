/** Masked sprites, drawn from main memory a plane at a time. */
import type { Pc } from '../../../hw/program/pc.ts';
import { type Box, box } from '../box.ts';
import { setMapMask } from './mode-x.ts';
import { addressOf, claim, type Pen } from './pen.ts';

/** One byte a pixel. Colour 0 is transparent. */
export interface Sprite {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
}

/** A copy of one part of a sheet. */
export function cutSprite(sheet: Sprite, { x, y, width, height }: Box): Sprite {
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const from = (y + row) * sheet.width + x;
    for (let column = 0; column < width; column++) pixels[row * width + column] = sheet.pixels[from + column]!;
  }
  return { width, height, pixels };
}

/** Every fourth pixel from `from`. It is apart so that engines compile it once, whatever shapes pens and sprites have. */
function drawSpriteRow(
  pc: Pc,
  address: number,
  pixels: Uint8Array,
  from: number,
  to: number,
  paletteOffset: number,
): void {
  for (let at = from; at < to; at += 4, address++) {
    const colour = pixels[at]!;
    if (colour !== 0) pc.write(address, colour + paletteOffset);
  }
}

/** `paletteOffset` is added to every colour, which gives one sprite several looks. */
export function drawSprite(pen: Pen, sprite: Sprite, x: number, y: number, paletteOffset = 0): void {
  x = Math.floor(x);
  y = Math.floor(y);
  const visible = claim(pen, box(x, y, sprite.width, sprite.height));
  if (!visible) return;
  const { pc, surface } = pen;
  const { width, pixels } = sprite;
  const right = visible.x + visible.width;
  // A port write costs as much as three pixels, so each plane is chosen once and takes every fourth column.
  for (let first = visible.x; first < Math.min(right, visible.x + 4); first++) {
    setMapMask(pc, 1 << (first & 3));
    for (let row = visible.y; row < visible.y + visible.height; row++) {
      const source = (row - y) * width - x;
      drawSpriteRow(
        pc,
        addressOf(surface, first, row),
        pixels,
        (source + first) | 0,
        (source + right) | 0,
        paletteOffset,
      );
    }
  }
}

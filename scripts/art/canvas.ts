/** A small paint box for the art scripts: indexed pixels, pictures typed as text, and ILBM out. */
import { encodeIlbm } from '../../src/game/formats/ilbm.ts';

/** Palette indexes by the character that stands for them. Any other character leaves the pixel alone. */
export type Inks = Readonly<Record<string, number>>;

export const gunsOf = (colour: number): number[] => [colour >> 16, (colour >> 8) & 0xff, colour & 0xff];
export const colourOf = (guns: readonly number[]): number => guns.reduce((colour, gun) => (colour << 8) | gun);

/** A picture typed as text, with any white space between its rows. */
export function rowsOf(picture: string): string[] {
  return picture.trim().split(/\s+/);
}

export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint8Array(width * height);
  }

  set(x: number, y: number, colour: number): void {
    if (x >= 0 && x < this.width && y >= 0 && y < this.height) this.pixels[y * this.width + x] = colour;
  }

  fill(x: number, y: number, width: number, height: number, colour: number): void {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) this.set(column, row, colour);
    }
  }

  /** Asks for each pixel's colour; undefined leaves it alone. */
  shade(colourAt: (x: number, y: number) => number | undefined): void {
    this.pixels.forEach((old, at) => (this.pixels[at] = colourAt(at % this.width, Math.floor(at / this.width)) ?? old));
  }

  stamp(picture: string, x: number, y: number, inks: Inks): void {
    rowsOf(picture).forEach((row, down) => {
      row.split('').forEach((character, across) => {
        const colour = inks[character];
        if (colour !== undefined) this.set(x + across, y + down, colour);
      });
    });
  }

  /** Colour 0 is left out. */
  paste(source: Canvas, x: number, y: number): void {
    source.pixels.forEach((colour, at) => {
      if (colour !== 0) this.set(x + (at % source.width), y + Math.floor(at / source.width), colour);
    });
  }

  /** Colours are 0xRRGGBB. Colour 0 is transparent. */
  toIlbm(colours: readonly number[]): Uint8Array {
    const palette = Uint8Array.from(colours.flatMap(gunsOf));
    const { width, height, pixels } = this;
    return encodeIlbm({ kind: 'indexed', width, height, pixels, palette, transparent: 0 });
  }
}

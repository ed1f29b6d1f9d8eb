/** How the CRTC lays video memory out: as one tall sheet, of which the screen shows a window or two. */
import type { Machine } from '../../../../hw/machine.ts';
import { Crtc } from '../../../../hw/program/ports.ts';
import { PLANE_BYTES } from '../../../../hw/vga/planes.ts';
import { lineCompareOf } from '../../../../hw/vga/registers.ts';
import { addressShiftOf, panPixelsOf } from '../../../../hw/vga/row-painter.ts';
import { PLANES, type VideoView } from '../../protocol/video.ts';

export interface Cell {
  readonly plane: number;
  readonly offset: number;
}

export function valueOf({ vga }: Machine, { plane, offset }: Cell): number {
  return (vga.planes.state.words[offset]! >> (plane * 8)) & 0xff;
}

/** Rows of the screen that run on from one place in the sheet, which is counted in pixels from its top left. */
interface Band {
  readonly screenY: number;
  readonly rows: number;
  readonly firstPixel: number;
  readonly isBelowSplit: boolean;
}

export class VideoLayout {
  readonly width: number;
  readonly height: number;
  readonly screen: { readonly width: number; readonly height: number };
  /** In the sheet, whose last row may be short. */
  readonly pixels: number;
  private readonly shift: number;
  /** In pixels. With 0, every row of the screen is the same. */
  private readonly stride: number;
  private readonly bands: Band[];

  constructor({ vga }: Machine) {
    const { crtc } = vga.state;
    const { raster, shownFrom } = vga.scanout.state;
    this.screen = raster;
    this.shift = addressShiftOf(crtc);
    this.pixels = (PLANE_BYTES >> this.shift) * PLANES;
    this.stride = crtc[Crtc.Offset]! * 2 * PLANES;
    this.width = this.stride || raster.width;
    this.height = Math.ceil(this.pixels / this.width);
    const split = Math.min(raster.height, Math.ceil((lineCompareOf(crtc) + 1) / raster.rowLines));
    const top = (shownFrom >> this.shift) * PLANES + panPixelsOf(vga.state, false);
    this.bands = [
      { screenY: 0, rows: split, firstPixel: top, isBelowSplit: false },
      { screenY: split, rows: raster.height - split, firstPixel: panPixelsOf(vga.state, true), isBelowSplit: true },
    ];
  }

  cellOnSheet(x: number, y: number): Cell {
    const pixel = (y * this.width + x) % this.pixels;
    return { plane: pixel % PLANES, offset: Math.floor(pixel / PLANES) << this.shift };
  }

  cellOnScreen(x: number, y: number): Cell {
    const { firstPixel, screenY } = this.bands.findLast((band) => band.screenY <= y)!;
    return this.cellOnSheet(firstPixel + (y - screenY) * this.stride + x, 0);
  }

  placeOf({ plane, offset }: Cell): { x: number; y: number } | null {
    if (offset % (1 << this.shift) !== 0) return null;
    const pixel = (offset >> this.shift) * PLANES + plane;
    return { x: pixel % this.width, y: Math.floor(pixel / this.width) };
  }

  pages(): VideoView['pages'] {
    const { width, screen } = this;
    const pagePixels = width * screen.height;
    return Array.from({ length: Math.floor(this.pixels / pagePixels) }, (_, page) => ({
      x: 0,
      y: page * screen.height,
      width,
      height: screen.height,
      offset: this.cellOnSheet(0, page * screen.height).offset,
    }));
  }

  windows(): VideoView['windows'] {
    const windows: (VideoView['windows'][number] & { height: number })[] = [];
    for (const { screenY, rows, firstPixel, isBelowSplit } of this.bands) {
      const growing: typeof windows = [];
      for (let row = 0; row < rows; row++) {
        for (const piece of this.piecesOfRow(firstPixel + row * this.stride)) {
          const above = growing.find(
            ({ x, y, width, height }) => x === piece.x && width === piece.width && y + height === piece.y,
          );
          if (above) above.height++;
          else if (this.stride > 0 || row === 0)
            growing.push({ ...piece, height: 1, screenY: screenY + row, isBelowSplit });
        }
      }
      windows.push(...growing);
    }
    return windows;
  }

  /** A row of the screen is cut where it runs off the sheet's right-hand side, or off the end of memory. */
  private piecesOfRow(firstPixel: number): { x: number; y: number; width: number }[] {
    const pieces = [];
    for (let done = 0; done < Math.min(this.screen.width, this.width);) {
      const pixel = (firstPixel + done) % this.pixels;
      const x = pixel % this.width;
      const width = Math.min(Math.min(this.screen.width, this.width) - done, this.width - x, this.pixels - pixel);
      pieces.push({ x, y: Math.floor(pixel / this.width), width });
      done += width;
    }
    return pieces;
  }
}

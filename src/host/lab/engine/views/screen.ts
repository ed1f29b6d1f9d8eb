/** The monitor's face at a moment. */
import type { Picture } from '../../../../hw/io.ts';
import type { Machine } from '../../../../hw/machine.ts';
import type { ScreenView } from '../../protocol/video.ts';

const HALF_OF_EACH_GUN = 0x7f7f7f;
const OPAQUE = 0xff << 24;

export function wholeScreen({ vga }: Machine): ScreenView {
  const { width, height, pixels } = vga.scanout.picture;
  return { width, height, pixels: pixels.slice(), rowsDrawn: height };
}

/** The beam paints lazily, and is made to catch up: never do that to the live machine. */
export function screenOfCopy(machine: Machine): ScreenView {
  const { scanout } = machine.vga;
  scanout.beforeChange();
  const { line, raster } = scanout.state;
  return { ...wholeScreen(machine), rowsDrawn: Math.min(raster.height, Math.ceil(line / raster.rowLines)) };
}

/** As the phosphor would have faded, where the beam has yet to come. */
export function dimUndrawn({ width, height, pixels, rowsDrawn }: ScreenView): Picture {
  const drawn = rowsDrawn * width;
  const dimmed = pixels.map((pixel, at) => (at < drawn ? pixel : OPAQUE | ((pixel >> 1) & HALF_OF_EACH_GUN)));
  return { width, height, pixels: dimmed };
}

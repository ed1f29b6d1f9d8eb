/** Video memory, the palette and the registers, as they stand. */
import { TICKS_PER_SECOND } from '../../../../hw/clock.ts';
import type { Machine } from '../../../../hw/machine.ts';
import { VgaPort } from '../../../../hw/program/ports.ts';
import { dacEntryOf } from '../../../../hw/vga/row-painter.ts';
import { PLANES, type RegisterGroup, type VideoView } from '../../protocol/video.ts';
import { ticksOf } from '../raster.ts';
import { describeMisc, describePelMask, isChained, REGISTER_FILES } from '../words/vga-registers.ts';
import { VideoLayout } from './video-layout.ts';

const UNCHAINED_NAMES: Readonly<Record<string, string>> = { '320x200': ' (Mode Y)', '320x240': ' (Mode X)' };

function describeMode({ vga }: Machine): string {
  const { raster } = vga.scanout.state;
  const size = `${raster.width}x${raster.height}`;
  const chained = size === '320x200' ? 'chained (mode 13h)' : 'chained';
  const layout = isChained(vga.state) ? chained : `unchained${UNCHAINED_NAMES[size] ?? ''}`;
  return `${size}, ${layout}, ${(TICKS_PER_SECOND / ticksOf(raster)).toFixed(1)} Hz`;
}

function registerGroups({ vga }: Machine): RegisterGroup[] {
  const { state } = vga;
  const alone = (name: string, port: number, value: number, words: string): RegisterGroup => ({
    name,
    port,
    registers: [{ index: null, name, value, words }],
  });
  const { pelMask } = vga.dac.state;
  return [
    ...REGISTER_FILES.map(({ name, field, dataPort, registers }) => ({
      name,
      port: dataPort,
      registers: registers.map(([register, describe], index) => {
        const value = state[field][index]!;
        return { index, name: register, value, words: describe(value, state) };
      }),
    })),
    alone('Miscellaneous output', VgaPort.MiscWrite, state.misc, describeMisc(state.misc)),
    alone('PEL mask', VgaPort.PelMask, pelMask, describePelMask(pelMask)),
  ];
}

export function videoView(machine: Machine): VideoView {
  const { vga } = machine;
  const { words, latches } = vga.planes.state;
  const layout = new VideoLayout(machine);
  const sheet = new Int32Array((layout.width * layout.height) / PLANES);
  for (let pixel = 0; pixel < layout.pixels; pixel += PLANES) {
    sheet[pixel / PLANES] = words[layout.cellOnSheet(pixel, 0).offset]!;
  }
  return {
    words: describeMode(machine),
    sheet: { width: layout.width, height: layout.height, values: new Uint8Array(sheet.buffer) },
    pages: layout.pages(),
    windows: layout.windows(),
    colours: Int32Array.from({ length: 256 }, (_, value) => vga.dac.pixelOf(dacEntryOf(vga.state, value))),
    palette: vga.dac.state.table.slice(),
    latches: new Uint8Array(latches.slice().buffer),
    registers: registerGroups(machine),
  };
}

/** A write to the VGA, in words. It is asked before the write is made. */
import { hex } from '../../../../hw/hex.ts';
import type { Machine } from '../../../../hw/machine.ts';
import { VgaPort } from '../../../../hw/program/ports.ts';
import type { PortEvent } from '../../protocol/beam.ts';
import { describeMisc, describePelMask, REGISTER_FILES } from './vga-registers.ts';

export type WriteFacts = Pick<PortEvent, 'device' | 'words'> & Partial<Pick<PortEvent, 'index' | 'isIndex'>>;

const GUNS = ['red', 'green', 'blue'];
const ATTRIBUTE_INDEX = 0x1f;

function describeDacWrite(port: number, value: number, at: number): WriteFacts | undefined {
  const device = 'Palette';
  if (port === VgaPort.PelMask) return { device, words: `PEL mask: ${describePelMask(value)}` };
  if (port === VgaPort.DacReadAddress) return { device, isIndex: true, words: `Read from colour ${value}` };
  if (port === VgaPort.DacWriteAddress) return { device, isIndex: true, words: `Write from colour ${value}` };
  if (port !== VgaPort.DacData) return undefined;
  const index = Math.floor(at / GUNS.length);
  return { device, index, words: `Colour ${index}: ${GUNS[at % GUNS.length]} ${value & 0x3f}` };
}

/** The Copper has index registers and a DAC address of its own. */
export function describeVgaWrite(
  { vga, copper }: Machine,
  port: number,
  value: number,
  isCopper: boolean,
): WriteFacts | undefined {
  const device = 'VGA';
  if (port === VgaPort.MiscWrite) return { device, words: `Miscellaneous output: ${describeMisc(value)}` };
  const file = REGISTER_FILES.find(({ indexPort, dataPort }) => port === indexPort || port === dataPort);
  if (!file) return describeDacWrite(port, value, isCopper ? copper.state.dacAt : vga.dac.state.writeAt);
  const isAttribute = port === VgaPort.Attribute;
  const isIndex = isAttribute ? !(isCopper ? copper : vga).state.attributeDataNext : port === file.indexPort;
  const chosen = isIndex ? value : (isCopper ? copper.state.indexes : vga.state)[`${file.field}Index`];
  const index = isAttribute ? chosen & ATTRIBUTE_INDEX : chosen;
  const [name, describe] = file.registers[index] ?? [`Register ${hex(index, 2)}h`, () => 'there is none'];
  if (isIndex) return { device, isIndex, words: `${file.name}: choose ${name}` };
  return { device, index, words: `${name}: ${describe(value, vga.state)}` };
}

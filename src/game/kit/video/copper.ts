/** Builds Copper lists and hands them to the device. A colour that a list sets is the list's, so fades pass it by. */
import {
  COPPER_INSTRUCTION_BYTES,
  COPPER_MOST_INSTRUCTIONS,
  COPPER_PORT,
  CopperOp,
} from '../../../hw/program/copper.ts';
import type { Pc } from '../../../hw/program/pc.ts';
import { VgaPort } from '../../../hw/program/ports.ts';
import { allocate, release } from '../dos/memory.ts';

/** Words, two to an instruction. Join pieces by spreading them. */
export type CopperList = readonly number[];

export interface Copper {
  /** The block that holds the running list; 0 when there is none. */
  address: number;
}

export const newCopper = (): Copper => ({ address: 0 });

/** Mode X draws each row twice, so row y starts at scan line 2y. */
export const waitForLine = (line: number): CopperList => [CopperOp.Wait, line];
const moveToPort = (port: number, value: number): CopperList => [port, value];

/** Four moves. Takes red, green and blue of eight bits each. */
export function moveColour(index: number, guns: readonly number[]): CopperList {
  return [
    ...moveToPort(VgaPort.DacWriteAddress, index),
    ...guns.flatMap((gun) => moveToPort(VgaPort.DacData, gun >> 2)),
  ];
}

/** Runs the list from the next frame on. It goes into a new block, so the device never fetches half of it. */
export function showCopperList(pc: Pc, copper: Copper, list: CopperList): void {
  if (list.length > COPPER_MOST_INSTRUCTIONS * 2) {
    throw new Error(`A Copper list may have ${COPPER_MOST_INSTRUCTIONS} instructions, not ${list.length / 2}.`);
  }
  const address = allocate(pc, list.length * 2 + COPPER_INSTRUCTION_BYTES);
  [...list, CopperOp.End].forEach((word, at) => pc.writeWord(address + at * 2, word));
  switchTo(pc, copper, address);
}

/** The registers and colours keep what the list last gave them. */
export function stopCopper(pc: Pc, copper: Copper): void {
  switchTo(pc, copper, 0);
}

function switchTo(pc: Pc, copper: Copper, address: number): void {
  pc.outWord(COPPER_PORT, address >> 4);
  if (copper.address !== 0) release(pc, copper.address);
  copper.address = address;
}

import type { Pc } from '../../../hw/program/index.ts';

const EMS_VECTOR = 0x67;
const GET_VERSION = 0x46;
const VERSION_4_0 = 0x40;

/** Whether there is an EMS 4.0 driver, without which the kit is silent. With none, the call returns AH unchanged. */
export function hasEms(pc: Pc): boolean {
  const { ah, al } = pc.int(EMS_VECTOR, { ah: GET_VERSION });
  return ah === 0 && al >= VERSION_4_0;
}

import type { Input } from '../../../hw/io.ts';
import { Key } from '../../../hw/program/keys.ts';

/** Not a mouse on its way past, nor the Ctrl or Alt of a shortcut that leaves the tab. */
export function isPlay(input: Input): boolean {
  if (input.type === 'pointer') return input.buttons !== 0;
  if (input.type !== 'key') return input.type === 'activate' || input.type === 'stick';
  // The right-hand keys have the same codes after a prefix.
  const code = input.code & 0xff;
  return input.down && code !== Key.ControlLeft && code !== Key.AltLeft;
}

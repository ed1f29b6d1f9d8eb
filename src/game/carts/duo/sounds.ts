/** Duo's sounds, by name. */
import type { Pc } from '../../../hw/program/index.ts';
import { type PlayOptions, playSound } from '../../kit/index.ts';
import type { Duo } from './state.ts';

// prettier-ignore
export const SOUNDS = [
  'Dig', 'Spread', 'Mark', 'Unmark', 'Flag', 'Turn', 'Menu', 'Refuse', 'Arm', 'Explosion', 'Bomb', 'Win',
] as const;
export type SoundName = (typeof SOUNDS)[number];
export const soundPath = (name: SoundName): string => `Sound/${name}`;

export function sound(pc: Pc, { kit }: Duo, name: SoundName, options?: PlayOptions): void {
  playSound(pc, kit, soundPath(name), options);
}

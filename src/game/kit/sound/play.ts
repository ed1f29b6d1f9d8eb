/** What a game may ask of the sound driver. */
import type { Pc } from '../../../hw/program/pc.ts';
import type { Kit } from '../kit.ts';
import { pathKey } from './bank.ts';
import { loadPostponedSounds } from './loading.ts';
import * as sound from './sound.ts';

/**
 * Starts one of the app's sounds, such as `sounds/jump.wav`. Eight play at once, and then the oldest gives way. Returns
 * the voice, or 0 if the file could not be loaded or there is nothing to play it on. Throws if the app has no such sound.
 */
export function playSound(pc: Pc, kit: Kit, path: string, options?: sound.PlayOptions): number {
  loadPostponedSounds(pc, kit);
  const known = Object.keys(kit.sound.driver?.fileBytes ?? {});
  if (kit.sound.driver && !known.includes(pathKey(path))) {
    throw new Error(`There is no sound "${path}". The cartridge has: ${known.join(', ') || 'none'}.`);
  }
  return sound.playSound(pc, kit.sound, path, options);
}

/** Ends what `playSound` started, unless it has ended already. */
export function stopVoice(pc: Pc, kit: Kit, voice: number): void {
  sound.stopVoice(pc, kit.sound, voice);
}

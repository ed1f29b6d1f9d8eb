/** Loading an app's sounds. They wait until its first picture is up, unless one is played before that. */
import type { Pc } from '../../../hw/program/pc.ts';
import type { Kit } from '../kit.ts';
import { notify } from '../menu/menus.ts';
import { loadSound } from './sound.ts';

/** In milliseconds: time to draw a screen, flip to it and have it seen. */
export const FIRST_PICTURE_TIME = 200;

export function loadSounds(pc: Pc, kit: Kit, paths: readonly string[]): void {
  const problems = paths.flatMap((path) => loadSound(pc, kit.sound, path) ?? []);
  const cap = kit.soundStartedAs?.pageCap;
  if (cap && problems.length > 0) problems.push(`Skipped. The settings limit sounds to ${cap * 16} KiB of EMS.`);
  for (const problem of problems) notify(pc, kit, problem);
}

export function loadPostponedSounds(pc: Pc, kit: Kit): void {
  if (kit.postponedSounds.length > 0) loadSounds(pc, kit, kit.postponedSounds.splice(0));
}

/** The games' sounds as the page sees them: which there are, which one a file is likely meant for, and what fits. */
import { SOUND_GAMES, soundFolderOf } from '../../../game/carts/sounds/games.ts';
import { EMS_PAGES } from '../../../hw/memory.ts';
import { EMS_PAGE_BYTES } from '../../../hw/program/interrupts.ts';
import { keyOf } from '../drive/paths.ts';

export interface Slot {
  readonly path: string;
  readonly name: string;
  readonly folder: string;
  /** The game's. */
  readonly title: string;
}

export const nameOfSlot = ({ title, name }: Slot): string => `${name} in ${title}`;

/** Those of the running game come first. */
export function slotsAmong(romPaths: readonly string[], running: string): Slot[] {
  const games = SOUND_GAMES.toSorted((one, other) => Number(other.folder === running) - Number(one.folder === running));
  return games.flatMap(({ folder, title }) => {
    const paths = romPaths.filter((path) => path.startsWith(soundFolderOf(folder)));
    return paths.map((path) => ({ path, name: path.slice(soundFolderOf(folder).length), folder, title }));
  });
}

/** The slot that was asked for; or one that the file's name names, as an export's does; or the usual one. */
export function likelySlot(slots: readonly Slot[], fileName: string, hints: { asked?: string; usual?: string }): Slot {
  const words = keyOf(fileName).split(/[^a-z]+/);
  const named = slots.filter(({ name }) => words.includes(keyOf(name).replace(/\.\w+$/, '')));
  const at = (path = ''): Slot | undefined => slots.find((slot) => keyOf(slot.path) === keyOf(path));
  return (
    at(hints.asked) ?? named.find(({ folder }) => words.includes(folder)) ?? named[0] ?? at(hints.usual) ?? slots[0]!
  );
}

/** In samples, beside the game's other sounds. `lengths` is by path. */
export function roomFor(slot: Slot, lengths: ReadonlyMap<string, number>, pageCap: number | null): number {
  const others = [...lengths].filter(([path]) => path !== slot.path && path.startsWith(soundFolderOf(slot.folder)));
  const bytes = Math.min(pageCap ?? EMS_PAGES, EMS_PAGES) * EMS_PAGE_BYTES;
  return Math.max(
    0,
    others.reduce((room, [, length]) => room - length, bytes),
  );
}

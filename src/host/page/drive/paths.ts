/** Names on the drive ignore case. */
import type { Files } from '../../../hw/io.ts';

export function keyOf(path: string): string {
  return path.toLowerCase();
}

export function fileAt(files: Files, path: string): Uint8Array | null {
  return Object.entries(files).find(([other]) => keyOf(other) === keyOf(path))?.[1] ?? null;
}

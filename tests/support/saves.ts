import { readFileSync } from 'node:fs';

/** One of tests/fixtures/saves, by its name without `.sav`. */
export const saveFixture = (name: string) =>
  new Uint8Array(readFileSync(new URL(`../fixtures/saves/${name}.sav`, import.meta.url)));

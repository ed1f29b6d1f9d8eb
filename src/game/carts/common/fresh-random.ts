import { type Kit, type Random, randomBelow, seedRandom } from '../../kit/index.ts';

/** A generator of its own for one game, which can be saved with it. */
export const freshRandom = (kit: Kit): Random =>
  seedRandom(Array.from({ length: 16 }, () => randomBelow(kit.random, 256)));

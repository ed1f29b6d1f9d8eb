/** The games' seeded generator: Blackman and Vigna's xoshiro128**. The state is plain data, so it saves and rewinds. */

/** A seeded generator, as plain data. Drawing a number changes it in place. */
export type Random = [number, number, number, number];

const WORDS = 4;
const WORD_VALUES = 0x1_0000_0000;
const GOLDEN_RATIO = 0x9e3779b9;
const MIXING_ROUNDS = 3;

/** Takes up to 16 bytes. Every bit reaches every word, so the seeds 1, 2, 3 give unrelated games. */
export function seedRandom(bytes: ArrayLike<number>): Random {
  const words: Random = [0, 0, 0, 0];
  for (let at = 0; at < WORDS * 4; at++) words[at >> 2]! |= ((bytes[at] ?? 0) & 0xff) << (8 * (at & 3));
  // Each step can be undone, so no entropy is lost.
  for (let step = 0; step < MIXING_ROUNDS * WORDS; step++) {
    const previous = words[(step + WORDS - 1) % WORDS]!;
    words[step % WORDS] = avalanche(words[step % WORDS]! + previous + Math.imul(step + 1, GOLDEN_RATIO));
  }
  if (words.every((word) => word === 0)) words[0] = GOLDEN_RATIO;
  return words;
}

/** A whole number from 0 to `bound` - 1, each equally likely. */
export function randomBelow(random: Random, bound: number): number {
  if (!Number.isInteger(bound) || bound < 1 || bound > WORD_VALUES) {
    throw new RangeError(`Cannot draw a number below ${bound}.`);
  }
  // Words in the last, incomplete run of `bound` would favour small results.
  const fairLimit = WORD_VALUES - (WORD_VALUES % bound);
  for (;;) {
    const word = nextWord(random);
    if (word < fairLimit) return word % bound;
  }
}

function nextWord(random: Random): number {
  const [a, b, c, d] = random;
  random[0] = (a ^ b ^ d) >>> 0;
  random[1] = (a ^ b ^ c) >>> 0;
  random[2] = (a ^ c ^ (b << 9)) >>> 0;
  random[3] = rotateLeft(b ^ d, 11) >>> 0;
  return Math.imul(rotateLeft(Math.imul(b, 5), 7), 9) >>> 0;
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** MurmurHash3's finaliser: each input bit flips about half of the output. */
function avalanche(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

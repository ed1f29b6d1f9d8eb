/** How the site's source is compiled. The benchmarks use the same, so that they time what ships. */
import type { Plugin } from 'vite';
import { bypassIndexes } from './bypass-indexes.ts';
import { inlineConstants } from './inline-constants.ts';
import { shortenHardwareNames } from './shorten-hardware-names.ts';
import { shortenPrivates } from './shorten-privates.ts';

export const shrinkers = (): Plugin[] =>
  [bypassIndexes(), inlineConstants(), shortenPrivates(), shortenHardwareNames()].map((plugin) => ({
    ...plugin,
    applyToEnvironment: ({ name }) => name === 'client',
  }));

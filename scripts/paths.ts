/** Where the checkout is, and what `npm run build` makes of it. */
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');
/** PAGEFRAME_DIST keeps a trial build away from the one that is being served. */
export const DIST = resolve(ROOT, process.env.PAGEFRAME_DIST ?? 'dist');
export const BUILT_SITE = join(DIST, 'site');
export const BUILT_COMMAND = join(DIST, 'cli/pageframe.js');

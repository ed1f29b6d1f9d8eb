import { join, resolve } from 'node:path';
import { defineConfig } from 'vite';
import { romPacks } from './scripts/rom-packs.ts';
import { shrinkers } from './scripts/site/compiling.ts';
import { earlyWorker } from './scripts/site/early-worker.ts';
import { inlineHead } from './scripts/site/inline-head.ts';
import { sharedLibrary } from './scripts/site/shared-library.ts';
import { webApp } from './scripts/site/web-app.ts';
import { workerCore } from './scripts/site/worker-core.ts';
import { sourceVersions } from './scripts/source-versions.ts';

const root = import.meta.dirname;
/** PAGEFRAME_DIST keeps a trial build away from the one that is being served. */
const dist = resolve(root, process.env.PAGEFRAME_DIST ?? 'dist');
const plugins = () => [romPacks(join(root, 'roms')), sourceVersions(join(root, 'src'))];
const comlink = () => sharedLibrary('comlink', 'dist/esm/comlink.mjs');
const checks = { bundlerTimings: false };

export default defineConfig({
  root,
  base: './',
  publicDir: false,
  plugins: [plugins(), shrinkers(), comlink(), inlineHead(), earlyWorker(), webApp(root)],
  worker: {
    format: 'es',
    plugins: () => [plugins(), shrinkers(), comlink(), workerCore('/src/game/carts/minesweeper/minesweeper.ts')],
    rolldownOptions: { checks },
  },
  environments: {
    client: {
      build: { outDir: join(dist, 'site'), emptyOutDir: true, modulePreload: false, rolldownOptions: { checks } },
    },
    cli: {
      consumer: 'server',
      build: {
        outDir: join(dist, 'cli'),
        emptyOutDir: true,
        target: 'node20',
        rolldownOptions: {
          input: { pageframe: join(root, 'src/host/cli/main.ts') },
          // Chunks stay beside the command, so each finds the site at ../site.
          output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
  },
});

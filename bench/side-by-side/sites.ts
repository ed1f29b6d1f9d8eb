/** The two sites that are compared, as files in memory. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { BUILT_SITE } from '../../scripts/paths.ts';
import { filesIn, type Site } from '../static-host.ts';

const PEERS = join(import.meta.dirname, '../peers');
/** All else is left as js-dos has it. */
const DOSBOX_CONF = '[autoexec]\nmount c .\nc:\nPAINT.COM\n';

export const SERVICE_WORKER = 'service-worker.js';

export const ourSite = (): Site => filesIn(BUILT_SITE);

function assemble(source: string): Uint8Array {
  const folder = mkdtempSync(join(tmpdir(), 'pageframe-'));
  try {
    execFileSync('nasm', ['-f', 'bin', '-o', join(folder, 'out'), source]);
    return readFileSync(join(folder, 'out'));
  } catch (error) {
    throw new Error('The DOS program could not be assembled. Is nasm on PATH?', { cause: error });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Installs js-dos the first time. */
export function jsDosSite(): Site {
  const dist = join(PEERS, 'node_modules/js-dos/dist');
  if (!existsSync(dist)) execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: PEERS, stdio: 'inherit' });
  const bundle = zipSync({
    '.jsdos': { 'dosbox.conf': Buffer.from(DOSBOX_CONF) },
    'PAINT.COM': assemble(join(PEERS, 'paint.asm')),
  });
  return filesIn(dist)
    .set('index.html', readFileSync(join(PEERS, 'js-dos.html')))
    .set('paint.jsdos', bundle);
}

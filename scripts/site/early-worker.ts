/** Starts the machine's worker from the top of the page, so that it loads beside the page's script and not after it. */
import type { Plugin } from 'vite';

const WORKER_FILE = /new Worker\([^)]*?([\w-]+\.js)/;

/** src/host/page/worker-link.ts takes it over, or starts another if this one has failed by then. */
const startWorker = (file: string): string =>
  `if(self.Worker)(earlyWorker=new Worker("assets/${file}",{type:"module"})).onerror=()=>{delete self.earlyWorker}`;

export function earlyWorker(): Plugin {
  return {
    name: 'pageframe-early-worker',
    apply: 'build',
    transformIndexHtml: {
      order: 'post',
      handler(html, { chunk }) {
        const file = WORKER_FILE.exec(chunk!.code)?.[1];
        if (!file) throw new Error('The page’s script starts no worker.');
        return html.replace(/(?<=<meta charset[^>]*>)/, `<script>${startWorker(file)}</script>`);
      },
    },
  };
}

/** For link play: the real `serve` with its relay, which a test can restart, and a second browser. */
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { type Browser, type BrowserContext, type BrowserContextOptions, expect, type Page } from '@playwright/test';
import { BUILT_SITE } from '../../../scripts/paths.ts';
import { serve, type ServeOptions, type Serving } from '../../../src/host/cli/serve.ts';
import { hostTest, test } from './test.ts';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export class Server {
  readonly port: number;
  private readonly site: string;
  private serving: Serving | undefined;

  constructor(site: string, port: number) {
    this.site = site;
    this.port = port;
  }

  get address() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** The same server, by a name that is not a secure context. */
  get insecureAddress() {
    return `http://insecure.test:${this.port}/`;
  }

  /** On the same port each time, and knowing nothing of the last. */
  async start(options: ServeOptions = {}) {
    this.serving = await serve(this.site, { ...options, port: String(this.port) });
  }

  async stop() {
    await this.serving?.stop();
    this.serving = undefined;
  }
}

async function serving(site: string, use: (server: Server) => Promise<void>) {
  const server = new Server(site, await freePort());
  await server.start();
  await use(server);
  await server.stop();
}

/** Opens a page that shares no storage with any other. A page error in it fails the test. */
type OtherBrowser = (options?: BrowserContextOptions) => Promise<Page>;

async function otherBrowser({ browser }: { browser: Browser }, use: (open: OtherBrowser) => Promise<void>) {
  const contexts: BrowserContext[] = [];
  const faults: string[] = [];
  await use(async (options) => {
    const context = await browser.newContext(options);
    contexts.push(context.on('weberror', (error) => faults.push(error.error().message)));
    return context.newPage();
  });
  for (const context of contexts) await context.close();
  expect(faults).toEqual([]);
}

type Fixtures = { server: Server; otherBrowser: OtherBrowser };

/** `server` serves the built site. `baseURL` is still the static copy, which has no relay. */
export const linkTest = test.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: ({}, use) => serving(BUILT_SITE, use),
  otherBrowser,
});
/** The same, with the cartridges of tests/browser/carts. */
export const hostLinkTest = hostTest.extend<Fixtures>({
  server: ({ echoFolder }, use) => serving(echoFolder, use),
  otherBrowser,
});

/** Several consoles run at once, and pixels and animation are most of their work. */
export const QUICK = { viewport: { width: 600, height: 440 }, contextOptions: { reducedMotion: 'reduce' } } as const;

export const linkBar = (page: Page) => page.locator('#link');

export async function expectLink(page: Page, state: 'connecting' | 'waiting' | 'connected' | 'failed') {
  await expect(linkBar(page)).toHaveAttribute('data-state', state);
}

/** The link that a waiting host hands out. */
export const invitation = async (host: Page) => (await linkBar(host).locator('a').getAttribute('href'))!;

/** Automated pages are never really hidden. This one says that it is, and with `true` runs no new timer for a minute. */
export function pretendHidden(page: Page, isThrottled = false) {
  return page.evaluate((throttles) => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    const setTimeout = window.setTimeout.bind(window);
    if (throttles) Object.assign(window, { setTimeout: (run: () => void) => setTimeout(run, 60_000) });
    document.dispatchEvent(new Event('visibilitychange'));
  }, isThrottled);
}

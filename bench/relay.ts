/** 1,000 rooms on one `pageframe serve`, which runs in a process of its own, on loopback. */
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { BUILT_COMMAND } from '../scripts/paths.ts';
import { type Hello, RELAY_VERSION, type Role } from '../src/host/relay/wire.ts';
import { quantile } from './statistics.ts';

const ROOMS = 1000;
/** Longer than a heartbeat, so that one is among what is measured. */
const SECONDS = 15;
/** From each seat. */
const MESSAGES_PER_SECOND = 2;
const MESSAGE_BYTES = 64;
const LONGEST_DRAIN_MILLISECONDS = 10_000;
const LONGEST_RUN_MILLISECONDS = 120_000;

const latencies: number[] = [];
let faults = 0;

class Seat {
  readonly socket: WebSocket;
  private readonly room: number;
  private sent = 0;
  private received = 0;

  constructor(site: string, room: number, role: Role) {
    this.room = room;
    // Each room has an address of its own, as behind a proxy, so every limit stays as it ships.
    const headers = { 'x-forwarded-for': `10.0.${room >> 8}.${room & 0xff}` };
    const hello: Hello = { version: RELAY_VERSION, role, token: randomBytes(16).toString('hex') };
    this.socket = new WebSocket(`${site}relay?room=ROOM${room}`, { headers })
      .on('open', () => this.socket.send(JSON.stringify(hello)))
      .on('message', (data: Buffer, isBinary) => isBinary && this.receive(data))
      .on('error', () => faults++);
  }

  async sitDown(): Promise<this> {
    await once(this.socket, 'message', { signal: AbortSignal.timeout(LONGEST_DRAIN_MILLISECONDS) });
    return this;
  }

  send(): void {
    const message = this.messageOf(this.sent++);
    message.writeDoubleBE(performance.now());
    this.socket.send(message);
  }

  private receive(message: Buffer): void {
    latencies.push(performance.now() - message.readDoubleBE());
    if (!message.subarray(8).equals(this.messageOf(this.received++).subarray(8))) faults++;
  }

  private messageOf(number: number): Buffer {
    return Buffer.alloc(MESSAGE_BYTES, `${this.room}:${number};`);
  }
}

/** Evenly, and by the clock, so that a slow relay is not given less to do. */
async function play(seats: readonly Seat[]): Promise<number> {
  const perSecond = seats.length * MESSAGES_PER_SECOND;
  const total = perSecond * SECONDS;
  const start = performance.now();
  for (let sent = 0; sent < total; await sleep(1)) {
    const due = Math.min(total, ((performance.now() - start) / 1000) * perSecond);
    while (sent < due) seats[sent++ % seats.length]!.send();
  }
  const deadline = performance.now() + LONGEST_DRAIN_MILLISECONDS;
  while (latencies.length < total && performance.now() < deadline) await sleep(10);
  return total;
}

export async function benchRelay(): Promise<void> {
  const relay = spawn(process.execPath, [BUILT_COMMAND, 'serve', '--proxy', '127.0.0.1'], {
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: LONGEST_RUN_MILLISECONDS,
  });
  const megabytes = (): number => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(relay.pid)])) / 1024;
  const seats: Seat[] = [];
  try {
    const [banner] = await Promise.race([once(relay.stdout, 'data'), once(relay, 'exit')]);
    const site = /http:\S+/.exec(String(banner))?.[0];
    if (!site) throw new Error('The relay did not start.');
    const empty = megabytes();
    for (let room = 0; room < ROOMS; room++) {
      for (const role of ['host', 'guest'] as const) seats.push(await new Seat(site, room, role).sitDown());
    }
    const sent = await play(seats);
    const loaded = megabytes();
    const lost = sent - latencies.length;
    const dropped = seats.filter(({ socket }) => socket.readyState !== WebSocket.OPEN).length;
    const at = (fraction: number): string => `${quantile(latencies, fraction).toFixed(2)} ms`;
    console.log(`${ROOMS} rooms, ${sent} messages of ${MESSAGE_BYTES} bytes in ${SECONDS} s`);
    console.log(`lost ${lost}, damaged or out of order ${faults}, sockets dropped ${dropped}`);
    console.log(`seat to seat: median ${at(0.5)}, 99th percentile ${at(0.99)}, worst ${at(1)}`);
    const each = ((loaded - empty) * 1024) / ROOMS;
    console.log(
      `resident: ${empty.toFixed(0)} MiB empty, ${loaded.toFixed(0)} MiB loaded, ${each.toFixed(0)} KiB a room`,
    );
    if (lost + faults + dropped > 0) throw new Error('The relay did not deliver everything.');
  } finally {
    for (const { socket } of seats) socket.terminate();
    relay.kill();
  }
}

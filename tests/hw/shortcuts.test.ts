/** The bus and the beam skip work where they can. Nothing may be able to tell. */
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LINE, rig, setModeX } from './rig.ts';

const near = (offset) => fc.integer({ min: -12, max: 12 }).map((by) => 0xa0000 + offset + by);
const address = fc.oneof(...[0, 9600, 19_200, 38_400, 0x10000].map(near));
const count = fc.oneof(fc.integer({ min: -1, max: 20 }), fc.constantFrom(2.5, 40, 400));
const register = (port, ...words) => fc.tuple(fc.constant('outWord'), fc.constant(port), fc.constantFrom(...words));
const step = fc.oneof(
  fc.tuple(fc.constant('fill'), address, count, fc.nat(511)),
  fc.tuple(fc.constant('copy'), address, address, count),
  fc.tuple(fc.constant('wait'), fc.nat(400)),
  register(0x3c4, 0x0102, 0x0602, 0x0f02, 0x0e04, 0x0604),
  register(0x3ce, 0x0008, 0x0f08, 0xff08, 0x4005, 0x4105, 0x4305, 0x1803, 0x0003),
  register(0x3d4, 0x000c, 0x4b0c, 0x010d, 0x000d, 0x2713, 0x2813),
  register(0x3c8, 0x3f00, 0x2000),
  register(0x3c9, 0x15, 0x3f),
);

function run(steps, takesShortcuts) {
  const pictures = [];
  const { pc, machine } = rig({}, { picture: ({ pixels }) => pictures.push(crc32(pixels)) });
  const { planes, painter } = machine.vga;
  if (!takesShortcuts) {
    planes.isDirect = planes.takesRun = () => false;
    const paint = painter.paint.bind(painter);
    painter.paint = (...row) => (painter.shownColours.fill(0), paint(...row));
  }
  setModeX(pc);
  planes.state.words.forEach((_, at, words) => (words[at] = at % 160 < 80 ? 0 : at * 2_654_435));
  for (const [name, ...values] of [['wait', 1100], ...steps, ['wait', 1100]]) {
    if (name === 'wait') pc.idleUntil(machine.clock.now + values[0] * LINE);
    else pc[name](...values);
  }
  return { pictures, now: machine.clock.now, memory: crc32(planes.state.words), latches: planes.state.latches[0] };
}

describe('runs of accesses, and rows that are not painted again', () => {
  it('give the same pictures, memory, latches and time as the slow way', () => {
    const property = fc.property(fc.array(step, { minLength: 25, maxLength: 50 }), (steps) => {
      expect(run(steps, true)).toEqual(run(steps, false));
    });
    fc.assert(property, { numRuns: 30 });
  });
});

describe('runs of bytes in memory', () => {
  // The ends of a page, of conventional memory, of the page frame's mapped part, and of the address space.
  const place = fc
    .tuple(fc.constantFrom(0x14000, 0xa0000, 0xe0000, 0xe4000, 0xe8000, 0xf0000, 0x100000), fc.nat(3000))
    .map(([edge, before]) => edge - before);
  const access = fc.record({ from: place, to: place, length: fc.nat(6000), wait: fc.nat(70_000) });

  function transfer(accesses, takesShortcuts) {
    const { pc, machine } = rig();
    const { memory, clock } = machine;
    if (!takesShortcuts) memory.ramAt = () => undefined;
    memory.mapFrame(0, 7);
    memory.mapFrame(1, 3);
    const seen = [];
    // Stands for a handler or a DMA transfer, which may look at any moment.
    const alarm = clock.alarm((at) => {
      seen.push(clock.now, ...accesses.map(({ to, length }) => memory.read(to + (length >> 1))));
      alarm.set(at + 4999);
    });
    alarm.set(0);
    for (const { from, to, length, wait } of accesses) {
      // Clear of the vectors and the BIOS's data, which the timer's handler needs.
      const count = Math.min(length, 0x100000 - to);
      pc.idleUntil(clock.now + wait);
      pc.writeBytes(
        to,
        Array.from({ length: count }, (_, at) => at * 7 + wait - 128),
      );
      seen.push(crc32(pc.readBytes(from, length)), clock.now);
    }
    return { seen, memory: crc32(memory.state.bytes) };
  }

  it('give the same bytes at the same times as single accesses', () => {
    const property = fc.property(fc.array(access, { minLength: 4, maxLength: 8 }), (accesses) => {
      expect(transfer(accesses, true)).toEqual(transfer(accesses, false));
    });
    fc.assert(property, { numRuns: 25 });
  });
});

describe('a latch copy onto itself', () => {
  it.each([-1, 1])('moved by %i gives what single accesses give', (by) => {
    const steps = [
      ['outWord', 0x3c4, 0x0f02],
      ['outWord', 0x3ce, 0x0008],
      ['copy', 0xa0000 + 38_480, 0xa0000 + 38_480 + by, 40],
    ];
    expect(run(steps, true)).toEqual(run(steps, false));
  });
});

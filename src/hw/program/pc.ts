/** The program's view of the machine: everything a cartridge can do to the outside world. */
import type { Registers, RegisterValues } from './registers.ts';

/** An address as a vector holds it. */
export interface FarPointer {
  readonly segment: number;
  readonly offset: number;
}

export function linear(segment: number, offset: number): number {
  return (segment * 16 + offset) & 0xfffff;
}

/** The spelling of an address with the smallest offset, which leaves the most room before the segment wraps. */
export function farPointer(address: number): FarPointer {
  return { segment: address >> 4, offset: address & 15 };
}

/** The machine. Addresses are linear (segment × 16 + offset). Every access takes time, and interrupts come between them. */
export interface Pc {
  /** Reads a byte from a port. */
  in(port: number): number;
  /** Writes a byte to a port. */
  out(port: number, value: number): void;
  /** Low byte to `port`, then high byte to `port + 1`. */
  outWord(port: number, value: number): void;
  /** Polls until the port's bits under `mask` equal `value`. The result is the loop's; the host just skips ahead. */
  waitPort(port: number, mask: number, value: number): void;

  /** A byte of memory. */
  read(address: number): number;
  /** Stores a byte. */
  write(address: number, value: number): void;
  /** Two bytes, low first. */
  readWord(address: number): number;
  /** Stores two bytes, low first. */
  writeWord(address: number, value: number): void;
  /** REP STOSB. */
  fill(address: number, count: number, value: number): void;
  /** REP MOVSB: reads and writes a byte at a time, upwards, so it works the VGA latches. */
  copy(from: number, to: number, count: number): void;
  /** A copy of a stretch of memory. */
  readBytes(address: number, count: number): Uint8Array;
  /** Stores bytes from `address` upwards. */
  writeBytes(address: number, bytes: ArrayLike<number>): void;

  /** Calls an interrupt through the table at 0000:0000. Registers that are not given start at 0. */
  int(vector: number, values?: RegisterValues): Registers;
  /** Calls a routine by address with interrupts off, as a handler chains to the vector it replaced. */
  callFar(target: FarPointer, registers: Registers): void;
  /** Where one of the cartridge's `routines` lives, to put in a vector or hand to the mouse driver. */
  addressOf(routine: string): FarPointer;

  /** Holds interrupts back. */
  cli(): void;
  /** As on an x86, a waiting interrupt comes after the next access, so `sti` then `halt` cannot miss one. */
  sti(): void;
  /** Sleeps until an interrupt has been handled or the next vertical retrace begins. */
  halt(): void;
}

/** Code that a vector can point to. It answers by changing `registers`. */
export type Routine<State> = {
  // Declared as a method so that a list of cartridges with different states has a type.
  routine(this: void, pc: Pc, state: State, registers: Registers): void;
}['routine'];

/**
 * A program. All that it remembers lives in `State`: plain objects, arrays, typed arrays and primitives, with no object
 * reachable twice, so that a snapshot is a copy.
 */
export interface Cartridge<State = unknown> {
  /** Also its folder on the drive. */
  readonly name: string;
  /** What the page calls it, if not its name. */
  readonly title?: string;
  /** Separate from `setup` because handlers can run, and need the state, before `setup` returns. */
  initialState(): State;
  /** Runs once, before the first pass. */
  setup(pc: Pc, state: State): void;
  /** One turn of the main loop. Input arrives only between passes, so a pass waits for at most one retrace. */
  pass(pc: Pc, state: State): void;
  /** Interrupt handlers and callbacks, by the names that `addressOf` takes. */
  readonly routines?: Readonly<Record<string, Routine<State>>>;
}

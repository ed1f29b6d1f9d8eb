/** Machine time: a count of the VGA's 25.175 MHz dot clock, and the alarms that devices set on it. */

export const TICKS_PER_SECOND = 25_175_000;
export const TICKS_PER_MILLISECOND = TICKS_PER_SECOND / 1000;

/** In ticks of about 40 ns, modelled on a 486 with its cards on an 8.33 MHz ISA bus. */
export const Cost = {
  Memory: 2,
  VideoWrite: 9,
  VideoRead: 18,
  Port: 25,
  Interrupt: 75,
  MinimumPass: 2500,
} as const;

/** Keeps the countdown a small integer, which engines hold unboxed. */
const LONGEST_COUNTDOWN = 1 << 28;

/** floor(count × numerator ÷ denominator), exact even when the product is past 2^53. */
function rescale(count: number, numerator: number, denominator: number): number {
  const whole = Math.floor(count / denominator);
  return whole * numerator + Math.floor(((count - whole * denominator) * numerator) / denominator);
}

/** How many cycles a clock of this frequency, started with the machine, has completed by tick `at`. */
export function cyclesAt(at: number, hertz: number): number {
  return rescale(at, hertz, TICKS_PER_SECOND);
}

/** The first tick by which that clock has completed `cycles`. */
export function tickOfCycle(cycles: number, hertz: number): number {
  return -rescale(-cycles, TICKS_PER_SECOND, hertz);
}

/** Zero, as a float. A field that began as a small integer would make the engine compile everything again at 43 s. */
export const TIME_ZERO: number = -0;

export interface Alarm {
  set(at: number): void;
  clear(): void;
}

export class Clock {
  /** Time is `deadline - left`, so an access only has to subtract from `left` and test its sign. */
  readonly state = { left: 0, deadline: TIME_ZERO, due: [] as number[] };
  private readonly callbacks: ((at: number) => void)[] = [];

  get now(): number {
    return this.state.deadline - this.state.left;
  }

  /** The callback is told when it was due, which may be a little before now. Ties go to the alarm made first. */
  alarm(callback: (at: number) => void): Alarm {
    const slot = this.callbacks.push(callback) - 1;
    this.state.due.push(Infinity);
    return {
      set: (at) => {
        this.state.due[slot] = at;
        if (at < this.state.deadline) this.moveDeadline(at);
      },
      clear: () => {
        this.state.due[slot] = Infinity;
      },
    };
  }

  /** Makes the next access look for interrupts. */
  requestAttention(): void {
    this.moveDeadline(this.now);
  }

  runDueAlarms(): void {
    const { due } = this.state;
    const now = this.now;
    for (;;) {
      let first = 0;
      for (let slot = 1; slot < due.length; slot++) if (due[slot]! < due[first]!) first = slot;
      const at = due[first] ?? Infinity;
      if (at > now) return this.moveDeadline(Math.min(at, now + LONGEST_COUNTDOWN));
      due[first] = Infinity;
      this.callbacks[first]!(at);
    }
  }

  private moveDeadline(deadline: number): void {
    this.state.left = (deadline - this.now) | 0;
    this.state.deadline = deadline;
  }
}

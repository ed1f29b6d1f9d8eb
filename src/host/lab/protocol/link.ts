/** The cable and its UART. */

export const MOST_CABLE_FRAMES = 100;

export interface LinkView {
  /** Such as `Host of BCD234: the cable is up`. */
  readonly words: string;
  readonly registers: readonly {
    readonly port: number;
    readonly name: string;
    readonly value: number;
    readonly words: string;
  }[];
  /** Newest first, up to `MOST_CABLE_FRAMES`. */
  readonly frames: readonly CableFrame[];
  /** Over all the traffic that is remembered. */
  readonly sent: CableTotals;
  readonly received: CableTotals;
}

type CableTotals = Readonly<Record<'frames' | 'bytes' | 'repeats' | 'damaged', number>>;

export interface CableFrame {
  readonly at: number;
  readonly isSent: boolean;
  /** A `keep-alive` is an ack with no news. `damaged` has failed its checksum, and `foreign` is of another protocol. */
  readonly kind: 'hello' | 'ping' | 'ack' | 'keep-alive' | 'part' | 'data' | 'damaged' | 'foreign';
  readonly sequence: number | null;
  readonly ack: number | null;
  /** That number has gone this way before. */
  readonly isRepeat: boolean;
  readonly bytes: number;
  /** The payload; or all of a damaged frame. */
  readonly text: string;
}

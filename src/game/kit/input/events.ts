/** What a game is told of the player. */
import type { ActivateEvent } from '../../../hw/program/services.ts';

/** Every game has these, and may add its own. `menu` is always Escape. */
export type CommonAction = 'up' | 'down' | 'left' | 'right' | 'primary' | 'secondary' | 'menu';

/** A key or a joystick's button or direction has gone down. */
export interface ActionEvent {
  readonly type: 'action';
  /**
   * One of the app's `controls`, or `menu` for Escape; null for a key that is bound to nothing. A joystick gives `up`,
   * `down`, `left`, `right`, `primary` and `secondary`.
   */
  readonly action: string | null;
  /** Only the four directions repeat. */
  readonly isRepeat: boolean;
  /** The scan code, as in `Key`, or null for a joystick. */
  readonly key: number | null;
  /** The joystick, or null for a key. */
  readonly stick: 0 | 1 | null;
}

/** The mouse has moved, or its buttons have changed. A tap is a click, and a drag holds the middle button. */
export interface PointingEvent {
  readonly type: 'pointer';
  readonly x: number;
  readonly y: number;
  /** `MouseButton` bits: those down now, those just pressed and those just let go. */
  readonly buttons: number;
  readonly pressed: number;
  readonly released: number;
}

/** What `handle` is told. `activate` comes from a screen reader; after `cancel`, a held button must not count as a click. */
export type GameEvent = ActionEvent | PointingEvent | ActivateEvent | { readonly type: 'cancel' };

/** The step for each of the actions `up`, `down`, `left` and `right`. */
export const DIRECTIONS: Readonly<Record<string, { readonly x: number; readonly y: number }>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

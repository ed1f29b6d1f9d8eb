/** What the cartridges' controls have in common. */
import { clamp, type Controls } from '../../kit/index.ts';

/** The four directions on the arrow keys, to spread into a cartridge's own controls. */
export const ARROW_CONTROLS: Controls = {
  up: { label: 'Up', keys: ['ArrowUp'] },
  down: { label: 'Down', keys: ['ArrowDown'] },
  left: { label: 'Left', keys: ['ArrowLeft'] },
  right: { label: 'Right', keys: ['ArrowRight'] },
};

/** A press this soon after the end, in milliseconds, was meant for the game that has just finished. */
export const PAUSE_AFTER_END = 700;

/** Along a row of `count` places. A fresh press wraps round at an end; a held key stops there. */
export const stepAlong = (at: number, by: number, count: number, wraps: boolean): number =>
  wraps ? (at + by + count) % count : clamp(at + by, 0, count - 1);

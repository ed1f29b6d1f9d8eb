/** The wait for one of the built-in games' background tasks. */
import type { TaskSlot } from '../../kit/index.ts';
import type { Tasks } from '../../tasks.ts';

export type Thinking = TaskSlot<Tasks>;

/** Long thinking, done by the host beside the machine so that picture and sound never stall. One task at a time. */
import { Vector } from '../../hw/program/interrupts.ts';
import type { Pc } from '../../hw/program/pc.ts';
import { MAX_TASK_BYTES, Service, type TaskAnswer } from '../../hw/program/services.ts';
import { decodeUtf8 } from '../../hw/program/utf8.ts';
import { withBuffer } from './dos/memory.ts';
import { sendText } from './services.ts';

/** Pure functions from JSON to JSON, by name. */
export type TaskTable = Readonly<Record<string, (input: never) => unknown>>;

/** Holds the wait for a background task. `Tasks` is the type of the `tasks` that the cartridge's main.ts exports. */
export interface TaskSlot<Tasks extends TaskTable> {
  /** The task whose answer is awaited. */
  task: keyof Tasks | null;
}

/** For `startTask`, to keep in the state. */
export const newTaskSlot = <Tasks extends TaskTable>(): TaskSlot<Tasks> => ({ task: null });

/** Has a second worker run a task, in place of any that the slot awaits. */
export function startTask<Tasks extends TaskTable, Name extends keyof Tasks>(
  pc: Pc,
  slot: TaskSlot<Tasks>,
  name: Name,
  input: Parameters<Tasks[Name]>[0],
): void {
  sendText(pc, Service.StartTask, JSON.stringify({ name, input }));
  slot.task = name;
}

/** Gives up waiting. The answer is thrown away. */
export function cancelTask<Tasks extends TaskTable>(pc: Pc, slot: TaskSlot<Tasks>): void {
  if (slot.task !== null) sendText(pc, Service.StartTask, '');
  slot.task = null;
}

/** Gives the answer once, if this is the task awaited and it has come. A task that failed has a message instead. */
export function takeTaskAnswer<Tasks extends TaskTable, Name extends keyof Tasks>(
  pc: Pc,
  slot: TaskSlot<Tasks>,
  name: Name,
): TaskAnswer<ReturnType<Tasks[Name]>> | null {
  if (slot.task !== name) return null;
  return withBuffer(pc, MAX_TASK_BYTES, (address, es) => {
    const length = pc.int(Vector.Console, { ah: Service.TakeAnswer, es }).cx;
    if (length === 0) return null;
    slot.task = null;
    return JSON.parse(decodeUtf8(pc.readBytes(address, length))) as TaskAnswer<ReturnType<Tasks[Name]>>;
  });
}

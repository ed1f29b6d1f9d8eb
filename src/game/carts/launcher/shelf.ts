/**
 * The chooser, which is the page of Shelf.menu. An item that follows an icon is a cartridge, with that picture and line;
 * the other items are buttons along the foot.
 */
import { MouseButton } from '../../../hw/program/interrupts.ts';
import type { Pc } from '../../../hw/program/pc.ts';
import type { Scene } from '../../../hw/program/services.ts';
import { textSetting } from '../../formats/ini-settings.ts';
import { MAX_TEXT_BYTES } from '../../formats/text.ts';
import { type Box, box, contains, inset } from '../../kit/box.ts';
import { readFile } from '../../kit/dos/files.ts';
import { type ActionEvent, DIRECTIONS, type GameEvent } from '../../kit/input/events.ts';
import { navigationOf } from '../../kit/input/input.ts';
import { trackPress } from '../../kit/input/press.ts';
import { leave } from '../../kit/kit.ts';
import { assembleMenu } from '../../kit/menu/assembler.ts';
import { openMenu } from '../../kit/menu/menus.ts';
import { chooseEntry, startMenu } from '../../kit/menu/interpreter.ts';
import { newMenu } from '../../kit/menu/state.ts';
import { loadSettings, saveSettings } from '../../kit/settings.ts';
import { playSound } from '../../kit/sound/play.ts';
import { stepAlong } from '../common/controls.ts';
import type { Launcher } from './state.ts';

export const Sounds = { Boot: 'Sound/Boot', Move: 'Sound/Move', Choose: 'Sound/Choose' } as const;

const SCRIPT = 'Shelf.menu';
const START_LABEL = 'shelf';
const SETTINGS_FILE = 'Launcher.ini';
const SCHEMA = { Shelf: { Last: textSetting('') } };

const MOST_SLOTS = 12;
const CARDS = box(28, 47, 264, 165);
const CARD_PITCH = 33;
const BUTTONS = box(26, 216, 268, 19);

export interface Slot {
  /** Of its item on the page. */
  readonly entry: number;
  readonly title: string;
  readonly box: Box;
  readonly card?: { readonly picture: string; readonly line: string };
}

/** The cartridges, and then the buttons. */
export function slotsOf({ shelf }: Launcher): Slot[] {
  const items = (shelf?.page?.entries ?? []).flatMap((item, entry, entries): Omit<Slot, 'box'>[] => {
    const before = entries[entry - 1];
    if (item.kind !== 'item') return [];
    return [
      {
        entry,
        title: item.text,
        ...(before?.kind === 'icon' && { card: { picture: before.icon, line: before.text } }),
      },
    ];
  });
  const cards = items.filter(({ card }) => card);
  const buttons = items.filter(({ card }) => !card);
  const pitch = Math.min(CARD_PITCH, Math.floor(CARDS.height / cards.length));
  const width = Math.floor(BUTTONS.width / buttons.length);
  return [
    ...cards.map((card, at) => ({ ...card, box: box(CARDS.x, CARDS.y + at * pitch, CARDS.width, pitch - 2) })),
    ...buttons.map((button, at) => ({ ...button, box: inset({ ...BUTTONS, x: BUTTONS.x + at * width, width }, 2, 0) })),
  ];
}

/** Starts on the cartridge that was run last. */
export function loadShelf(pc: Pc, state: Launcher): void {
  state.shelf = newMenu(assembleMenu(SCRIPT, (path) => readFile(pc, path, MAX_TEXT_BYTES)));
  startMenu(state.shelf, START_LABEL);
  const { Last } = loadSettings(pc, state.kit, SETTINGS_FILE, SCHEMA).Shelf;
  const slots = slotsOf(state);
  if (slots.length === 0 || slots.length > MOST_SLOTS) {
    throw new Error(`${SCRIPT} must show 1 to ${MOST_SLOTS} items at "${START_LABEL}", not ${slots.length}.`);
  }
  state.selected = Math.max(
    0,
    slots.findIndex(({ title }) => title === Last),
  );
}

function select(pc: Pc, state: Launcher, slot: number): void {
  if (slot !== state.selected) playSound(pc, state.kit, Sounds.Move);
  state.selected = slot;
}

/** The script answers with `do run-CARTRIDGE`, or with `do open-LABEL` for a page of Main.menu. */
function choose(pc: Pc, state: Launcher, slot: number): void {
  const { kit } = state;
  const shelf = state.shelf!;
  const { entry, title } = slotsOf(state)[slot]!;
  state.selected = slot;
  playSound(pc, kit, Sounds.Choose);
  const stop = chooseEntry(shelf, entry);
  startMenu(shelf, START_LABEL);
  const [, verb, name] = (stop.kind === 'action' && /^(run|open)-(.+)$/.exec(stop.name)) || [];
  if (!name) throw new Error(`${SCRIPT}: "${title}" must lead to "do run-NAME" or "do open-LABEL".`);
  if (verb === 'open') return openMenu(kit, name);
  saveSettings(pc, kit, SETTINGS_FILE, SCHEMA, { Shelf: { Last: title } });
  leave(kit, name);
}

/** Up and down go through the cartridges and the row of buttons; left and right go along that row. */
function slotTowards(state: Launcher, step: { x: number; y: number }, wraps: boolean): number {
  const slots = slotsOf(state);
  const cards = slots.filter(({ card }) => card).length;
  const { selected } = state;
  if (step.y !== 0) return stepAlong(Math.min(selected, cards), step.y, Math.min(cards + 1, slots.length), wraps);
  return selected < cards ? selected : cards + stepAlong(selected - cards, step.x, slots.length - cards, wraps);
}

function handleAction(pc: Pc, state: Launcher, event: ActionEvent): void {
  const action = navigationOf(event);
  const direction = DIRECTIONS[action ?? ''];
  if (direction) select(pc, state, slotTowards(state, direction, !event.isRepeat));
  else if (action === 'primary') choose(pc, state, state.selected);
}

const slotId = (slot: number): string => `slot${slot}`;

export function handleShelfEvent(pc: Pc, state: Launcher, event: GameEvent): void {
  if (event.type === 'action') return handleAction(pc, state, event);
  const slots = slotsOf(state);
  if (event.type === 'activate') {
    const slot = slots.findIndex((_, at) => slotId(at) === event.id);
    if (slot >= 0) (event.action === 'primary' ? choose : select)(pc, state, slot);
    return;
  }
  const slotAt = (x: number, y: number): number | null => {
    const slot = slots.findIndex((candidate) => contains(inset(candidate.box, -1), x, y));
    return slot < 0 ? null : slot;
  };
  const click = trackPress(state.press, event, slotAt);
  if (click && click.buttons !== MouseButton.Middle) choose(pc, state, click.target);
  else if (event.type === 'pointer') select(pc, state, slotAt(event.x, event.y) ?? state.selected);
}

export function describeShelf(state: Launcher): Scene {
  return {
    title: state.shelf!.page!.title,
    nodes: slotsOf(state).map(({ title, card, box: area }, at) => ({
      kind: 'button',
      id: slotId(at),
      label: card ? `${title}: ${card.line}` : title,
      box: area,
    })),
    focus: { id: slotId(state.selected) },
  };
}

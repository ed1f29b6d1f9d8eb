/** The screen on which a code is entered: by typing, or on a pad of its symbols with pointer, stick or screen reader. */
import { Key, type Scene } from '../../../../hw/program/index.ts';
import {
  type ActionEvent,
  type Box,
  box,
  contains,
  DIRECTIONS,
  type GameEvent,
  navigationOf,
  newPress,
  type Press,
  trackPress,
} from '../../../kit/index.ts';
import { LINK_CODE_ALPHABET, LINK_CODE_LENGTH } from '../../../kit/link/index.ts';

export const KEYPAD_TITLE = 'Join a game';
const PROMPT = 'Enter the code that the host sees.';
const MARGIN = 5;
const COLUMNS = 7;
const KEY_HEIGHT = 20;
const HEIGHT = 150;
const COMMANDS = ['Back', 'Delete', 'Join'] as const;
const KEYS: readonly string[] = [...LINK_CODE_ALPHABET.split(''), ...COMMANDS];
const SYMBOL_ROWS = Math.ceil(LINK_CODE_ALPHABET.length / COLUMNS);

export interface Keypad {
  typed: string;
  selected: string;
  hint: string;
  /** While someone types, Space is part of the code's spelling and presses nothing. */
  isTyping: boolean;
  readonly press: Press<string>;
  /** How each part was last drawn. */
  drawn: Record<string, string>;
}

interface KeypadLayout {
  readonly content: Box;
  readonly hint: Box;
  readonly code: Box;
  readonly keys: readonly { readonly id: string; readonly box: Box }[];
}

/** What came of an event. */
type KeypadResult = 'nothing' | 'typed' | 'refused' | 'back' | 'join';

export function newKeypad(typed = ''): Keypad {
  return { typed, selected: typed ? 'Delete' : KEYS[0]!, hint: PROMPT, isTyping: false, press: newPress(), drawn: {} };
}

export function layOutKeypad(area: Box): KeypadLayout {
  const content = box(area.x, area.y + ((area.height - HEIGHT) >> 1), area.width, HEIGHT);
  const keyWidth = Math.floor((content.width - 2 * MARGIN) / COLUMNS);
  const left = content.x + ((content.width - COLUMNS * keyWidth) >> 1);
  const top = content.y + HEIGHT - (SYMBOL_ROWS + 1) * KEY_HEIGHT - 4;
  const commandWidth = Math.floor((COLUMNS * keyWidth) / COMMANDS.length);
  const boxOf = (at: number): Box => {
    const command = at - LINK_CODE_ALPHABET.length;
    if (command >= 0)
      return box(left + command * commandWidth, top + SYMBOL_ROWS * KEY_HEIGHT + 3, commandWidth, KEY_HEIGHT);
    return box(left + (at % COLUMNS) * keyWidth, top + Math.floor(at / COLUMNS) * KEY_HEIGHT, keyWidth, KEY_HEIGHT);
  };
  return {
    content,
    hint: box(content.x, content.y + 1, content.width, 11),
    code: box(content.x, content.y + 14, content.width, 28),
    keys: KEYS.map((id, at) => ({ id, box: boxOf(at) })),
  };
}

function refuse(keypad: Keypad, hint: string): KeypadResult {
  keypad.hint = hint;
  return 'refused';
}

function pressKey(keypad: Keypad, id: string): KeypadResult {
  const isWhole = keypad.typed.length === LINK_CODE_LENGTH;
  if (id === 'Back') return 'back';
  if (id === 'Join') return isWhole ? 'join' : refuse(keypad, `A code has ${LINK_CODE_LENGTH} characters.`);
  if (id === 'Delete') keypad.typed = keypad.typed.slice(0, -1);
  else if (!KEYS.includes(id)) return refuse(keypad, `No code has ${id} in it. Look again.`);
  else if (isWhole) return refuse(keypad, `A code has only ${LINK_CODE_LENGTH} characters.`);
  else keypad.typed += id;
  keypad.hint = PROMPT;
  if (keypad.typed.length === LINK_CODE_LENGTH) keypad.selected = 'Join';
  return 'typed';
}

/** The key in the next row that is nearest across, or the next in the same row. Both go round. */
function step({ keys }: KeypadLayout, from: string, way: { x: number; y: number }): string {
  const here = keys.find(({ id }) => id === from)!;
  const tops = [...new Set(keys.map((key) => key.box.y))];
  const top = tops.at((tops.indexOf(here.box.y) + way.y) % tops.length);
  const row = keys.filter((key) => key.box.y === top);
  if (way.x !== 0) return row.at((row.indexOf(here) + way.x) % row.length)!.id;
  const distance = ({ box: { x, width } }: typeof here): number =>
    Math.abs(2 * (x - here.box.x) + width - here.box.width);
  return row.reduce((best, key) => (distance(key) < distance(best) ? key : best)).id;
}

function typedBy(key: number | null): string | undefined {
  if (key === Key.Backspace || key === Key.Delete) return 'Delete';
  const name = Object.entries(Key).find(([, code]) => code === key)?.[0];
  return name?.match(/^(?:Digit|Numpad)?([\dA-Z])$/)?.[1];
}

function followAction(keypad: Keypad, layout: KeypadLayout, event: ActionEvent): KeypadResult {
  const typed = typedBy(event.key);
  if (typed !== undefined) {
    if (event.isRepeat) return 'nothing';
    keypad.isTyping = true;
    keypad.selected = 'Join';
    return pressKey(keypad, typed);
  }
  const action = navigationOf(event);
  const direction = DIRECTIONS[action ?? ''];
  if (direction) Object.assign(keypad, { selected: step(layout, keypad.selected, direction), isTyping: false });
  if (action === 'primary' && !(keypad.isTyping && event.key === Key.Space)) return pressKey(keypad, keypad.selected);
  if (action === 'secondary' && event.stick !== null) return pressKey(keypad, keypad.typed ? 'Delete' : 'Back');
  return action === 'menu' ? 'back' : 'nothing';
}

export function handleKeypad(keypad: Keypad, layout: KeypadLayout, event: GameEvent): KeypadResult {
  if (event.type === 'action') return followAction(keypad, layout, event);
  if (event.type === 'activate') {
    if (!KEYS.includes(event.id)) return 'nothing';
    keypad.selected = event.id;
    return event.action === 'focus' ? 'nothing' : pressKey(keypad, event.id);
  }
  const keyAt = (x: number, y: number): string | null => layout.keys.find((key) => contains(key.box, x, y))?.id ?? null;
  const click = trackPress(keypad.press, event, keyAt);
  if (event.type === 'pointer' && event.released === 0) keypad.selected = keyAt(event.x, event.y) ?? keypad.selected;
  return click ? pressKey(keypad, click.target) : 'nothing';
}

/** With spaces, so that a screen reader does not take it for a word. */
export const spelt = (code: string): string => code.split('').join(' ');

export function describeKeypad({ typed, hint, selected }: Keypad, { keys }: KeypadLayout): Scene {
  return {
    title: KEYPAD_TITLE,
    nodes: [
      { kind: 'text', id: 'hint', label: hint },
      { kind: 'text', id: 'code', label: `Code: ${spelt(typed) || 'empty'}` },
      ...keys.map((key) => ({ kind: 'button', label: key.id, ...key }) as const),
    ],
    focus: { id: selected },
  };
}

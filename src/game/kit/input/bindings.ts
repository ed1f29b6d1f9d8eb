/** Which keys do what. Each cartridge keeps the player's choices in its own Keys.ini. */
import { Key, type KeyName } from '../../../hw/program/keys.ts';
import { nameKey, type Setting } from '../../formats/ini-settings.ts';

export const KEYS_FILE = 'Keys.ini';

/** The keys for each action. `label` is shown in menus, and names the action in the player's Keys.ini. */
export type Controls = Readonly<Record<string, { readonly label: string; readonly keys: readonly KeyName[] }>>;
export type Bindings = Record<string, KeyName[]>;

/** Escape stays the way to the menu, so that no binding can lock the player out. */
const BINDABLE = (Object.keys(Key) as KeyName[]).filter((name) => name !== 'Escape');

/** As a player would say it: Up, 7, Left Shift. */
export function keyLabel(name: KeyName): string {
  return name
    .replace(/^(Arrow|Digit)/, '')
    .replace(/^(.+)(Left|Right)$/, '$2$1')
    .replace(/([a-z])([A-Z\d])/g, '$1 $2');
}

export function keysLabel(keys: readonly KeyName[]): string {
  return keys.map(keyLabel).join(', ').replace('Left Shift, Right Shift', 'Shift') || 'none';
}

export function bindableKey(code: number): KeyName | undefined {
  return BINDABLE.find((name) => Key[name] === code);
}

function parseKeys(text: string): KeyName[] | undefined {
  const keys = text.split(',').map((part) => {
    const typed = nameKey(part);
    if (typed === 'shift') return ['ShiftLeft', 'ShiftRight'] as const;
    return BINDABLE.find((name) => nameKey(name) === typed || nameKey(keyLabel(name)) === typed);
  });
  if (nameKey(text) === 'none') return [];
  return keys.every((key) => key !== undefined) ? keys.flat() : undefined;
}

export function keysSchema(controls: Controls): { Keys: Record<string, Setting<KeyName[]>> } {
  const allowed = 'key names with commas between, such as "Space, F, Left Shift"';
  const settings = Object.values(controls).map(({ label, keys }): [string, Setting<KeyName[]>] => [
    label,
    { fallback: [...keys], allowed, parse: parseKeys, format: keysLabel },
  ]);
  return { Keys: Object.fromEntries(settings) };
}

export function actionOf(bindings: Bindings, code: number): string | null {
  if (code === Key.Escape) return 'menu';
  const codes = code === Key.NumpadEnter ? [code, Key.Enter] : [code];
  for (const wanted of codes) {
    const action = Object.keys(bindings).find((name) => bindings[name]!.some((key) => Key[key] === wanted));
    if (action) return action;
  }
  return null;
}

/** An action that would be left with no key gets the ones given up. */
export function rebind(bindings: Bindings, action: string, key: KeyName): void {
  const givenUp = bindings[action]!.filter((old) => old !== key);
  for (const [other, keys] of Object.entries(bindings)) {
    const kept = keys.filter((old) => old !== key);
    if (kept.length < keys.length) bindings[other] = kept.length > 0 ? kept : [...givenUp];
  }
  bindings[action] = [key];
}

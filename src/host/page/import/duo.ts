/** What the Load panel reads and changes in Duo's settings. Duo itself reports whatever is wrong in them. */
import { DUO_FOLDER, SETTINGS_FILE, SETTINGS_SCHEMA } from '../../../game/carts/duo/file-layout.ts';
import { readIni, writeIni } from '../../../game/formats/ini.ts';

export const DUO_SETTINGS_FILE = `${DUO_FOLDER}/${SETTINGS_FILE}`;

/** null for `auto`, or for anything else that is not a number of pages. */
export function pageCapIn(settings: Uint8Array | null): number | null {
  const { EMSPages } = readIni(DUO_SETTINGS_FILE, settings, SETTINGS_SCHEMA).values.Sound;
  return EMSPages === 'auto' ? null : EMSPages;
}

export function themeChosenIn(settings: Uint8Array | null): string {
  return readIni(DUO_SETTINGS_FILE, settings, SETTINGS_SCHEMA).values.Game.Theme;
}

/** An empty name means Duo's usual theme. */
export function withThemeChosen(settings: Uint8Array | null, name: string): Uint8Array {
  return writeIni(DUO_SETTINGS_FILE, settings, SETTINGS_SCHEMA, { Game: { Theme: name } });
}

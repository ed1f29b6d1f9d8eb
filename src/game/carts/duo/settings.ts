/** Duo.ini. */
import type { Pc } from '../../../hw/program/index.ts';
import { choiceSetting, type Kit, loadSettings, notify, saveSettings, type Setting } from '../../kit/index.ts';
import { mineCountProblem } from '../../mines/field.ts';
import { DEFAULT_CUSTOM, DEFAULT_THEME, SETTINGS_FILE, SETTINGS_SCHEMA } from './file-layout.ts';
import type { Duo, Settings } from './state.ts';
import { themeNames } from './theme.ts';

export const defaultSettings = (): Settings => ({
  mode: 'Solo',
  rival: 'Friend',
  theme: DEFAULT_THEME,
  rules1991: false,
  noGuess: false,
  emsPages: 'auto',
  ...DEFAULT_CUSTOM,
});

/** Takes a theme's name, or its picture's. */
function themeSetting(names: readonly string[]): Setting<string> {
  const choice = choiceSetting(names, DEFAULT_THEME);
  const parse = (text: string): string | undefined => {
    const name = text.replace(/\.iff$/i, '') || DEFAULT_THEME;
    return names.includes(name) ? name : choice.parse(name);
  };
  return { ...choice, parse };
}

export function readSettings(pc: Pc, kit: Kit): Settings {
  const schema = { ...SETTINGS_SCHEMA, Game: { ...SETTINGS_SCHEMA.Game, Theme: themeSetting(themeNames(pc)) } };
  const { Game, Sound, Custom } = loadSettings(pc, kit, SETTINGS_FILE, schema);
  const squares = Custom.Width * Custom.Height;
  const problem = mineCountProblem(Custom.Mines, squares);
  const mines = problem ? Math.ceil(squares / 6) : Custom.Mines;
  if (problem) notify(pc, kit, `${SETTINGS_FILE}, [Custom]: ${problem} Using ${mines}.`);
  return {
    mode: Game.LastPlayed,
    rival: Game.Opponent,
    theme: Game.Theme,
    rules1991: Game.Rules1991,
    noGuess: Game.NoGuess,
    emsPages: Sound.EMSPages,
    width: Custom.Width,
    height: Custom.Height,
    mines,
  };
}

/** Writes only what differs, so a mistyped value elsewhere is left for its owner to mend. */
export function changeSettings(pc: Pc, { kit, settings }: Duo, changes: Partial<Settings>): void {
  const keys = (Object.keys(changes) as (keyof Settings)[]).filter((key) => changes[key] !== settings[key]);
  if (keys.length === 0) return;
  Object.assign(settings, changes);
  const isCustom = keys.some((key) => ['width', 'height', 'mines'].includes(key));
  saveSettings(pc, kit, SETTINGS_FILE, SETTINGS_SCHEMA, {
    Game: {
      ...(keys.includes('theme') && { Theme: settings.theme }),
      ...(keys.includes('rules1991') && { Rules1991: settings.rules1991 }),
      ...(keys.includes('noGuess') && { NoGuess: settings.noGuess }),
      ...(keys.includes('rival') && { Opponent: settings.rival }),
      ...(keys.includes('mode') && { LastPlayed: settings.mode }),
    },
    Sound: keys.includes('emsPages') ? { EMSPages: settings.emsPages } : {},
    Custom: isCustom ? { Width: settings.width, Height: settings.height, Mines: settings.mines } : {},
  });
}

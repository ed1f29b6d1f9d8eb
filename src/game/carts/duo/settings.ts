/** Duo.ini. */
import type { Pc } from '../../../hw/program/index.ts';
import {
  booleanSetting,
  choiceSetting,
  integerSetting,
  type Kit,
  loadSettings,
  notify,
  saveSettings,
  type Setting,
  textSetting,
} from '../../kit/index.ts';
import { MAX_SIDE, mineCountProblem } from '../../mines/field.ts';
import { type Duo, MODES, RIVALS, type Settings } from './state.ts';
import { DEFAULT_THEME, themeNames } from './theme.ts';

const SETTINGS_FILE = 'Duo.ini';
const PAGE_COUNT = integerSetting(0, 256, 0);
const EMS_PAGES: Setting<Settings['emsPages']> = {
  fallback: 'auto',
  allowed: `auto or ${PAGE_COUNT.allowed}`,
  parse: (text) => choiceSetting(['auto'], 'auto').parse(text) ?? PAGE_COUNT.parse(text),
  format: String,
};

export const defaultSettings = (): Settings => ({
  mode: 'Solo',
  rival: 'Friend',
  theme: DEFAULT_THEME,
  rules1991: false,
  noGuess: false,
  emsPages: 'auto',
  width: 40,
  height: 30,
  mines: 199,
});

const SCHEMA = {
  Game: {
    Theme: textSetting(DEFAULT_THEME),
    Rules1991: booleanSetting(false),
    NoGuess: booleanSetting(false),
    Opponent: choiceSetting(RIVALS, 'Friend'),
    LastPlayed: choiceSetting(MODES, 'Solo'),
  },
  Sound: { EMSPages: EMS_PAGES },
  Custom: {
    Width: integerSetting(2, MAX_SIDE, defaultSettings().width),
    Height: integerSetting(2, MAX_SIDE, defaultSettings().height),
    Mines: integerSetting(1, MAX_SIDE * MAX_SIDE - 1, defaultSettings().mines),
  },
};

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
  const schema = { ...SCHEMA, Game: { ...SCHEMA.Game, Theme: themeSetting(themeNames(pc)) } };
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
  saveSettings(pc, kit, SETTINGS_FILE, SCHEMA, {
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

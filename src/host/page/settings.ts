/** The console's own settings, as opposed to a game's, which are files on the drive. */
import { OPTIONAL_DEVICES, type OptionalDevice } from '../../hw/io.ts';
import { storedFields } from './stored-fields.ts';

const STORAGE_KEY = 'pageframe.settings';
const VERSION = 1;
const DEFAULT_VOLUME = 80;

export interface Settings {
  /** 0 to 100. */
  readonly volume: number;
  readonly muted: boolean;
  readonly unplugged: readonly OptionalDevice[];
  /** As typed. For link play on a site that has no relay of its own. */
  readonly relay?: string;
}

/** What this tab has set but the browser would not store. */
let unstored: Partial<Settings> = {};

/** A missing or damaged value reads as its default. */
export function readSettings(): Settings {
  const { volume, muted, unplugged, relay } = storedFields(STORAGE_KEY);
  return {
    volume: typeof volume === 'number' && volume >= 0 && volume <= 100 ? volume : DEFAULT_VOLUME,
    muted: muted === true,
    unplugged: OPTIONAL_DEVICES.filter((device) => Array.isArray(unplugged) && unplugged.includes(device)),
    ...(typeof relay === 'string' && { relay }),
    ...unstored,
  };
}

export function changeSettings(changes: Partial<Settings>): void {
  unstored = { ...unstored, ...changes };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...storedFields(STORAGE_KEY), version: VERSION, ...unstored }));
    unstored = {};
  } catch {
    // They hold until the tab closes. The drive's notice already says that storage is full or blocked.
  }
}

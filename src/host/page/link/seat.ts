/** What this browser remembers of a seat, so that a reload, or the same link opened later, takes it back. */
import { type Role, tokenIn } from '../../relay/wire.ts';
import { storedFields } from '../stored-fields.ts';
import { randomHex } from './random.ts';

/** A key for each, since two linked tabs write at the same moment. */
const KEY_PREFIX = 'pageframe.seat.';
const VERSION = 1;
const MOST_SEATS = 100;
const TOKEN_BYTES = 16;

const keyOf = (role: Role, code: string): string => `${KEY_PREFIX}${code}.${role}`;

function forgetOldest(): void {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
  if (keys.length <= MOST_SEATS) return;
  keys.sort((a, b) => Number(storedFields(b).usedAt ?? 0) - Number(storedFields(a).usedAt ?? 0));
  for (const key of keys.slice(MOST_SEATS)) localStorage.removeItem(key);
}

export const hasHosted = (code: string): boolean => 'token' in storedFields(keyOf('host', code));

/** When this tab last got up from each seat. */
const leftHere = new Map<string, number>();

/** Whether another tab has got up from the seat since then. A time still to come is from a clock since set back. */
export function wasPlayedElsewhere(role: Role, code: string, since: number): boolean {
  const key = keyOf(role, code);
  const leftAt = Number(storedFields(key).leftAt);
  return leftAt > since && leftAt <= Date.now() && leftAt !== leftHere.get(key);
}

export class Seat {
  readonly role: Role;
  readonly code: string;
  readonly token: string;
  /** The other console has been there, so its absence is no sign of a wrong code. */
  hasMet: boolean;
  /** For a host: the token that has the other seat. */
  guest: string | undefined;
  /** For a guest: the relay's mark for the host that it first met. */
  host: string | undefined;
  private readonly key: string;

  constructor(role: Role, code: string) {
    this.role = role;
    this.code = code;
    this.key = keyOf(role, code);
    const { token, hasMet, guest, host } = storedFields(this.key);
    this.token = tokenIn(token) ?? randomHex(TOKEN_BYTES);
    this.hasMet = hasMet === true;
    this.guest = tokenIn(guest);
    this.host = tokenIn(host);
    this.store();
  }

  change({ hasMet, guest, host }: Pick<Seat, 'hasMet' | 'guest' | 'host'>): void {
    if (hasMet === this.hasMet && guest === this.guest && host === this.host) return;
    Object.assign(this, { hasMet, guest, host });
    this.store();
  }

  leave(): void {
    leftHere.set(this.key, Date.now());
    this.store(leftHere.get(this.key));
  }

  private store(leftAt = storedFields(this.key).leftAt): void {
    const { token, hasMet, guest, host } = this;
    const kept = { version: VERSION, token, hasMet, guest, host, usedAt: Date.now(), leftAt };
    try {
      localStorage.setItem(this.key, JSON.stringify(kept));
      forgetOldest();
    } catch {
      // It holds until the tab closes. The drive's notice already says that storage is full or blocked.
    }
  }
}

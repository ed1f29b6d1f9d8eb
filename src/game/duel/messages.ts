/** What two consoles say to each other in a duel. docs/link.md describes the exchange. */
import { digest, isDigest } from './digest.ts';
import { type Duel, END_REASONS, type EndReason, HOST, isSettled, type Standing } from './duel.ts';

/** Raise it with any change to these messages, or to a game's terms, moves or answers. */
export const DUEL_VERSION = 1;

export interface Hello {
  readonly type: 'hello';
  readonly seat: number;
  readonly token: string;
  readonly partner: string | null;
  /** 0 before the first. */
  readonly round: number;
  readonly moves: number;
  readonly record: string;
}

export type Message =
  | Hello
  | { readonly type: 'round'; readonly round: number; readonly terms: unknown; readonly commitment: string | null }
  /** `at` counts the moves before it. With no answer, a guest's move in a game with a secret asks for one. */
  | {
      readonly type: 'move';
      readonly round: number;
      readonly at: number;
      readonly move: number;
      readonly answer: string;
    }
  | { readonly type: 'open'; readonly round: number; readonly secret: string }
  | { readonly type: 'rematch'; readonly round: number }
  | { readonly type: 'end'; readonly reason: EndReason };

type Check = (value: unknown) => boolean;
const isCount: Check = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const isText: Check = (value) => typeof value === 'string';
const isDigestOrNull: Check = (value) => value === null || isDigest(value);

const FIELDS: Readonly<Record<Message['type'], Readonly<Record<string, Check>>>> = {
  hello: { seat: isCount, token: isDigest, partner: isDigestOrNull, round: isCount, moves: isCount, record: isDigest },
  round: { round: isCount, commitment: isDigestOrNull },
  move: { round: isCount, at: isCount, move: isCount, answer: isText },
  open: { round: isCount, secret: isText },
  rematch: { round: isCount },
  end: { reason: (value) => END_REASONS.some((reason) => reason === value) },
};

export function isMessage(value: unknown): value is Message {
  if (typeof value !== 'object' || value === null) return false;
  const fields = value as Record<string, unknown>;
  const checks = Object.entries(FIELDS).find(([type]) => type === fields.type)?.[1];
  return checks !== undefined && Object.entries(checks).every(([name, check]) => check(fields[name]));
}

/** The hash of the round as it stood after that many moves. */
export function hashOfRecord({ round, terms }: Duel<Standing>, moves: number): string {
  const played = round?.moves.slice(0, moves).map(({ move, answer }) => [move, answer]);
  return digest('record', round && [terms, round.commitment, played]);
}

function hello(duel: Duel<Standing>): Hello {
  const { seat, token, partner, round } = duel;
  const moves = round?.moves.length ?? 0;
  return { type: 'hello', seat, token, partner, round: round?.number ?? 0, moves, record: hashOfRecord(duel, moves) };
}

/** The next thing that the other console lacks, which is then counted as sent. Save the duel first. */
export function nextMessage(duel: Duel<Standing>): Message | null {
  const { seat, terms, round, ending, session } = duel;
  const { theirs } = session;
  const once = (name: string, message: Message): Message | null =>
    !session.said.includes(name) && session.said.push(name) ? message : null;

  if (!session.hasGreeted) {
    session.hasGreeted = true;
    return hello(duel);
  }
  const farewell = (): Message | null =>
    ending?.by === 'us' && !session.isStranger ? once('end', { type: 'end', reason: ending.reason }) : null;
  // Someone who leaves still owes the moves that they made, and the secret of a game that is over.
  if (!theirs || !round || (ending && ending.reason !== 'left')) return farewell();

  const { number, moves, commitment, secret, pending } = round;
  if (seat === HOST && theirs.round < number) {
    session.theirs = { round: number, moves: 0 };
    return { type: 'round', round: number, terms, commitment };
  }
  const isAsker = commitment !== null && seat !== HOST;
  const owed = isAsker || theirs.round > number ? undefined : moves[theirs.moves];
  if (owed) return { type: 'move', round: number, at: theirs.moves++, move: owed.move, answer: owed.answer };

  const at = moves.length;
  const opens = seat === HOST && secret !== null && isSettled(round);
  return (
    (pending === null ? null : once('ask', { type: 'move', round: number, at, move: pending, answer: '' })) ??
    (opens ? once('open', { type: 'open', round: number, secret }) : null) ??
    (round.wantsRematch ? once('rematch', { type: 'rematch', round: number }) : null) ??
    farewell()
  );
}

/** Wins and the best time on each board. */
import type { Pc } from '../../../hw/program/index.ts';
import { isAlteredByLab, type Kit, loadSave, type SaveFormat, writeSave } from '../../kit/index.ts';
import { savedCount, savedRecord } from '../../saved-values.ts';

interface BoardRecord {
  readonly wins: number;
  /** In milliseconds; null where games are not timed. */
  readonly best: number | null;
}

export type Records = Readonly<Record<string, BoardRecord>>;

function readRecord(value: unknown): BoardRecord {
  const { wins, best } = savedRecord(value, 'record');
  return { wins: savedCount(wins, 'count of wins'), best: best === null ? null : savedCount(best, 'best time') };
}

const RECORDS: SaveFormat<Records> = {
  path: 'Records.sav',
  name: 'pageframe-records',
  version: 1,
  read: ({ boards }) =>
    Object.fromEntries(Object.entries(savedRecord(boards, 'list')).map(([board, value]) => [board, readRecord(value)])),
  write: (boards) => ({ boards }),
};

export function loadRecords(pc: Pc, kit: Kit): Records {
  return loadSave(pc, kit, RECORDS) ?? {};
}

export function recordOf(records: Records, board: string): BoardRecord {
  return Object.hasOwn(records, board) ? records[board]! : { wins: 0, best: null };
}

/** Returns whether it is the best time yet. A game that was rewound or altered never is. */
export function recordWin(pc: Pc, kit: Kit, board: string, time: number | null): boolean {
  const records = loadRecords(pc, kit);
  const { wins, best } = recordOf(records, board);
  const isBest = !isAlteredByLab(kit) && time !== null && (best === null || time < best);
  writeSave(pc, kit, RECORDS, { ...records, [board]: { wins: wins + 1, best: isBest ? time : best } });
  return isBest;
}

export function formatSeconds(milliseconds: number): string {
  return `${Math.floor(milliseconds / 1000)}.${Math.floor(milliseconds / 100) % 10} s`;
}

export function formatRecord({ wins, best }: BoardRecord): string {
  if (wins === 0) return 'no wins';
  return `${best === null ? '' : `${formatSeconds(best)}, `}${wins} ${wins === 1 ? 'win' : 'wins'}`;
}

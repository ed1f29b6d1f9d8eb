import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { openDB } from 'idb';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { DriveStore } from '../../src/host/page/drive/store.ts';

const SAVE = '/duo/GAME.SAV';
const bytes = (...values) => Uint8Array.from(values);
const clearStorage = () => void vi.stubGlobal('indexedDB', new IDBFactory());

async function openTab() {
  const troubles = [];
  const store = new DriveStore((trouble) => troubles.push(trouble));
  return { store, troubles, files: await store.mount() };
}

/** Refuses any file of more than two bytes. */
function fillStorage() {
  const { put } = Object.getOwnPropertyDescriptors(IDBObjectStore.prototype);
  return vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (file, key) {
    if (file.bytes.length > 2) throw new DOMException('', 'QuotaExceededError');
    return put.value.call(this, file, key);
  });
}

beforeEach(() => {
  clearStorage();
  let now = Date.now();
  vi.spyOn(Date, 'now').mockImplementation(() => now++);
});
afterEach(() => vi.restoreAllMocks());

describe('the drive in IndexedDB', () => {
  it('opens a store of version 1', async () => {
    const database = await openDB('pageframe', 1, { upgrade: (made) => made.createObjectStore('files') });
    const file = { path: SAVE, bytes: bytes(1, 2), writer: '20260101T120000-abc', revision: 7, usedAt: 1e12 };
    await database.put('files', file, '/duo/game.sav');
    const { store, files, troubles } = await openTab();
    expect(files).toEqual({ [SAVE]: bytes(1, 2) });
    await store.save({ [SAVE]: bytes(3) });
    expect(await database.getAll('files')).toMatchObject([{ path: SAVE, bytes: bytes(3), revision: 1 }]);
    expect(troubles).toEqual([]);
  });

  it('leaves a later release’s store alone, and plays on without it', async () => {
    const { store, troubles } = await openTab();
    const later = await openDB('pageframe', 2);
    expect(await store.save({ [SAVE]: bytes(1) })).toBe(false);
    expect(await later.count('files')).toBe(0);
    expect(troubles).toEqual([{ kind: 'blocked' }]);
  });

  it('stores a burst of saves in one transaction, but never moves a save ahead of what the player put', async () => {
    const { store } = await openTab();
    const transactions = vi.spyOn(IDBDatabase.prototype, 'transaction');
    await Promise.all(Array.from({ length: 50 }, (_, move) => store.save({ [SAVE]: bytes(move) })));
    expect(transactions).toHaveBeenCalledTimes(1);
    expect(await store.list()).toEqual({ [SAVE]: bytes(49) });
    await Promise.all([
      store.save({ [SAVE]: bytes(1) }),
      store.put({ [SAVE]: bytes(2) }),
      store.save({ [SAVE]: bytes(3) }),
    ]);
    expect(await store.list()).toEqual({ [SAVE]: bytes(3) });
  });

  it('ignores case in names, and applies changes in the order they were made', async () => {
    const { store } = await openTab();
    void store.save({ '/a': bytes(1), '/b': bytes(2) });
    await store.save({ '/A': bytes(3), '/B': null });
    expect((await openTab()).files).toEqual({ '/A': bytes(3) });
  });

  it('stores none of a change that does not fit, and keeps it for the tab', async () => {
    const { store, troubles } = await openTab();
    await store.save({ '/old': bytes(1) });
    fillStorage();
    await store.save({ '/old': null, '/new': bytes(1, 2, 3) });
    expect((await openTab()).files).toEqual({ '/old': bytes(1) });
    expect(await store.mount()).toEqual({ '/new': bytes(1, 2, 3) });
    expect(troubles).toEqual([{ kind: 'full' }]);
  });

  it('still stores small saves after a large file failed, and the large one once there is room', async () => {
    const { store } = await openTab();
    const fullness = fillStorage();
    await store.put({ '/large': bytes(1, 2, 3) });
    expect(await store.save({ [SAVE]: bytes(1) })).toBe(true);
    fullness.mockRestore();
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 10_000);
    await store.save({ [SAVE]: bytes(2) });
    expect((await openTab()).files).toEqual({ [SAVE]: bytes(2), '/large': bytes(1, 2, 3) });
  });

  it('keeps each tab’s last save in one copy a tab, in whatever order they write and delete', async () => {
    const writes = fc.array(fc.record({ tab: fc.nat(2), deletes: fc.boolean(), isUsed: fc.boolean() }), {
      maxLength: 30,
      size: 'max',
    });
    await fc.assert(
      fc.asyncProperty(writes, async (steps) => {
        clearStorage();
        const tabs = [await openTab(), await openTab(), await openTab()];
        const last = new Map(steps.map(({ tab, deletes }, at) => [tab, deletes ? null : at]));
        const saves = steps.map(({ tab, deletes, isUsed }, at) => {
          if (isUsed) tabs[tab].store.noteUse();
          return tabs[tab].store.save({ [SAVE]: deletes ? null : bytes(at) });
        });
        await Promise.all(saves);
        const kept = Object.values(await tabs[0].store.list()).map(([at]) => at);
        expect(kept).toEqual(expect.arrayContaining([...last.values()].filter((at) => at !== null)));
        expect(kept.length).toBeLessThanOrEqual(4);
        for (const { troubles } of tabs) expect(troubles.length).toBeLessThanOrEqual(1);
      }),
      { numRuns: 30 },
    );
  });

  it('leaves a file to the tab that was used last, and puts the other’s saves aside without a notice', async () => {
    const [left, played] = [await openTab(), await openTab()];
    await played.store.save({ [SAVE]: bytes(1) });
    for (const tick of [2, 3]) await left.store.save({ [SAVE]: bytes(tick) });
    expect(Object.entries(await left.store.list())).toEqual([
      [expect.stringMatching(/^\/Conflicts\/.+\/duo\/GAME\.SAV$/), bytes(3)],
      [SAVE, bytes(1)],
    ]);
    expect([...left.troubles, ...played.troubles]).toEqual([]);

    left.store.noteUse();
    await left.store.save({ [SAVE]: bytes(4) });
    expect(left.troubles).toEqual([{ kind: 'conflict', path: SAVE }]);
    expect((await openTab()).files).toEqual({ [SAVE]: bytes(4) });
    expect(Object.values(await left.store.list())).toContainEqual(bytes(1));
  });

  it('sees no conflict in a save it had loaded, or in the same bytes, and hides copies from the machine', async () => {
    const [first, second] = [await openTab(), await openTab()];
    await first.store.save({ [SAVE]: bytes(1) });
    await second.store.save({ [SAVE]: bytes(1) });
    await first.store.mount();
    await first.store.save({ [SAVE]: bytes(2) });
    expect([...first.troubles, ...second.troubles]).toEqual([]);
    second.store.noteUse();
    await second.store.save({ [SAVE]: bytes(3) });
    expect(second.troubles).toEqual([{ kind: 'conflict', path: SAVE }]);
    expect(await first.store.mount()).toEqual({ [SAVE]: bytes(3) });
  });
});

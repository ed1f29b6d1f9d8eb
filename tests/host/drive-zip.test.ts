import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { checkChanges } from '../../src/host/page/drive/limits.ts';
import { checkZipSize, packDrive, unpackDrive } from '../../src/host/page/drive/zip.ts';

const ONE = Uint8Array.of(1);
const unpack = (zip) => unpackDrive('drive.zip', zip, ['duo', 'dots']);
const zipOf = (...names) => zipSync(Object.fromEntries(names.map((name) => [name, ONE])));

describe('the drive as a zip', () => {
  it('comes back as it went', () => {
    const paths = fc.stringMatching(/^\/duo\/[a-zé ]{1,8}\.[A-Z]{1,3}$/);
    const drives = fc.dictionary(paths, fc.uint8Array(), { minKeys: 1, noNullPrototype: true });
    fc.assert(
      fc.property(drives, (files) => {
        expect(unpack(packDrive(files))).toEqual(files);
      }),
    );
  });

  it('comes back from a full drive with conflict copies, however long their paths', () => {
    const longest = `/duo/${'x'.repeat(123)}`;
    const paths = [...Array.from({ length: 1023 }, (_, i) => `/duo/${i}`), longest];
    const files = Object.fromEntries([...paths, `/Conflicts/20260101T120000-abc${longest}`].map((path) => [path, ONE]));
    expect(checkChanges(unpack(packDrive(files)), {}, [])).toEqual(files);
  });

  it.each(['Conflicts/../duo/A/../../../B', 'Conflicts/what?/duo/A', `Conflicts/abc/${'x'.repeat(128)}`])(
    'refuses the copy %s',
    (name) => expect(() => unpack(zipOf(name))).toThrow(/cannot be a file’s name/),
  );

  it('is read as the first release exported it', () => {
    const files = unpack(new Uint8Array(readFileSync(new URL('../fixtures/drives/1-drive.zip', import.meta.url))));
    expect(Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString()])).toEqual([
      ['/duo/Duo.ini', '[Game]\nTheme=Mûre\n'],
      ['/duo/Themes/Mûre.ini', '[Colours]\nPanel=#503\n'],
      ['/dots/Empty', ''],
      ['/Conflicts/20260101T120000-abc/duo/Duo.ini', '[Game]\nNoGuess=on\n'],
    ]);
  });

  it('leaves out what Finder and Explorer add, the enclosing folder included', () => {
    const junk = ['__MACOSX/My drive/duo/._A', 'My drive/.DS_Store', 'My drive/duo/Thumbs.db', 'My drive/Desktop.ini'];
    expect(unpack(zipOf('My drive/duo/A', 'My drive\\dots\\B', ...junk))).toEqual({ '/duo/A': ONE, '/dots/B': ONE });
    expect(unpack(zipOf('mine/A'))).toEqual({ '/mine/A': ONE });
  });

  it.each(['../up', 'duo/../../up', 'duo/what?', 'x'.repeat(128)])('refuses the name %s', (name) => {
    expect(() => unpack(zipOf('duo/A', name))).toThrow(/cannot be a file’s name/);
  });

  it('refuses past its limits by what the directory says, before unpacking', () => {
    const zip = Buffer.from(zipSync({ big: [new Uint8Array(20_000), { level: 0 }] }));
    const record = zip.lastIndexOf('PK\x01\x02');
    // Now it claims to be deflated, which it is not, from 17 MiB.
    zip.writeUInt16LE(8, record + 10);
    zip.writeUInt32LE(17 << 20, record + 24);
    expect(() => unpack(zip)).toThrow('big is 17 MiB; a file may be 16 MiB.');
    expect(() => unpack(zipOf(...Array.from({ length: 1025 }, (_, i) => `f${i}`)))).toThrow('the drive holds 1024');
    expect(() => checkZipSize('film.zip', 1 << 30)).toThrow('a zip may be 132 MiB');
    expect(() => unpack(zipOf('.DS_Store'))).toThrow('holds no files');
  });

  it('never passes changed contents as good, whichever byte is damaged', () => {
    const contents = Uint8Array.from({ length: 60 }, (_, i) => i % 23);
    const zip = packDrive({ '/duo/A': contents });
    const outcomes = [...zip.keys()].map((at) => {
      try {
        return String(Object.values(unpack(zip.with(at, zip[at] ^ 4)))) === String(contents) ? 'intact' : 'changed';
      } catch (error) {
        return error.name;
      }
    });
    expect(new Set(outcomes)).toEqual(new Set(['intact', 'Error']));
  });
});

describe('putting files on the drive', () => {
  const large = new Uint8Array(16 << 20);
  const full = { '/a': large, '/b': large, '/c': large, '/d': large };

  it('counts what is there, but not what is replaced', () => {
    expect(() => checkChanges({ '/e': ONE }, full, [])).toThrow('the drive holds 64 MiB');
    expect(checkChanges({ '\\A': ONE }, full, [])).toEqual({ '/A': ONE });
  });

  it('never gives a file a folder’s name', () => {
    expect(() => checkChanges({ '/duo/sound': ONE }, {}, ['/duo/Sound/Bomb'])).toThrow('same name');
    expect(() => checkChanges({ '/note/inner': ONE }, { '/NOTE': ONE }, [])).toThrow('same name');
  });
});

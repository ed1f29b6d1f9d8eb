/** The writable layer as a zip, and back. Each refusal is an Error whose message is for the player. */
import { type UnzipFileInfo, unzipSync, ZipPassThrough, zipSync } from 'fflate';
import { DriveLimit } from '../../../hw/dos/drive.ts';
import type { Files } from '../../../hw/io.ts';
import { originalOf } from './conflicts.ts';
import { checkPath, checkSizes } from './limits.ts';
import { keyOf } from './paths.ts';
import { sizeInWords } from './wording.ts';

/** A full drive that would not compress, as much again of conflict copies, and room for the zip's own records. */
const LARGEST_ZIP = 2 * DriveLimit.TotalBytes + (4 << 20);
/** Folders, and what Finder and Explorer leave in them. */
const NOT_A_FILE = /[/\\]$|(^|[/\\])(__MACOSX[/\\]|\._[^/\\]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/i;
const CENTRAL_RECORD = { Signature: 0x02014b50, Crc: 16 } as const;

export function packDrive(files: Files): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path.slice(1), bytes])));
}

/** Comes before the file is read. */
export function checkZipSize(name: string, size: number): void {
  if (size > LARGEST_ZIP) throw new Error(`${name} is ${sizeInWords(size)}; a zip may be ${sizeInWords(LARGEST_ZIP)}.`);
}

/** fflate neither checks nor reveals checksums, and would pass a damaged or encrypted file as good. */
function recordedChecksums(zip: Uint8Array): Set<number> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const checksums = new Set<number>();
  for (let at = 0; at + CENTRAL_RECORD.Crc + 4 <= zip.length; at++) {
    if (view.getUint32(at, true) === CENTRAL_RECORD.Signature)
      checksums.add(view.getInt32(at + CENTRAL_RECORD.Crc, true));
  }
  return checksums;
}

function checksumOf(bytes: Uint8Array): number {
  const file = new ZipPassThrough('');
  file.ondata = () => {};
  file.push(bytes, true);
  return file.crc | 0;
}

/** Zipping a folder, and not its contents, puts the whole drive one level down. */
function wrapperLength(paths: readonly string[], folders: readonly string[]): number {
  const isKnown = (name = ''): boolean => folders.includes(keyOf(name));
  const top = paths[0]!.split('/')[1]!;
  const isWrapper = !isKnown(top) && paths.every((path) => path.startsWith(`/${top}/`));
  return isWrapper && paths.some((path) => isKnown(path.split('/')[2])) ? top.length + 1 : 0;
}

/** `folders` are those at the top of the drive, in lower case. Sizes and names are checked before anything is unpacked. */
export function unpackDrive(zipName: string, zip: Uint8Array, folders: readonly string[]): Files {
  const unzip = (filter: (entry: UnzipFileInfo) => boolean): Files => {
    try {
      return unzipSync(zip, { filter: (entry) => !NOT_A_FILE.test(entry.name) && filter(entry) });
    } catch {
      throw new Error(`${zipName} is not a zip file, or is damaged or encrypted.`);
    }
  };
  const entries: { name: string; size: number }[] = [];
  unzip(({ name, size, originalSize, compression }) => {
    entries.push({ name, size: compression === 0 ? size : originalSize });
    return false;
  });
  if (entries.length === 0) throw new Error(`${zipName} holds no files.`);
  const isCopy = ({ name }: { name: string }): boolean => originalOf(`/${name}`) !== undefined;
  checkSizes(entries.filter((entry) => !isCopy(entry)));
  checkSizes(entries.filter(isCopy));
  const paths = entries.map(({ name }) => checkPath(name));

  const contents = unzip(() => true);
  const checksums = recordedChecksums(zip);
  const damaged = entries.find(({ name }) => !checksums.has(checksumOf(contents[name]!)));
  if (damaged) throw new Error(`${damaged.name} in ${zipName} is damaged or encrypted.`);
  const skipped = wrapperLength(paths, folders);
  return Object.fromEntries(entries.map(({ name }, at) => [paths[at]!.slice(skipped), contents[name]!]));
}

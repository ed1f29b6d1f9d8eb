/** Text files as people save them, read into lines and written back the way they came. */
import { decodeUtf8, encodeUtf8 } from '../../hw/program/utf8.ts';

export const MAX_TEXT_BYTES = 256 * 1024;
const MAX_LINES = 5000;

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export type TextFile = {
  /** The last is empty if the file ends with a line ending. */
  lines: string[];
  encoding: Encoding;
  byteOrderMark: readonly number[];
  /** The first one in the file. */
  lineEnding: string;
  /** From DOS's end-of-file mark on, or zero padding: not text, but kept. */
  tail: string;
};

const BYTE_ORDER_MARKS = [
  { encoding: 'utf-8', mark: [0xef, 0xbb, 0xbf] },
  { encoding: 'utf-16le', mark: [0xff, 0xfe] },
  { encoding: 'utf-16be', mark: [0xfe, 0xff] },
] as const;
/** CR CR LF is what a CRLF file becomes when it is converted twice. */
const LINE_ENDING = /\r?\r?\n|\r/;
/** Files with no zero byte to give them away: rich text, and PNG, which has a Ctrl-Z in its signature. */
const OTHER_FORMATS = /^(\{\\rtf|‰PNG)/;
const CTRL_Z = '\x1a';
/** Windows-1252 is Latin-1 but for 80h-9Fh. */
const WINDOWS_1252 = Array.from({ length: 256 }, (_, byte) => {
  return '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ'[byte - 0x80] ?? String.fromCharCode(byte);
}).join('');

/** The lines of a file, with ordinary spaces. Throws an error that names the file if it is not text, or too large. */
export function readLines(fileName: string, bytes: Uint8Array): string[] {
  return decodeText(fileName, bytes).lines.map(withPlainSpaces);
}

/** Replaces non-breaking and typographic spaces, which come with text pasted from the web, one for one. */
export function withPlainSpaces(line: string): string {
  return line.replace(/[^\S\t]/g, ' ');
}

/** Like `readLines`, but keeps all that `encodeText` needs to give the same bytes back. */
export function decodeText(fileName: string, bytes: Uint8Array): TextFile {
  if (bytes.length > MAX_TEXT_BYTES) {
    throw new Error(`${fileName} is too large: a text file may have up to ${MAX_TEXT_BYTES / 1024} KiB.`);
  }
  const marked = BYTE_ORDER_MARKS.find(({ mark }) => mark.every((byte, at) => bytes[at] === byte));
  const body = bytes.subarray(marked?.mark.length ?? 0);
  const encoding = marked && marked.encoding !== 'utf-8' ? marked.encoding : guessEncoding(body);
  const whole = decode(body, encoding);
  const text = beforeTail(whole);
  if (text.includes('\0') || OTHER_FORMATS.test(text)) {
    throw new Error(`${fileName} is not plain text. Save it as a text file, in UTF-8 for example.`);
  }
  const lines = text.split(LINE_ENDING);
  if (lines.length > MAX_LINES)
    throw new Error(`${fileName} is too long: a text file may have up to ${MAX_LINES} lines.`);
  return {
    lines,
    encoding,
    byteOrderMark: marked?.mark ?? [],
    lineEnding: LINE_ENDING.exec(text)?.[0] ?? '\r\n',
    tail: whole.slice(text.length),
  };
}

/** A Windows-1252 file that has gained a character from outside that set becomes UTF-8, so that nothing is lost. */
export function encodeText({ lines, encoding, byteOrderMark, lineEnding, tail }: TextFile): Uint8Array {
  return Uint8Array.from([...byteOrderMark, ...encode(lines.join(lineEnding) + tail, encoding)]);
}

function beforeTail(whole: string): string {
  let end = whole.includes(CTRL_Z) ? whole.indexOf(CTRL_Z) : whole.length;
  while (whole[end - 1] === '\0') end--;
  return whole.slice(0, end);
}

function guessEncoding(bytes: Uint8Array): Encoding {
  // Our files are mostly ASCII, which in UTF-16 is a zero beside each letter.
  let littleEndianLead = 0;
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    littleEndianLead += Number(bytes[at + 1] === 0) - Number(bytes[at] === 0);
  }
  if (Math.abs(littleEndianLead) > bytes.length / 8) return littleEndianLead > 0 ? 'utf-16le' : 'utf-16be';
  // Anything but UTF-8 is decoded as Latin-1, and so comes back longer.
  return encodeUtf8(decodeUtf8(bytes)).length === bytes.length ? 'utf-8' : 'windows-1252';
}

function decode(bytes: Uint8Array, encoding: Encoding): string {
  if (encoding === 'utf-8') return decodeUtf8(bytes);
  if (encoding === 'windows-1252') return Array.from(bytes, (byte) => WINDOWS_1252[byte]).join('');
  const units = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const unitAt = (index: number): string => String.fromCharCode(units.getUint16(2 * index, encoding === 'utf-16le'));
  return Array.from({ length: bytes.length >> 1 }, (_, index) => unitAt(index)).join('');
}

function encode(text: string, encoding: Encoding): Iterable<number> {
  if (encoding === 'utf-8') return encodeUtf8(text);
  if (encoding === 'windows-1252') {
    const bytes = Array.from(text, (character) => WINDOWS_1252.indexOf(character));
    return bytes.includes(-1) ? encodeUtf8(text) : bytes;
  }
  const units = new DataView(new ArrayBuffer(2 * text.length));
  for (let at = 0; at < text.length; at++) units.setUint16(2 * at, text.charCodeAt(at), encoding === 'utf-16le');
  return new Uint8Array(units.buffer);
}

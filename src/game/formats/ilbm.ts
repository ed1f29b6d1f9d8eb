/** IFF ILBM, the Amiga's interleaved bit planes, and PBM, Deluxe Paint's PC variant with one byte a pixel. */
import { halfBritePalette, holdAndModify, widenFourBitPalette } from './amiga-colour.ts';
import { packByteRun, unpackByteRun } from './byte-run.ts';
import { packFields, viewOf } from './bytes.ts';
import { longOf, readChunks, requireChunk, writeChunks } from './chunks.ts';
import { FormatError } from './format-error.ts';
import { checkPictureSize } from './limits.ts';
import type { IndexedPicture, Picture } from './picture.ts';
import { cutShort, greyRamp, paletteCovering } from './pixels.ts';
import { readByContent } from './sniff.ts';

const BMHD_BYTES = 20;
const Masking = { None: 0, Plane: 1, Colour: 2 } as const;
const Compression = { None: 0, ByteRun1: 1 } as const;
const Mode = { HalfBrite: 0x80, HoldAndModify: 0x800 } as const;
const PALETTE_IS_8_BIT = 0x80;
/** These change the palette from line to line; without them the colours would be wrong. */
const LINE_PALETTES = ['SHAM', 'CTBL', 'PCHG'] as const;

type Header = {
  width: number;
  height: number;
  planes: number;
  masking: number;
  compression: number;
  flags: number;
  transparent: number;
};
type Parts = { header: Header; body: Uint8Array; cmap: Uint8Array | undefined; camg: number | undefined };

/** Rows of a plane are padded to 16 bits. */
const planeRowBytes = (width: number): number => 2 * Math.ceil(width / 16);

function readParts(bytes: Uint8Array): Parts {
  const chunks = readChunks(bytes, 'big', ['BODY', 'BMHD', 'CMAP', 'CAMG', ...LINE_PALETTES]);
  const bmhd = viewOf(requireChunk(chunks, 'BMHD', BMHD_BYTES).data);
  const body = requireChunk(chunks, 'BODY').data;
  const header = {
    width: bmhd.getUint16(0),
    height: bmhd.getUint16(2),
    planes: bmhd.getUint8(8),
    masking: bmhd.getUint8(9),
    compression: bmhd.getUint8(10),
    flags: bmhd.getUint8(11),
    transparent: bmhd.getUint16(12),
  };
  checkPictureSize(header.width, header.height);
  const linePalette = LINE_PALETTES.find((name) => chunks[name]);
  if (linePalette) {
    throw new FormatError(
      'unsupported-mode',
      `the ${linePalette} mode, with a palette for each line, is not supported`,
    );
  }
  const guns = 3 * Math.min(256, Math.floor((chunks.CMAP?.data.length ?? 0) / 3));
  return { header, body, cmap: guns ? chunks.CMAP?.data.subarray(0, guns) : undefined, camg: longOf(chunks.CAMG) };
}

function unpackBody({ header: { compression }, body }: Parts, length: number): Uint8Array {
  if (compression === Compression.ByteRun1) return unpackByteRun(body, length);
  if (compression !== Compression.None) {
    throw new FormatError('unsupported-compression', `ILBM compression ${compression} is not supported`);
  }
  if (body.length < length) throw cutShort();
  return body;
}

function indexed(
  { width, height, masking, transparent }: Header,
  pixels: Uint8Array,
  cmap: Uint8Array,
): IndexedPicture {
  const palette = paletteCovering(pixels, cmap);
  const hasTransparent = masking === Masking.Colour && 3 * transparent < palette.length;
  return { kind: 'indexed', width, height, pixels, palette, ...(hasTransparent && { transparent }) };
}

export function decodePbm(bytes: Uint8Array): Picture {
  const parts = readParts(bytes);
  const { width, height } = parts.header;
  const rowBytes = width + (width % 2);
  const rows = unpackBody(parts, rowBytes * height);
  const pixels = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) pixels.set(rows.subarray(y * rowBytes, y * rowBytes + width), y * width);
  return indexed(parts.header, pixels, parts.cmap ?? greyRamp(256));
}

/** Gathers `count` planes from `first` on into pixels of one byte for every eight planes, lowest bit first. */
function gatherPlanes(rows: Uint8Array, header: Header, first: number, count: number): Uint8Array {
  const { width, height, planes, masking } = header;
  const rowBytes = planeRowBytes(width);
  const storedPlanes = planes + Number(masking === Masking.Plane);
  const pixelBytes = Math.ceil(count / 8);
  const pixels = new Uint8Array(width * height * pixelBytes);
  for (let y = 0; y < height; y++) {
    for (let plane = 0; plane < count; plane++) {
      const from = (y * storedPlanes + first + plane) * rowBytes;
      const to = y * width * pixelBytes + (plane >> 3);
      const bit = 1 << (plane & 7);
      for (let left = 0; left < width; left += 8) {
        // Most bytes of a sheet of art are 0, or soon become so.
        for (let x = left, bits = rows[from + (left >> 3)]! << 24; bits !== 0 && x < width; x++, bits <<= 1) {
          if (bits < 0) pixels[to + x * pixelBytes]! |= bit;
        }
      }
    }
  }
  return pixels;
}

/** Early programs wrote no CAMG, and then only the size of the palette tells the six-plane modes apart. */
function guessMode({ header, cmap }: Parts): number {
  if (header.planes !== 6 || !cmap || cmap.length > 3 * 32) return 0;
  return cmap.length > 3 * 16 ? Mode.HalfBrite : Mode.HoldAndModify;
}

function colourPlanes(parts: Parts, rows: Uint8Array): Picture {
  const { header, cmap } = parts;
  const { width, height, planes, flags } = header;
  const pixels = gatherPlanes(rows, header, 0, Math.min(planes, 24));
  if (planes > 8) return { kind: 'rgb', width, height, pixels };
  const palette = !cmap ? greyRamp(1 << planes) : flags & PALETTE_IS_8_BIT ? cmap : widenFourBitPalette(cmap);
  const mode = parts.camg ?? guessMode(parts);
  // The top plane may be left out, but with a colour for every index the mode bit is more likely junk.
  const lacksTopPlane = (planes === 5 || planes === 7) && palette.length <= 3 << (planes - 1);
  if (mode & Mode.HoldAndModify && (planes === 6 || planes === 8 || lacksTopPlane)) {
    return { kind: 'rgb', width, height, pixels: holdAndModify(pixels, width, planes > 6 ? 8 : 6, palette) };
  }
  return indexed(header, pixels, mode & Mode.HalfBrite && planes === 6 ? halfBritePalette(palette) : palette);
}

function decodePlanar(bytes: Uint8Array): Picture {
  const parts = readParts(bytes);
  const { width, height, planes, masking } = parts.header;
  if ((planes < 1 || planes > 8) && planes !== 24 && planes !== 32) {
    throw new FormatError('unsupported-mode', `ILBM with ${planes} planes is not supported, only 1 to 8, 24 or 32`);
  }
  const hasMask = masking === Masking.Plane;
  const rows = unpackBody(parts, planeRowBytes(width) * (planes + Number(hasMask)) * height);
  const picture = colourPlanes(parts, rows);
  if (hasMask) picture.alpha = gatherPlanes(rows, parts.header, planes, 1).map((bit) => bit * 255);
  else if (planes === 32) picture.alpha = gatherPlanes(rows, parts.header, 24, 8);
  return picture;
}

/** Throws FormatError. */
export function decodeIlbm(bytes: Uint8Array): Picture {
  return readByContent(bytes, 'picture', { ILBM: decodePlanar });
}

function scatterPlanes({ kind, width, height, pixels, alpha }: Picture, planes: number): Uint8Array {
  const rowBytes = planeRowBytes(width);
  const storedPlanes = planes + (alpha ? 1 : 0);
  const pixelBytes = kind === 'rgb' ? 3 : 1;
  const rows = new Uint8Array(rowBytes * storedPlanes * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let plane = 0; plane < storedPlanes; plane++, to += rowBytes) {
      for (let x = 0, i = y * width; x < width; x++, i++) {
        const bit = plane < planes ? (pixels[i * pixelBytes + (plane >> 3)]! >> (plane & 7)) & 1 : alpha![i]! >> 7;
        rows[to + (x >> 3)]! |= bit << (7 - (x & 7));
      }
    }
  }
  return rows;
}

/** Uses as few planes as the palette needs, or 24. Alpha becomes a mask plane, cut at one half. */
export function encodeIlbm(picture: Picture): Uint8Array {
  const { width, height, alpha } = picture;
  const palette = picture.kind === 'indexed' ? paletteCovering(picture.pixels, picture.palette) : undefined;
  const transparent = picture.kind === 'indexed' ? picture.transparent : undefined;
  const planes = palette ? Math.max(1, 32 - Math.clz32(palette.length / 3 - 1)) : 24;
  const masking = alpha ? Masking.Plane : transparent === undefined ? Masking.None : Masking.Colour;
  const size = [[2, width] as const, [2, height] as const];
  const origin = [4, 0] as const;
  const squarePixels = [2, 0x0101] as const;
  return writeChunks('big', 'ILBM', {
    BMHD: packFields(
      'big',
      ...size,
      origin,
      [1, planes],
      [1, masking],
      [1, Compression.ByteRun1],
      [1, PALETTE_IS_8_BIT],
      [2, transparent ?? 0],
      squarePixels,
      ...size,
    ),
    CMAP: palette,
    // Stated, so that no reader takes six planes for half-brite or hold-and-modify.
    CAMG: packFields('big', [4, 0]),
    BODY: packByteRun(scatterPlanes(picture, planes), planeRowBytes(width)),
  });
}

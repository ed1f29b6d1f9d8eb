/** What sets Duo's themes apart. Lists of colours run from dark to light. */
import { dither, pick, speckle } from './duo-paint.ts';
import { gradient } from './paint.ts';

type Texture = (x: number, y: number, side: number) => number;

export interface Style {
  readonly black: number;
  readonly white: number;
  readonly covered: { readonly face: Texture; readonly light: number; readonly shadow: number; readonly bevel: 1 | 2 };
  readonly open: { readonly face: Texture; readonly line: number };
  readonly pressed: number;
  readonly digits: readonly number[];
  readonly digitShadow?: number;
  readonly metal: readonly number[];
  /** Sets the bomb and the mine off from the bar. */
  readonly iconEdge: number;
  readonly danger: number;
  readonly face: readonly number[];
  /** Four each. */
  readonly players: readonly [readonly number[], readonly number[]];
  /** Under each player's flags. */
  readonly plates: readonly [number, number];
  readonly figures: { readonly lit: number; readonly unlit?: number };
  readonly backdrop: Texture;
  readonly bar: Texture;
}

const STEEL = gradient([0x48589c, 0x8ca0e0], 6);
const NIGHT = gradient([0x0c1028, 0x28305c], 5);
const shareware: Style = {
  black: 0x080810,
  white: 0xffffff,
  covered: {
    face: (x, y, side) => pick(STEEL, 1.1 - (x + y) / (1.7 * side)),
    light: 0xc8d8ff,
    shadow: 0x28305c,
    bevel: 2,
  },
  open: { face: () => 0xd8d8d0, line: 0xa8a8b0 },
  pressed: 0xb8bcc8,
  digits: [0x1830d8, 0x087818, 0xd01818, 0x401888, 0x801808, 0x007878, 0x080810, 0x585868],
  digitShadow: 0xf4f4ec,
  metal: [0x080810, 0x303040, 0x585868, 0xa8a8b0, 0xffffff],
  iconEdge: 0xa8a8b0,
  danger: 0xf02818,
  face: [0xc88800, 0xf8c818, 0xfff070],
  players: [
    [0x701018, 0xb81820, 0xf83830, 0xffa888],
    [0x082880, 0x0850d0, 0x1890ff, 0x98e0ff],
  ],
  plates: [0xffe0b0, 0xe8fcff],
  figures: { lit: 0xff4828, unlit: 0x200808 },
  // Tread plate: ridges that lie one way and the other by turns.
  backdrop(x, y) {
    const isTurned = ((x >> 3) + (y >> 3)) % 2 === 1;
    const [column, row] = [isTurned ? 7 - (x & 7) : x & 7, y & 7];
    const isOnRidge = column > 0 && column < 6;
    return NIGHT[isOnRidge && row === column ? 4 : isOnRidge && row === column + 1 ? 0 : 2]!;
  },
  bar: (x, y) => (y === 0 ? 0xc8d8ff : dither([NIGHT[2]!, NIGHT[4]!, ...STEEL.slice(0, 4)], 1 - y / 39, x, y)),
};

const [BLUE, WHITE, BLACK, ORANGE] = [0x0055aa, 0xffffff, 0x000022, 0xff8800];
const workbench: Style = {
  black: BLACK,
  white: WHITE,
  covered: { face: () => BLUE, light: WHITE, shadow: BLACK, bevel: 1 },
  open: { face: () => WHITE, line: BLUE },
  pressed: ORANGE,
  digits: [BLUE, BLACK, 0xcc5500, BLUE, BLACK, 0xcc5500, BLUE, BLACK],
  metal: [BLACK, BLACK, BLACK, WHITE],
  iconEdge: WHITE,
  danger: ORANGE,
  face: [ORANGE],
  players: [
    [0x884400, 0xcc5500, 0xff9900, 0xffcc88],
    [0x002266, 0x0077cc, 0x44bbff, 0xcceeff],
  ],
  plates: [BLACK, WHITE],
  figures: { lit: ORANGE },
  backdrop: (x, y) => (x % 4 === y % 4 && y % 2 === 0 ? BLACK : BLUE),
  bar: (_, y) => (y === 0 ? WHITE : BLUE),
};

/** Yellow against blue, which differ in brightness too. */
const contrast: Style = {
  black: 0x000000,
  white: 0xffffff,
  covered: { face: () => 0x686868, light: 0xffffff, shadow: 0x282828, bevel: 1 },
  open: { face: () => 0x000000, line: 0x484848 },
  pressed: 0xc0c0c0,
  digits: [0x88d0ff, 0xffffff, 0xffe840, 0x88d0ff, 0xffffff, 0xffe840, 0x88d0ff, 0xffffff],
  metal: [0xffffff, 0xffffff, 0xffffff, 0x000000],
  iconEdge: 0x000000,
  danger: 0xd84000,
  face: [0xffe840],
  players: [
    [0x584000, 0xffc010, 0xffd020, 0xfff4a0],
    [0x003070, 0x0058d0, 0x1878ff, 0x70b8ff],
  ],
  plates: [0x000000, 0xffffff],
  figures: { lit: 0xffffff },
  backdrop: () => 0x000000,
  bar: (_, y) => (y === 0 ? 0xffffff : 0x000000),
};

const GRASS = gradient([0x38801c, 0x78c038], 5);
const WATER = gradient([0x14487c, 0x58a0d0], 5);
const WOOD = gradient([0x54341c, 0x9c6c38], 4);
const garden: Style = {
  ...shareware,
  black: 0x180c04,
  covered: {
    face: (x, y, side) => pick(GRASS, 0.45 - (0.4 * y) / side + 0.7 * speckle(x, (y + x) >> 1)),
    light: 0xa8e060,
    shadow: 0x1c4810,
    bevel: 1,
  },
  open: { face: (x, y) => (speckle(x, y) < 0.1 ? 0xe0c490 : 0xecd4a4), line: 0xc8a870 },
  pressed: 0x9c6c38,
  digitShadow: 0xfcf0d0,
  plates: [0xfff8e0, 0xffffff],
  figures: { lit: 0xc8ff60, unlit: 0x202410 },
  backdrop(x, y) {
    const swell = Math.sin((y / 8 + 0.22 * Math.sin((x / 16 + (y >> 3) / 2) * 2 * Math.PI)) * 2 * Math.PI);
    return dither(WATER, 0.15 + (swell > 0.85 ? 0.5 : 0.12 * swell), x, y);
  },
  bar: (x, y) => (y % 13 === 0 ? 0xc09058 : pick(WOOD, 0.9 - (y % 13) / 20 - 0.4 * speckle((x + 5 * y) >> 3, y))),
};

const VIOLET = gradient([0x24104c, 0x6028b0], 6);
const neon: Style = {
  black: 0x04000c,
  white: 0xffffff,
  covered: { face: (_, y, side) => pick(VIOLET, 1.1 - y / side), light: 0xb868ff, shadow: 0x180830, bevel: 1 },
  open: { face: () => 0x080818, line: 0x182040 },
  pressed: 0xb868ff,
  digits: [0x48d8ff, 0x58ff78, 0xff6088, 0xffe850, 0xff9838, 0xd098ff, 0xffffff, 0xa0a8c0],
  digitShadow: 0x182040,
  metal: [0x909cc8, 0xb8c0e0, 0xd8e0f8, 0xffffff],
  iconEdge: 0x04000c,
  danger: 0xff2050,
  face: [0xffb020, 0xffe850, 0xffffb0],
  players: [
    [0x600848, 0xc01888, 0xff38b0, 0xffb0e8],
    [0x004850, 0x00a0a0, 0x20f0d8, 0xc0fff8],
  ],
  plates: [0x400830, 0x003038],
  figures: { lit: 0x50ffe0, unlit: 0x081c24 },
  backdrop: (x, y) => (x % 16 === 0 && y % 16 === 0 ? 0xb868ff : x % 16 === 0 || y % 16 === 0 ? VIOLET[0]! : 0x04000c),
  bar: (x, y) => (y === 0 ? 0xff60d0 : dither([0x04000c, ...VIOLET], 1 - y / 39, x, y)),
};

export const STYLES = { Shareware: shareware, Workbench: workbench, Contrast: contrast, Garden: garden, Neon: neon };

/** Where things are: the field in its world, and the parts of the bar on the screen. */
import { type Box, box, SCROLL_BAR, SCROLL_VIEW } from '../../kit/index.ts';
import type { FieldSize } from '../../mines/field.ts';
import type { Player } from '../../player.ts';
import type { Grid } from '../minefield/grid.ts';
import { TILE_SIZES, type TileSize } from './sheet.ts';
import type { Table } from './state.ts';

export const RIM = 4;
const SCROLLING_TILE = 12;
/** Round a field that scrolls, so that its outer squares are clear of the edges that scroll it. */
const MARGIN = 12;
const CARD = { width: 48, height: 152 } as const;

export interface Layout {
  readonly grid: Grid & { readonly tile: TileSize };
  readonly world: Box;
  readonly scrolls: boolean;
}

export function layoutOf({ width: columns, height: rows }: FieldSize): Layout {
  const fits = (pixels: number, room: number): boolean => pixels + 2 * RIM <= room;
  const tile =
    TILE_SIZES.find((size) => fits(columns * size, SCROLL_VIEW.width) && fits(rows * size, SCROLL_VIEW.height)) ??
    SCROLLING_TILE;
  const extent = (pixels: number, room: number): number => (fits(pixels, room) ? room : pixels + 2 * MARGIN);
  const world = box(0, 0, extent(columns * tile, SCROLL_VIEW.width), extent(rows * tile, SCROLL_VIEW.height));
  const left = (world.width - columns * tile) >> 1;
  // Tiles of whole bytes are stored for one alignment only.
  const x = tile % 4 === 0 ? left & ~3 : left;
  return {
    grid: { x, y: (world.height - rows * tile) >> 1, columns, rows, tile },
    world,
    scrolls: world.width > SCROLL_VIEW.width || world.height > SCROLL_VIEW.height,
  };
}

/** The players' cards stand beside a field of Flags that leaves room for them. */
export function cardsOf({ mode, game }: Table): Box[] {
  const { grid, scrolls } = layoutOf(game.field);
  const gap = (grid.x - RIM - CARD.width) >> 1;
  if (mode !== 'Flags' || scrolls || gap < 2) return [];
  return [gap, SCROLL_VIEW.width - gap - CARD.width].map((x) =>
    box(x, (SCROLL_VIEW.height - CARD.height) >> 1, CARD.width, CARD.height),
  );
}

export const MAP = box(281, SCROLL_BAR.y + 2, 37, 37);
const ROW = { y: SCROLL_BAR.y + 14, height: 24 } as const;
const LINK_WIDTH = 46;

export interface Button {
  readonly id: 'again' | 'menu' | 'hint' | 'odds' | `bomb-${Player}`;
  readonly box: Box;
}

interface BarLayout {
  /** In a link game: this console's flag, and the state of the link. */
  readonly link: Box | null;
  readonly message: Box;
  /** The counter and the clock, or the two scores. */
  readonly displays: readonly [Box, Box];
  readonly buttons: readonly Button[];
}

export function barOf({ mode, game, seat }: Table): BarLayout {
  const width = layoutOf(game.field).scrolls ? MAP.x : SCROLL_BAR.width;
  const at = (x: number, across: number): Box => box(x, ROW.y, across, ROW.height);
  const middle = width >> 1;
  const buttons: Button[] = [
    { id: 'again', box: at(middle - 33, 24) },
    { id: 'menu', box: at(middle - 7, 40) },
  ];
  if (mode === 'Flags') buttons.push({ id: 'bomb-0', box: at(73, 26) }, { id: 'bomb-1', box: at(width - 99, 26) });
  else buttons.push({ id: 'hint', box: at(73, 32) }, { id: 'odds', box: at(width - 105, 32) });
  const taken = seat === null ? 0 : LINK_WIDTH + 2;
  const link = seat === null ? null : box(3, SCROLL_BAR.y + 2, LINK_WIDTH, 11);
  return {
    link,
    message: box(3 + taken, SCROLL_BAR.y + 2, width - 6 - taken, 11),
    displays: [at(3, 68), at(width - 71, 68)],
    buttons,
  };
}

/** The part of the map that stands for the world. */
export function mapBoxOf({ world }: Layout): Box {
  const scale = (MAP.width - 4) / Math.max(world.width, world.height);
  const [width, height] = [Math.round(world.width * scale), Math.round(world.height * scale)];
  return box(MAP.x + ((MAP.width - width) >> 1), MAP.y + ((MAP.height - height) >> 1), width, height);
}

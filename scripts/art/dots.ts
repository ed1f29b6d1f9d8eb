/** The calculator's case and keys, and the two pictures that its LCD shows. */
import { Colour, LCD_BOX, LCD_PICTURES, PRESSED_KEYS_BELOW, SOFT_KEYS } from '../../src/game/carts/dots/sheet.ts';
import { box, inset } from '../../src/game/kit/box.ts';
import { SCREEN } from '../../src/game/kit/video/mode-x.ts';
import { Canvas } from './canvas.ts';
import { blend, fillRounded, Inkwell, namedColours } from './paint.ts';

const NAMED_COLOURS: Record<keyof typeof Colour, number> = {
  Clear: 0xb4c49c,
  ClearGap: 0xacbc94,
  Shadow: 0x94a480,
  Grey: 0x708464,
  GreyGap: 0x7c9070,
  Dark: 0x182420,
  DarkGap: 0x303e34,
  KeyLabel: 0xf4f4f0,
  KeyLabelShadow: 0x20242c,
};

const BRAND = `
  ###...##...###.####.####.###...##..#...#.####
  #..#.#..#.#....#....#....#..#.#..#.##.##.#...
  ###..####.#.##.###..###..###..####.#.#.#.###.
  #....#..#.#..#.#....#....#.#..#..#.#...#.#...
  #....#..#..###.####.#....#..#.#..#.#...#.####`;
const MODEL = `
  ###..####......##...##.
  #..#.#........#....#..#
  ###..###..###.###..#..#
  #....#........#..#.#..#
  #....#.........##...##.`;

/** By soft key. The last two have the colours of a calculator's function keys. */
const CAP_COLOURS = [0x606878, 0x606878, 0x3c8858, 0x3c8858, 0x606878, 0x3c70b4, 0xb0602c];

function buildCase(): Uint8Array {
  const canvas = new Canvas(SCREEN.width, SCREEN.height + PRESSED_KEYS_BELOW);
  const inks = new Inkwell(namedColours(Colour, NAMED_COLOURS));
  const plastic = (y: number): number => inks.of(blend(0x38404e, 0x242a36, Math.min(8, y >> 5) / 8));
  canvas.shade((x, y) => {
    const edge = Math.min(x, SCREEN.width - 1 - x);
    if (edge > 2) return plastic(y);
    return inks.of([0x10141c, 0x1c222c, x === edge ? 0x505a6c : 0x20262e][edge]!);
  });

  const well = box(7, 1, 306, 214);
  fillRounded(canvas, { ...well, y: well.y + 1 }, 7, () => inks.of(0x586274));
  fillRounded(canvas, well, 7, () => inks.of(0x101218));
  const glass = inset(LCD_BOX, -4, -3);
  fillRounded(canvas, glass, 3, (x, y) => (x < 2 || y < 2 ? Colour.Shadow : Colour.ClearGap));
  canvas.stamp(BRAND, glass.x + 4, 5, { '#': inks.of(0xc8ccd4) });
  canvas.stamp(MODEL, glass.x + glass.width - 27, 5, { '#': inks.of(0xe8b040) });

  SOFT_KEYS.forEach(({ cap }, at) => {
    const tone = (light: number): number => inks.of(blend(CAP_COLOURS[at]!, light > 0 ? 0xffffff : 0, Math.abs(light)));
    for (const isPressed of [false, true]) {
      const hole = { ...cap, y: cap.y + (isPressed ? PRESSED_KEYS_BELOW : 0) };
      canvas.fill(hole.x, hole.y, hole.width, hole.height, plastic(cap.y + cap.height));
      fillRounded(canvas, hole, 5, () => inks.of(0x0c0e14));
      fillRounded(canvas, box(hole.x + 1, hole.y + 3, hole.width - 2, hole.height - 4), 4, () => tone(-0.5));
      const top = box(hole.x + 1, hole.y + (isPressed ? 3 : 1), hole.width - 2, hole.height - 5);
      fillRounded(canvas, top, 4, (_, y) => tone((y === 0 ? 0.35 : y < 6 ? 0.08 : 0) - (isPressed ? 0.2 : 0)));
    }
  });
  return canvas.toIlbm(inks.colours);
}

const LOGO = `
  ######.....#####...#########..#######
  #######...#######..#########.########
  ##...###.###...###....###....###.....
  ##....##.##.....##....###....##......
  ##....##.##.....##....###....###.....
  ##.##.##.##.###.##....###....#######.
  ##.##.##.##.###.##....###.....#######
  ##....##.##.###.##....###.........###
  ##....##.##.....##....###..........##
  ##...###.###...###....###.........###
  #######...#######.....###....########
  ######.....#####......###....#######.
  .....................................`;

const CUP = `
  ....#################....
  .....#............+#.....
  ######............+######
  #....#............+#....#
  #....#............+#....#
  #....#............+#....#
  .#...#............+#...#.
  .#...#............+#...#.
  ..#..#............+#..#..
  ...###...........++###...
  .....#...........++#.....
  ......#.........++#......
  .......#......+++#.......
  ........##.++++##........
  ..........#####..........
  ...........#+#...........
  ...........#+#...........
  ..........#.++#..........
  ...........#+#...........
  .........##.++##.........
  .......###########.......
  ......#.........++#......
  ......#.........++#......
  .....###############.....
  .....###############.....`;

function buildLcdPictures(): Uint8Array {
  const { logo, cup } = LCD_PICTURES;
  const canvas = new Canvas(logo.width, cup.y + cup.height);
  canvas.stamp(LOGO, logo.x, logo.y + 1, { '#': 1 });
  canvas.stamp(LOGO, logo.x, logo.y, { '#': 2 });
  canvas.stamp(CUP, cup.x, cup.y, { '+': 1, '#': 2 });
  return canvas.toIlbm([NAMED_COLOURS.Clear, NAMED_COLOURS.Grey, NAMED_COLOURS.Dark]);
}

export function buildDotsArt(): Record<string, Uint8Array> {
  return { 'dots/Case.iff': buildCase(), 'dots/Lcd.iff': buildLcdPictures() };
}

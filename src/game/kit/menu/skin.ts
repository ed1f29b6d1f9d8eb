import type { Box } from '../box.ts';
import type { Font } from '../video/font.ts';
import type { Pen } from '../video/pen.ts';
import type { Sprite } from '../video/sprite.ts';

/** How a cartridge's menus look and sound. It is made when needed, and never kept in the state. */
export interface MenuSkin {
  /** The most that a page may fill. A short one is centred in it. */
  readonly area: Box;
  readonly itemFont: Font;
  readonly textFont: Font;
  readonly colours: {
    readonly paper: number;
    readonly ink: number;
    /** For values and arrows. */
    readonly accent: number;
    readonly selectedPaper: number;
    readonly selectedInk: number;
  };
  /** Among the app's own, as `playSound` takes them. */
  readonly sounds?: { readonly move?: string; readonly choose?: string };
  /** Draws what surrounds `content`. */
  drawFrame(pen: Pen, content: Box, title: string): void;
  /** The picture for a script's `icon NAME`. */
  icon?(name: string): Sprite | undefined;
}

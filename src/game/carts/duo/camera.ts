/** Moving over a field that is larger than the screen. */
import { MouseButton } from '../../../hw/program/index.ts';
import {
  type Box,
  clamp,
  contains,
  deviceOf,
  type GameEvent,
  inset,
  type Kit,
  type Point,
  pointerOf,
  prefersReducedMotion,
  SCROLL_VIEW,
  timeOf,
  usesTouch,
} from '../../kit/index.ts';
import { squareAt, squareBox } from '../minefield/grid.ts';
import { layoutOf, MAP, mapBoxOf } from './layout.ts';
import type { Duo, Match, Table } from './state.ts';

/** How much of the field is kept in view round the cursor. */
const LOOK_AHEAD = 26;
// In pixels, and pixels a frame.
const FASTEST_GLIDE = 20;
const EDGE_WIDTH = 5;
const EDGE_SPEED = 3;
const DRAG_SLACK = 3;
// In milliseconds. The pointer crosses the lower edge on its way to the bar.
const EDGE_DELAY = 200;
const SAVE_DELAY = 250;

export function withinWorld({ game }: Match, { x, y }: Point): Point {
  const { world } = layoutOf(game.field);
  return { x: clamp(x, 0, world.width - SCROLL_VIEW.width), y: clamp(y, 0, world.height - SCROLL_VIEW.height) };
}

export const centredOn = ({ x, y, width, height }: Box): Point => ({
  x: x + ((width - SCROLL_VIEW.width) >> 1),
  y: y + ((height - SCROLL_VIEW.height) >> 1),
});

/** The square under a point of the screen. */
export function squareUnder({ game, camera }: Table, { x, y }: Point): number | null {
  return contains(SCROLL_VIEW, x, y) ? squareAt(layoutOf(game.field).grid, x + camera.x, y + camera.y) : null;
}

/** The camera follows. */
export function moveCursor(kit: Kit, table: Table, square: number): void {
  const { x, y, width, height } = inset(squareBox(layoutOf(table.game.field).grid, square), -LOOK_AHEAD);
  table.cursor = square;
  table.goal = withinWorld(table, {
    x: clamp(table.goal.x, x + width - SCROLL_VIEW.width, x),
    y: clamp(table.goal.y, y + height - SCROLL_VIEW.height, y),
  });
  table.saveAt = timeOf(kit) + SAVE_DELAY;
}

/** The cursor is pushed along, so that a key never digs out of sight. */
function moveCamera(kit: Kit, table: Table, to: Point): void {
  const camera = withinWorld(table, to);
  if (camera.x === table.camera.x && camera.y === table.camera.y) return;
  const { x, y, columns, tile } = layoutOf(table.game.field).grid;
  const inView = (at: number, from: number, size: number): number =>
    clamp(at, Math.ceil(from / tile), Math.floor((from + size) / tile) - 1);
  const row = inView(Math.floor(table.cursor / columns), camera.y - y, SCROLL_VIEW.height);
  const cursor = row * columns + inView(table.cursor % columns, camera.x - x, SCROLL_VIEW.width);
  if (cursor !== table.cursor && table.bomb === 'aimed') table.bomb = 'armed';
  Object.assign(table, { cursor, camera, goal: { ...camera }, saveAt: timeOf(kit) + SAVE_DELAY });
}

function followMap(kit: Kit, table: Table, { x, y }: Point): void {
  const layout = layoutOf(table.game.field);
  const map = mapBoxOf(layout);
  const scale = layout.world.width / map.width;
  const point = { x: Math.round((x + 0.5 - map.x) * scale), y: Math.round((y + 0.5 - map.y) * scale) };
  moveCamera(kit, table, centredOn({ ...point, width: 0, height: 0 }));
}

/** Follows the map and middle-button drags. Returns true while the pointer is taken up with one, and must not click. */
export function followDrag(state: Duo, table: Table, event: GameEvent): boolean {
  const { kit } = state;
  if (event.type === 'cancel') state.drag = null;
  if (event.type !== 'pointer') return false;
  const { x, y, buttons, pressed } = event;
  if (pressed !== 0 && pressed === buttons) {
    // What is pressed must stay under the pointer.
    table.goal = { ...table.camera };
    const isOnMap = layoutOf(table.game.field).scrolls && contains(MAP, x, y);
    const kind = isOnMap ? 'map' : buttons === MouseButton.Middle ? 'field' : null;
    state.drag = kind && { kind, from: { x, y }, camera: { ...table.camera }, hasMoved: isOnMap || usesTouch(kit) };
  }
  const { drag } = state;
  if (!drag) return false;
  const [across, down] = [drag.from.x - x, drag.from.y - y];
  drag.hasMoved ||= Math.max(Math.abs(across), Math.abs(down)) > DRAG_SLACK;
  if (drag.kind === 'map') followMap(kit, table, event);
  else if (drag.hasMoved) moveCamera(kit, table, { x: drag.camera.x + across, y: drag.camera.y + down });
  if (buttons === 0) state.drag = null;
  return drag.hasMoved;
}

function followEdge(state: Duo, table: Table): void {
  const { kit } = state;
  const mouse = pointerOf(kit);
  const push = (at: number, size: number): number => (at < EDGE_WIDTH ? -1 : at >= size - EDGE_WIDTH ? 1 : 0);
  const [across, down] = [push(mouse.x, SCROLL_VIEW.width), push(mouse.y, SCROLL_VIEW.height)];
  const isHovering =
    deviceOf(kit) === 'pointer' && !usesTouch(kit) && mouse.buttons === 0 && mouse.y < SCROLL_VIEW.height;
  state.edgeSince = isHovering && (across !== 0 || down !== 0) ? (state.edgeSince ?? timeOf(kit)) : null;
  if (state.edgeSince === null || timeOf(kit) - state.edgeSince < EDGE_DELAY) return;
  moveCamera(kit, table, { x: table.camera.x + across * EDGE_SPEED, y: table.camera.y + down * EDGE_SPEED });
}

/** The square that was safe may be far from the blast. The view goes there once, when the blast has been seen. */
function goToVerdict({ kit }: Duo, table: Table): void {
  const { advice } = table.aid;
  if (!advice || !table.show || table.show.isRunning || table.hasGoneToVerdict) return;
  table.hasGoneToVerdict = true;
  moveCursor(kit, table, advice.square);
  kit.needsFlip = true;
}

/** A pass that moves the camera ends in a flip, so each call that moves it is one frame. */
export function updateCamera(state: Duo, table: Table): void {
  goToVerdict(state, table);
  followEdge(state, table);
  const { camera, goal } = table;
  const [across, down] = [goal.x - camera.x, goal.y - camera.y];
  const step = (way: number): number => Math.sign(way) * Math.min(FASTEST_GLIDE, Math.ceil(Math.abs(way) / 5));
  const jumps =
    prefersReducedMotion(state.kit) || Math.abs(across) > SCROLL_VIEW.width || Math.abs(down) > SCROLL_VIEW.height;
  table.camera = jumps ? { ...goal } : { x: camera.x + step(across), y: camera.y + step(down) };
}

/** The Lessons cartridge. It has a main loop of its own, since each lesson takes the hardware over. */
import type { Cartridge, Pc } from '../../../hw/program/pc.ts';
import { Service } from '../../../hw/program/services.ts';
import type { GameEvent } from '../../kit/input/events.ts';
import { takeInput } from '../../kit/input/input.ts';
import { pressedTarget } from '../../kit/input/press.ts';
import { KIT_ROUTINES, newKit, prefersReducedMotion, startKit } from '../../kit/kit.ts';
import { readPreferences, sendText, takeConsoleEvents } from '../../kit/services.ts';
import { handle, openIndex } from './shell/controls.ts';
import { drawChanges, placeOf, readDisplay } from './shell/display.ts';
import { paint } from './shell/paint.ts';
import { movePointer } from './shell/pointer.ts';
import { LESSON_ROUTINES, restartLesson, runFrame } from './shell/running.ts';
import { type LessonsState, newState } from './shell/state.ts';
import { sceneOf, type View, viewOf } from './shell/view.ts';

function takeEvents(pc: Pc, state: LessonsState): GameEvent[] {
  const { kit } = state;
  const wasStill = prefersReducedMotion(kit);
  kit.preferences = readPreferences(pc);
  if (prefersReducedMotion(kit) && !wasStill) Object.assign(state, { isPaused: true, view: null });

  const fromConsole = takeConsoleEvents(pc, kit.eventBuffer);
  const hasNewFiles = fromConsole.some((event) => event.type === 'file-changed' && /^\/lessons\//i.test(event.path));
  if (hasNewFiles && state.screen === 'lesson') {
    restartLesson(pc, state);
    state.view = null;
  }
  // Mouse reports come by another road, so a cancel must spoil every release that came with it.
  const cancels = fromConsole.filter((event) => event.type === 'cancel');
  return [
    ...takeInput(pc, kit.input, kit.timer.now).flatMap((event) => [...cancels, event]),
    ...fromConsole.filter((event) => event.type !== 'file-changed'),
  ];
}

function currentView(pc: Pc, state: LessonsState): View {
  if (state.view) return state.view;
  const view = (state.view = viewOf(state, readDisplay(pc).rows));
  if (!view.buttons.some(({ id }) => id === state.focus)) state.focus = view.buttons[0]!.id;
  const scene = JSON.stringify(sceneOf(view, state.focus));
  if (scene !== state.kit.described) sendText(pc, Service.Describe, scene);
  state.kit.described = scene;
  const look = JSON.stringify([scene, view.note, pressedTarget(state.press)]);
  if (look !== state.lastLook) state.look++;
  state.lastLook = look;
  return view;
}

/** Draws on the page that the lesson has chosen to show, and remembers each page by where it is. */
function drawShell(pc: Pc, state: LessonsState): void {
  const view = currentView(pc, state);
  const display = readDisplay(pc);
  const place = placeOf(display, 0, view.area.y);
  const old = state.drawn[place];
  if (old?.look !== state.look) {
    const sheet = paint(state, view);
    drawChanges(pc, display, place, sheet, old?.pixels);
    state.drawn[place] = { look: state.look, pixels: sheet.pixels };
  }
  // A new mode has a different number of rows on the same glass, and the mouse says nothing until it moves.
  const { mouse } = state.kit.input;
  mouse.y = Math.round((mouse.y * display.rows) / state.rows);
  state.rows = display.rows;
  state.covered = movePointer(pc, display, state.covered, state.kit);
}

export const lessons: Cartridge<LessonsState> = {
  name: 'lessons',
  routines: { ...KIT_ROUTINES, ...LESSON_ROUTINES },
  initialState: () => newState(newKit()),
  setup(pc, state) {
    startKit(pc, state.kit);
    openIndex(pc, state);
  },
  pass(pc, state) {
    for (const event of takeEvents(pc, state)) {
      handle(pc, state, currentView(pc, state).buttons, event);
      state.view = null;
    }
    if (state.running) runFrame(pc, state, state.running.own);
    drawShell(pc, state);
    if (!state.running) pc.halt();
  },
};

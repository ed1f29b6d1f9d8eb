/** Asks the solver one question at a time, the most pressing first, and acts on its answers. */
import type { Pc } from '../../../hw/program/index.ts';
import { announce, cancelTask, notify, openMenu, startTask, takeTaskAnswer, timeOf } from '../../kit/index.ts';
import { soloQuestion } from '../../mines/solo-question.ts';
import type { Guess } from '../../mines/solver/auto-play.ts';
import type { Tasks } from '../../tasks.ts';
import { freshRandom } from '../common/fresh-random.ts';
import type { Aided } from './aid-state.ts';
import { firstAdvice, guessAdvice, markWarning, safeAdvice, verdictAdvice, type Worded } from './aid-words.ts';
import { GUESS_TIME, hasPlan, prunePlan } from './auto-play.ts';
import { layMines } from './journal.ts';

/** In milliseconds. */
const NOTICEABLE_WAIT = 200;

interface Job<Name extends keyof Tasks> {
  readonly name: Name;
  /** For the notice of a failure. */
  readonly what: string;
  isWanted(aided: Aided): boolean;
  question(aided: Aided): Parameters<Tasks[Name]>[0];
  use(pc: Pc, aided: Aided, answer: ReturnType<Tasks[Name]>): void;
  giveUp(aided: Aided): void;
}

/** Returns false if the job is not wanted. */
type Runner = (pc: Pc, aided: Aided) => boolean;

function runnerOf<Name extends keyof Tasks>(job: Job<Name>): Runner {
  return (pc, aided) => {
    const { kit, aid } = aided;
    if (!job.isWanted(aided)) return false;
    if (aid.thinking.task !== job.name) {
      startTask(pc, aid.thinking, job.name, job.question(aided));
      aid.askedAt = timeOf(kit);
    }
    const answer = takeTaskAnswer(pc, aid.thinking, job.name);
    const isSlow = !answer && timeOf(kit) - aid.askedAt > NOTICEABLE_WAIT;
    if (isSlow && !aid.isSlow && aid.held.length > 0) announce(pc, 'Laying a field that needs no guess.');
    if (answer || isSlow !== aid.isSlow) aided.redraw();
    aid.isSlow = isSlow;
    if (answer && 'error' in answer) {
      notify(pc, kit, `${job.what} failed. ${answer.error}`);
      job.giveUp(aided);
    } else if (answer) job.use(pc, aided, answer.result);
    return true;
  };
}

function countAsAssisted(aided: Aided): void {
  if (aided.aid.terms.assisted) return;
  aided.aid.terms.assisted = true;
  aided.save();
}

function advise(pc: Pc, { game, aid }: Aided, { speech, ...advice }: Worded, before = ''): void {
  const warning = markWarning(game, advice);
  aid.advice = advice;
  aid.isAdviceAside = false;
  announce(pc, `${before}${speech}${warning ? ` ${warning}` : ''}`);
}

/** The solver does not know that the deal spares the first square. */
const hasSafeStart = ({ game, aid }: Aided): boolean =>
  game.status === 'ready' && (!game.rules1991 || aid.terms.noGuess);

function wordGuess(aided: Aided, guess: Guess): Worded {
  return hasSafeStart(aided) ? firstAdvice(aided.game, guess.square) : guessAdvice(aided.game, guess);
}

/** The moves stay held, so closing the page tries again. */
function offerChoices({ kit, aid }: Aided): void {
  aid.auto = null;
  // The scene holds still behind a menu, and would go on showing the wait.
  kit.needsRedraw = true;
  openMenu(kit, 'no-layout');
}

export function playHeldMoves(aided: Aided): void {
  const { aid } = aided;
  for (const move of aid.held.splice(0)) aided.play(move);
  if (aid.auto) prunePlan(aided, aid.auto);
}

const RUNNERS: readonly Runner[] = [
  runnerOf({
    name: 'mines-layout',
    what: 'Laying the field',
    isWanted: ({ aid }) => aid.held.length > 0,
    question: ({ kit, game, aid }) => ({ ...soloQuestion(game), random: freshRandom(kit), first: aid.held[0]!.square }),
    use(pc, aided, layout) {
      if (layout === null) {
        announce(pc, 'No field that needs no guess was found.');
        return offerChoices(aided);
      }
      layMines(aided.game, layout);
      playHeldMoves(aided);
    },
    giveUp: offerChoices,
  }),
  runnerOf({
    name: 'mines-verdict',
    what: 'Judging the last move',
    isWanted: ({ aid }) => aid.loss !== null,
    question: ({ game, aid }) => ({ ...soloQuestion(game, aid.loss!.opened), exploded: aid.loss!.mines }),
    use(pc, aided, verdict) {
      aided.aid.loss = null;
      // An announcement takes the place of the one before.
      advise(pc, aided, verdictAdvice(aided.game, verdict), 'A mine exploded. You lost. ');
    },
    giveUp: ({ aid }) => void (aid.loss = null),
  }),
  runnerOf({
    name: 'mines-hint',
    what: 'The hint',
    isWanted: ({ aid }) => aid.wantsHint,
    question: ({ game }) => soloQuestion(game),
    use(pc, aided, hint) {
      aided.aid.wantsHint = false;
      if (hint.kind === 'none') return notify(pc, aided.kit, 'No hint was found.');
      countAsAssisted(aided);
      aided.moveCursor(hint.square);
      advise(pc, aided, hint.kind === 'safe' ? safeAdvice(aided.game, hint) : wordGuess(aided, hint));
    },
    giveUp: ({ aid }) => void (aid.wantsHint = false),
  }),
  runnerOf({
    name: 'mines-moves',
    what: 'Auto-play',
    isWanted: ({ aid }) => aid.auto !== null && !hasPlan(aid.auto),
    question: ({ game }) => soloQuestion(game),
    use(pc, aided, moves) {
      const { kit, aid } = aided;
      if (moves.kind === 'none') {
        aid.auto = null;
        return notify(pc, kit, 'Auto-play found no move.');
      }
      const auto = aid.auto!;
      countAsAssisted(aided);
      auto.safe = moves.kind === 'safe' ? moves.safe : [moves.square];
      auto.mines = moves.kind === 'safe' ? moves.mines : [];
      prunePlan(aided, auto);
      if (moves.kind === 'safe') return;
      auto.nextAt = timeOf(kit) + GUESS_TIME;
      aided.moveCursor(moves.square);
      advise(pc, aided, wordGuess(aided, moves));
    },
    giveUp: ({ aid }) => void (aid.auto = null),
  }),
  runnerOf({
    name: 'mines-odds',
    what: 'Counting the odds',
    isWanted: ({ aid }) => aid.wantsOdds && aid.areOddsStale,
    question: ({ game }) => soloQuestion(game),
    use(_, aided, odds) {
      const { game, aid } = aided;
      countAsAssisted(aided);
      aid.odds = hasSafeStart(aided) ? { exact: true, chances: Array.from(game.seen, () => 0) } : odds;
      aid.areOddsStale = false;
    },
    giveUp: ({ aid }) => void (aid.wantsOdds = false),
  }),
];

export function consultSolver(pc: Pc, aided: Aided): void {
  if (RUNNERS.some((run) => run(pc, aided))) return;
  cancelTask(pc, aided.aid.thinking);
  aided.aid.isSlow = false;
}

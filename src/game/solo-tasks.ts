/** The Minesweeper solver as background tasks. Even on 99x99, every question and answer fits one call of INT 68h. */
import { makeField } from './mines/field.ts';
import { packSquares } from './mines/saved.ts';
import { Sight, type View } from './mines/sight.ts';
import { analyse } from './mines/solver/analyse.ts';
import { type Moves, nextMoves } from './mines/solver/auto-play.ts';
import { type Hint, hint, judgeLoss, type Verdict } from './mines/solver/hint.ts';
import { dealNoGuess } from './mines/solver/no-guess.ts';
import { type Odds, perMille, type SoloQuestion, sightsOf } from './mines/solo-question.ts';
import type { Random } from './random.ts';

function viewOf(question: SoloQuestion): View {
  const { width, mines } = question;
  const seen = sightsOf(question);
  const holes = seen.map((sight) => Number(sight === Sight.Hole));
  return { field: makeField({ width, height: seen.length / width, mines }, holes), seen };
}

function odds(question: SoloQuestion): Odds {
  const analysis = analyse(viewOf(question));
  if (analysis.kind === 'impossible') throw new Error('No layout fits the numbers.');
  return { exact: analysis.kind === 'exact', chances: analysis.probabilities.map((chance) => perMille(chance ?? 0)) };
}

/** In the digits of a save, or null if none was found. */
function layout(question: SoloQuestion & { random: Random; first: number }): string | null {
  const dealt = dealNoGuess(viewOf(question).field, question.random, question.first);
  return dealt && packSquares(dealt);
}

export const SOLO_TASKS = {
  'mines-hint': (question: SoloQuestion): Hint => hint(viewOf(question)),
  'mines-odds': odds,
  'mines-moves': (question: SoloQuestion): Moves => nextMoves(viewOf(question)),
  'mines-verdict': (question: SoloQuestion & { exploded: number[] }): Verdict =>
    judgeLoss(viewOf(question), question.exploded),
  'mines-layout': layout,
};

/** Advice before a move, and the verdict on one that lost. */
import type { View } from '../sight.ts';
import { analyse, ANALYSIS_NODES } from './analyse.ts';
import { nextMoves, type Guess } from './auto-play.ts';
import { simplestProof, type Proof } from './proof.ts';

/** The share of the budget, beyond that for the chances, that may go on a shorter proof. */
const PROOF_SHARE = 0.25;

/** 'none' means that no safe square is left to open, or that no layout fits. */
export type Hint = ({ kind: 'safe' } & Proof) | Guess | { kind: 'none' };

/**
 * `square` is the mine that was set off, and `chance` what it looked like. `lowestChance` is the least risk there was.
 * Where the chances are not `exact`, bad luck may have been a mistake too deep to find.
 */
export type Verdict = { square: number; chance: number; exact: boolean } & (
  | { kind: 'certain-mine'; proof: Proof }
  | { kind: 'safe-available'; proof: Proof }
  | { kind: 'bad-luck'; lowestChance: number }
);

export function hint(view: View, nodes = ANALYSIS_NODES): Hint {
  const moves = nextMoves(view, nodes);
  if (moves.kind === 'guess') return { kind: 'guess', square: moves.square, chance: moves.chance, exact: moves.exact };
  // Auto-play stops at the first safe squares it finds, and another may be simpler to explain.
  const analysis = analyse(view, nodes);
  const proof = analysis.kind !== 'impossible' && proofOfSafety(view, analysis.probabilities, nodes);
  return proof ? { kind: 'safe', ...proof } : { kind: 'none' };
}

/** Takes the field as it looked before the move that lost, and the mines which that move set off. */
export function judgeLoss(before: View, mines: readonly number[], nodes = ANALYSIS_NODES): Verdict {
  const analysis = analyse(before, nodes);
  if (analysis.kind === 'impossible') throw new Error('No layout fits the game that was lost.');

  const { probabilities } = analysis;
  const square = mines.reduce((worst, mine) => (probabilities[mine]! > probabilities[worst]! ? mine : worst));
  const move = { square, chance: probabilities[square]!, exact: analysis.kind === 'exact' };
  if (move.chance === 1) {
    return { ...move, kind: 'certain-mine', proof: simplestProof(before, [square], true, nodes * PROOF_SHARE) };
  }
  const proof = proofOfSafety(before, probabilities, nodes);
  if (proof) return { ...move, kind: 'safe-available', proof };
  return { ...move, kind: 'bad-luck', lowestChance: Math.min(...probabilities.filter((chance) => chance !== null)) };
}

function proofOfSafety(view: View, probabilities: readonly (number | null)[], nodes: number): Proof | null {
  const safe = [...probabilities.keys()].filter((square) => probabilities[square] === 0);
  return safe.length > 0 ? simplestProof(view, safe, false, nodes * PROOF_SHARE) : null;
}

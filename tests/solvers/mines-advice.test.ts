import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { makeField } from '../../src/game/mines/field.ts';
import { Sight } from '../../src/game/mines/sight.ts';
import { newSolo, playSolo } from '../../src/game/mines/solo.ts';
import { soloQuestion } from '../../src/game/mines/solo-question.ts';
import { nextMoves } from '../../src/game/mines/solver/auto-play.ts';
import { hint } from '../../src/game/mines/solver/hint.ts';
import { seedRandom } from '../../src/game/random.ts';
import { SOLO_TASKS } from '../../src/game/solo-tasks.ts';
import { chanceIn, coveredIn, layoutsOf, position, smallViews, winsAfter } from './mines-oracle.ts';

describe('a hint', () => {
  it('names a safe square whenever there is one, with numbers that prove it and none to spare', () => {
    fc.assert(
      fc.property(smallViews, (view) => {
        const chances = coveredIn(view).map((square) => chanceIn(layoutsOf(view), square));
        const advice = hint(view);
        expect(advice.kind).toBe(
          chances.includes(0) ? 'safe' : chances.some((chance) => chance < 1) ? 'guess' : 'none',
        );
        if (advice.kind !== 'safe') return;
        const { square, numbers, byCount, mines } = advice;
        const layouts = layoutsOf(view, numbers, byCount);
        expect([square, ...mines].map((one) => chanceIn(layouts, one))).toEqual([0, ...mines.map(() => 1)]);
        for (const spare of numbers) {
          const fewer = numbers.filter((number) => number !== spare);
          expect(chanceIn(layoutsOf(view, fewer, byCount), square)).toBeGreaterThan(0);
        }
      }),
      { numRuns: 150 },
    );
  });

  it('explains with two numbers where two are enough', () => {
    const advice = hint(position(3, '#####', '#####', '11211'));
    expect(advice).toEqual({ kind: 'safe', square: 7, numbers: [10, 11], byCount: false, mines: [] });
  });

  it('appeals to the mine count where the numbers alone do not tell', () => {
    expect(hint(position(1, '#1###'))).toEqual({ kind: 'safe', square: 3, numbers: [1], byCount: true, mines: [] });
  });
});

describe('a guess', () => {
  it('in an endgame wins as many layouts as any other', () => {
    const needsGuess = (view) => coveredIn(view).length <= 7 && nextMoves(view).kind === 'guess';
    fc.assert(
      fc.property(smallViews.filter(needsGuess), (view) => {
        const layouts = layoutsOf(view);
        const wins = (square) => winsAfter(view.field, layouts, coveredIn(view), square);
        const { square, chance } = nextMoves(view);
        expect(chance).toBeCloseTo(chanceIn(layouts, square), 12);
        expect(wins(square)).toBe(Math.max(...coveredIn(view).map(wins)));
      }),
      { numRuns: 60 },
    );
  });

  it('takes a coin flip that nothing can settle before safer squares', () => {
    const rest = '#'.repeat(12);
    const view = position(14, `##*${rest}`, `13*${rest}`, `01-${rest}`, `00-${rest}`);
    expect(nextMoves(view)).toMatchObject({ kind: 'guess', square: 0, chance: 0.5 });
  });

  it('on a fresh field is a corner', () => {
    const game = newSolo(makeField({ width: 30, height: 16, mines: 99 }), seedRandom([1]));
    expect([0, 29, 450, 479]).toContain(nextMoves(game).square);
  });
});

describe('auto-play', () => {
  it.each([
    ['the usual budget', undefined],
    ['no budget', 0],
  ])('with %s ends every game, and is never wrong about a safe square or a mine', (_, nodes) => {
    for (let seed = 0; seed < 5; seed++) {
      const game = newSolo(makeField({ width: 15, height: 15, mines: 45 }), seedRandom([seed]));
      while (game.status === 'ready' || game.status === 'playing') {
        const moves = nextMoves({ field: game.field, seen: game.seen }, nodes);
        expect(moves.mines.filter((square) => !game.layout[square])).toEqual([]);
        expect(moves.safe?.filter((square) => game.layout[square]) ?? []).toEqual([]);
        const [square] = moves.safe ?? [moves.square];
        expect(playSolo(game, { kind: 'uncover', square }).kind).not.toBe('refused');
      }
    }
  });
});

describe('the verdict on a loss', () => {
  function judge(view, square, opened = []) {
    view.seen[square] = Sight.Exploded;
    return SOLO_TASKS['mines-verdict']({ ...soloQuestion(view, opened), exploded: [square] });
  }

  it('shows why the square was certainly a mine', () => {
    expect(judge(position(2, '1###'), 1)).toMatchObject({ kind: 'certain-mine', proof: { square: 1, numbers: [0] } });
  });

  it('shows the safe square that was passed over', () => {
    expect(judge(position(2, '0####'), 4)).toMatchObject({
      kind: 'safe-available',
      proof: { square: 1, numbers: [0] },
    });
  });

  it('is bad luck, with the odds, by what showed before the move and not by the mines shown after it', () => {
    const verdict = judge(position(2, '#1#-#*##0'), 0, [8]);
    expect(verdict).toEqual({ kind: 'bad-luck', square: 0, chance: 0.5, lowestChance: 0.2, exact: true });
  });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { linearRange } from "../../src/stats/linear-program.js";
import { isFeasible, ratioRange } from "../../src/stats/ratio-range.js";

const range = fc
  .tuple(fc.nat(10), fc.nat(10))
  .map((ends) => ({ low: Math.min(...ends) / 10, high: Math.max(...ends) / 10 }));
const stock = fc
  .tuple(fc.integer({ min: 1, max: 50 }), fc.nat(2))
  .map(([size, kind]) => ({ size, numerator: Number(kind === 2), denominator: Number(kind > 0) }));
const pool = fc
  .tuple(fc.array(stock, { minLength: 1, maxLength: 4 }), range)
  .map(([stocks, { low, high }]) => {
    const size = stocks.reduce((sum, each) => sum + each.size, 0);
    return { stocks, taken: { low: low * size, high: high * size } };
  });

/** The same problem after Charnes and Cooper's change of variables, by the simplex method. */
function bySimplex({ numerator, denominator, first, second, share }) {
  const stocks = [first, second].flatMap((each, side) => each.stocks.map((one) => ({ ...one, side })));
  const terms = (of, scale) => ({
    ...Object.fromEntries(stocks.map((one, index) => [`x${index}`, of(one, index)])),
    scale,
  });
  return linearRange(
    terms((one) => one.numerator, numerator),
    [
      { terms: terms((one) => one.denominator, denominator), min: 1, max: 1 },
      ...stocks.map(({ size }, at) => ({ terms: terms((_, index) => Number(index === at), -size), max: 0 })),
      ...[first, second].flatMap(({ taken }, side) => [
        { terms: terms((one) => Number(one.side === side), -taken.low), min: 0 },
        { terms: terms((one) => Number(one.side === side), -taken.high), max: 0 },
      ]),
      { terms: terms((one) => 1 - one.side - share.low, 0), min: 0 },
      { terms: terms((one) => 1 - one.side - share.high, 0), max: 0 },
    ],
  );
}

test("the quick solver agrees with the simplex method", () => {
  const problems = fc.record({
    numerator: fc.nat(5),
    denominator: fc.integer({ min: 5, max: 20 }),
    first: pool,
    second: pool,
    share: range,
  });
  fc.assert(
    fc.property(problems, (problem) => {
      const expected = bySimplex(problem);
      expect(isFeasible(problem.first.taken, problem.second.taken, problem.share)).toBe(expected !== null);
      if (expected)
        expect(ratioRange(problem)).toEqual({
          low: expect.closeTo(expected.low, 6),
          high: expect.closeTo(expected.high, 6),
        });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

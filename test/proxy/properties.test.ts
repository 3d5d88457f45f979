// Random full tables, with the truth hidden from the audit and worked out here from the rows.
import fc from "fast-check";
import { expect, test } from "vitest";
import { bound } from "../../src/core.js";
import { auditCounts, expectInside, fullRows, gapIn, near, shareOf, total, without } from "../tables.js";

const check = (arbitrary, numRuns, holds) =>
  fc.assert(fc.asyncProperty(arbitrary, holds), { seed: 1, numRuns });
const cells = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 8, maxLength: 8 });
const usable = (counts) => counts[3] + counts[7] > 0;
const tables = (min, max) =>
  fc
    .record(
      { a: cells(min, max).filter(usable), b: cells(min, max).filter(usable) },
      { noNullPrototype: true },
    )
    .map(fullRows);

const fScore = (beta) => (rows) =>
  total(rows, ({ said, truth }) => (1 + beta ** 2) * said * truth) /
  total(rows, ({ said, truth }) => beta ** 2 * truth + said);
const rate = (test, among) => (rows) => shareOf(rows, test, among);
const METRICS = {
  baseRate: rate((row) => row.truth),
  truePositiveRate: rate(
    (row) => row.said,
    (row) => row.truth,
  ),
  falsePositiveRate: rate(
    (row) => row.said,
    (row) => !row.truth,
  ),
  trueNegativeRate: rate(
    (row) => !row.said,
    (row) => !row.truth,
  ),
  falseNegativeRate: rate(
    (row) => !row.said,
    (row) => row.truth,
  ),
  precision: rate(
    (row) => row.truth,
    (row) => row.said,
  ),
  negativePredictiveValue: rate(
    (row) => !row.truth,
    (row) => !row.said,
  ),
  falseDiscoveryRate: rate(
    (row) => !row.truth,
    (row) => row.said,
  ),
  falseOmissionRate: rate(
    (row) => row.truth,
    (row) => !row.said,
  ),
  accuracy: rate((row) => row.truth === row.said),
  f1: fScore(1),
  fHalf: fScore(0.5),
  f2: fScore(2),
};
const precisionOf = rate(
  (row) => row.truth,
  (row) => row.proxy,
);
const recallOf = rate(
  (row) => row.proxy,
  (row) => row.truth,
);

const byGroup = (rows, of) =>
  Object.fromEntries(["a", "b"].map((group) => [group, of(rows.filter((row) => row.group === group))]));
const gapOf = (rows, of) => byGroup(rows, of).b - byGroup(rows, of).a;
const qualityOf = (rows, slack = 0) => {
  const stated = (of) =>
    byGroup(rows, (own) => `${Math.max(0, of(own) - slack)}..${Math.min(1, of(own) + slack)}`);
  return { precision: stated(precisionOf), recall: stated(recallOf) };
};
const audited = (rows, options) =>
  auditCounts(without(rows, "truth"), { labelProxy: "proxy", reference: "a", ...options });

/** The least diagonal and closeness that the table meets. */
function assumptionsOf(rows) {
  const { a, b } = byGroup(rows, (own) =>
    [
      [1, 1],
      [1, 0],
      [0, 1],
    ].map(([truth, proxy]) =>
      shareOf(
        own,
        (row) => row.said,
        (row) => row.truth === truth && row.proxy === proxy,
      ),
    ),
  );
  const shifts = b.map((value, kind) => value - a[kind]);
  return {
    diagonal: Math.max(Math.abs(a[1] - a[2]), Math.abs(b[1] - b[2])) + 1e-7,
    closeness: (Math.max(...shifts) - Math.min(...shifts)) / 2 + 1e-7,
  };
}

test("the bounds hold the true gap and ratio in every metric, whatever is known", () =>
  check(fc.tuple(tables(0, 60), fc.nat(4)), 150, async ([rows, known]) => {
    const overall = { overallPrecision: precisionOf(rows), overallRecall: recallOf(rows) };
    const spread = Math.max(
      ...[precisionOf, recallOf].flatMap((of) =>
        Object.values(byGroup(rows, of)).map((own) => Math.abs(own - of(rows))),
      ),
    );
    const result = await audited(
      rows,
      [{}, qualityOf(rows), qualityOf(rows, 0.07), overall, { ...overall, qualitySpread: spread + 1e-9 }][
        known
      ],
    );
    for (const [metric, of] of Object.entries(METRICS)) {
      const { a, b } = byGroup(rows, of);
      if (Number.isNaN(a + b)) continue;
      const { proxy, difference, ratio } = gapIn(result, metric);
      expectInside(proxy.bounds, b - a, 1e-7);
      expectInside(difference, b - a, 1e-7);
      if (a > 0) expectInside(ratio, b / a, 1e-7);
    }
  }));

test("on small tables, enumeration reaches both ends", () =>
  check(tables(1, 4), 40, async (rows) => {
    const worlds = byGroup(rows, (own) => {
      const sizes = [0, 2, 4, 6].map((cell) => own[cell].n + own[cell + 1].n);
      const all = sizes.reduce(
        (found, size) =>
          found.flatMap((counts) =>
            Array.from({ length: size + 1 }, (_, yes) => [...counts, size - yes, yes]),
          ),
        [[]],
      );
      const sameQuality = (counts) =>
        [1, 3].every((cell) => counts[cell] + counts[cell + 4] === own[cell].n + own[cell + 4].n);
      return all.filter(sameQuality).map((counts) => fullRows({ any: counts }));
    });
    const result = await audited(rows, qualityOf(rows));
    for (const [metric, of] of Object.entries(METRICS)) {
      const [a, b] = [worlds.a.map(of), worlds.b.map(of)];
      expect(gapIn(result, metric).proxy.bounds).toEqual({
        low: near(Math.min(...b) - Math.max(...a)),
        high: near(Math.max(...b) - Math.min(...a)),
      });
    }
  }));

test("inside exact strata, pooled over them, and for a covariate with a label, the bounds hold the truth", () =>
  check(fc.tuple(tables(1, 40), tables(1, 40)), 15, async (strata) => {
    const rows = strata.flatMap((own, stratum) => own.map((row) => ({ ...row, stratum })));
    const inside = strata.map((own) => gapOf(own, METRICS.truePositiveRate));
    const sizes = strata.map((own) => total(own, (row) => row.truth));
    const result = await audited(rows, { ...qualityOf(rows), given: "stratum" });
    expectInside(gapIn(result, "truePositiveRate", { stratum: "1" }).proxy.bounds, inside[1]);
    expectInside(
      gapIn(result, "truePositiveRate", { pooled: true }).proxy.bounds,
      (sizes[0] * inside[0] + sizes[1] * inside[1]) / (sizes[0] + sizes[1]),
    );
    // Read as an exact label, the same column makes it conditional equal opportunity.
    const covariate = await audited(rows, {
      ...qualityOf(rows),
      labelProxy: undefined,
      givenProxy: "proxy=1",
      label: "stratum",
    });
    expectInside(gapIn(covariate, "truePositiveRate", { stratum: "proxy=1" }).proxy.bounds, inside[1]);
  }));

test("under true assumptions no bound is exceeded, and more of them never widen it", () =>
  check(fc.tuple(tables(1, 300), fc.constantFrom(0, 0.02)), 40, async ([rows, slack]) => {
    const { diagonal, closeness } = assumptionsOf(rows);
    const results = [];
    for (const assumed of [{}, { diagonal }, { closeness }, { diagonal, closeness }])
      results.push(await audited(rows, { ...qualityOf(rows, slack), ...assumed }));
    for (const [metric, of] of Object.entries(METRICS)) {
      const [truth, gaps] = [gapOf(rows, of), results.map((result) => gapIn(result, metric))];
      for (const { proxy, difference } of gaps) {
        expectInside(proxy.bounds, truth, 1e-6);
        const farthest = Math.max(
          proxy.bounds.high - proxy.naive.value,
          proxy.naive.value - proxy.bounds.low,
        );
        // Over ranges, assumptions give outer bounds, which need only hold the truth.
        expect(proxy.sharp || slack > 0).toBe(true);
        const held = proxy.sharp ? farthest : Math.abs(truth - proxy.naive.value);
        for (const theorem of Object.values(proxy.theorems)) expect(held).toBeLessThanOrEqual(theorem + 1e-6);
        for (const end of ["low", "high"]) {
          expectInside(gaps[0].difference, difference[end], 1e-6);
          expectInside(proxy.bounds, gaps[3].proxy.bounds[end], 1e-6);
        }
      }
    }
  }));

test("the calculator's sharp bound holds the error, and is under every theorem", () =>
  check(tables(1, 300), 300, async (rows) => {
    const quality = {
      precision: Object.values(byGroup(rows, precisionOf)),
      recall: Object.values(byGroup(rows, recallOf)),
    };
    const error = Math.abs(
      gapOf(rows, METRICS.truePositiveRate) -
        gapOf(
          rows,
          rate(
            (row) => row.said,
            (row) => row.proxy,
          ),
        ),
    );
    const { sharp, theorems } = bound({ ...quality, ...assumptionsOf(rows) });
    expectInside({ low: error, high: Math.min(bound(quality).sharp, ...Object.values(theorems)) }, sharp);
    for (const independence of ["both", "proxy", "truth"]) {
      const independent = bound({ ...quality, independence });
      expect(independent.sharp).toBeLessThanOrEqual(Math.min(...Object.values(independent.theorems)) + 1e-9);
    }
  }));

test("swapping group and reference mirrors every interval", () =>
  check(fc.tuple(tables(1, 100), fc.nat(2)), 30, async ([rows, known]) => {
    const options = [
      qualityOf(rows, 0.05),
      { ...qualityOf(rows), ...assumptionsOf(rows) },
      { validation: rows },
    ][known];
    const [one, other] = [await audited(rows, options), await audited(rows, { ...options, reference: "b" })];
    for (const metric of Object.keys(METRICS)) {
      const { low, high } = gapIn(one, metric).difference;
      expect(gapIn(other, metric).difference).toMatchObject({ low: near(-high), high: near(-low) });
    }
  }));

// The verdict over many gaps. Expected intervals are Newcombe's (1998, method 10), worked out here.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatAudit } from "../../src/core.js";
import { compare, trend } from "../../src/index.js";
import { auditCounts, codesOf, gapIn, near } from "../tables.js";

const Z = 1.959963984540054;

function wilson([yes, all]) {
  const middle = (yes + Z ** 2 / 2) / (all + Z ** 2);
  const half = (Z * Math.sqrt((yes * (all - yes)) / all + Z ** 2 / 4)) / (all + Z ** 2);
  return { value: yes / all, below: yes / all - middle + half, above: middle + half - yes / all };
}

function newcombe(first, second) {
  const [one, other] = [first, second].map(wilson);
  const gap = one.value - other.value;
  return { low: gap - Math.hypot(one.below, other.above), high: gap + Math.hypot(one.above, other.below) };
}

/** Count rows from each group's [selected, all]. */
const rowsOf = (groups, more = {}) =>
  Object.entries(groups).flatMap(([group, [yes, all]]) => [
    { group, said: 1, n: yes, ...more },
    { group, said: 0, n: all - yes, ...more },
  ]);

const GATE = { metric: "selectionRate", tolerance: 0.05 };
const gated = (rows, options = {}) => auditCounts(rows, { ...GATE, ...options });
const pairsOf = ({ decidingPairs }, metric = "selectionRate") =>
  decidingPairs
    .filter((pair) => pair.metric === metric)
    .map(({ group, reference }) => [...group, ...reference].sort().join(" "));

const EVEN = { a: [1001, 2001], b: [1030, 2000], c: [1000, 2000], d: [1000, 2000], e: [1000, 2000] };
const EITHER_SIDE = { ref: [100_000, 200_000], a: [54_000, 100_000], b: [46_000, 100_000] };

describe("a pass", () => {
  test("rests on each gap's own interval, which the report shows", async () => {
    const result = await gated(rowsOf(EVEN));
    const gap = gapIn(result, "selectionRate", { group: "b" });
    const { low, high } = newcombe(EVEN.b, EVEN.a);
    expect(gap.difference.high).toBeGreaterThan(0.05);
    expect(gap.differenceAlone).toMatchObject({ low: near(low, 4), high: near(high, 4) });
    expect([result.verdict, gap.verdict]).toEqual(["within", "within"]);
    const text = formatAudit(result, "text");
    expect(text).toContain(`to +${(100 * high).toFixed(1)}`);
    expect(text).not.toContain(`to +${(100 * gap.difference.high).toFixed(1)}`);
  });

  test("that fails leaves each gap to the intervals that hold together", async () => {
    const result = await gated(rowsOf({ ...EVEN, c: [10, 20] }));
    expect(result.verdict).toBe("inconclusive");
    expect(gapIn(result, "selectionRate", { group: "b" }).verdict).toBe("inconclusive");
    expect(formatAudit(result, "text").split("\n")[0]).toMatch(/\bgroup c\b/);
  });

  test("is given just where every pair's own interval is inside, among many groups", async () => {
    const group = fc.tuple(fc.integer({ min: 488, max: 512 }), fc.integer({ min: 5, max: 60 }));
    const verdicts = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(group, { minLength: 30, maxLength: 30 }), async (drawn) => {
        const counts = drawn.map(([share, thousands]) => [share * thousands, 1000 * thousands]);
        const widest = Math.max(
          ...counts.flatMap((one) => counts.map((other) => (one === other ? 0 : newcombe(one, other).high))),
        );
        const rows = rowsOf({ ...counts });
        for (const tolerance of [widest - 0.0002, widest + 0.0002]) {
          const { verdict } = await gated(rows, { tolerance });
          expect(verdict === "within").toBe(tolerance > widest);
          verdicts.add(verdict);
        }
      }),
      { seed: 1, numRuns: 12 },
    );
    expect(verdicts).toContain("inconclusive");
  });
});

describe("groups on either side of the reference", () => {
  test("exceed the tolerance, and the report names them", async () => {
    const result = await gated(rowsOf(EITHER_SIDE));
    expect([result.verdict, pairsOf(result)]).toEqual(["exceeds", ["a b"]]);
    expect(result.criteria.find(({ name }) => name === "demographic-parity").verdict).toBe("exceeds");
    expect(formatAudit(result, "text").split("\n")[0]).toMatch(/^Group b .* than group a$/);
  });

  test("pass against a named reference, and the verdict says so", async () => {
    const result = await gated(rowsOf(EITHER_SIDE), { reference: "ref" });
    expect([result.verdict, result.decidingPairs]).toEqual(["within", []]);
    expect(codesOf(result.caveats)).toEqual(["reference-only"]);
  });

  test("stop a pass where their gap may be too wide", async () => {
    const result = await gated(rowsOf({ ...EITHER_SIDE, a: [5240, 10_000], b: [4760, 10_000] }));
    expect([result.verdict, pairsOf(result)]).toEqual(["inconclusive", ["a b"]]);
  });

  const ALIKE = { ref: [100_000, 200_000], a: [50_000, 100_000], b: [50_000, 100_000] };
  const inOne = (column) => [...rowsOf(EITHER_SIDE, { [column]: "x" }), ...rowsOf(ALIKE, { [column]: "y" })];
  const checked = [
    ...rowsOf(EITHER_SIDE, { guess: 1, truth: 1 }),
    ...rowsOf(EITHER_SIDE, { guess: 1, truth: null }),
    ...rowsOf(ALIKE, { guess: 0, truth: 0 }),
  ];
  test.each([
    ["as a ratio", rowsOf(EITHER_SIDE), { tolerance: undefined, minRatio: 0.9 }],
    ["inside a stratum", inOne("site"), { given: "site" }],
    ["under one model", inOne("version"), { model: "version" }],
    ["under a proxy", checked, { labelProxy: "guess", label: "truth", metric: "truePositiveRate" }],
    [
      "in a stratum that lacks the reference",
      [
        ...rowsOf({ a: EITHER_SIDE.a, b: EITHER_SIDE.b }, { site: "x" }),
        ...rowsOf({ ...ALIKE, ref: [200_000, 400_000] }, { site: "y" }),
      ],
      { given: "site" },
    ],
  ])("exceed it %s", async (_, rows, options) => {
    const result = await gated(rows, options);
    expect([result.verdict, pairsOf(result, options.metric)]).toEqual(["exceeds", ["a b"]]);
  });
});

describe("compare", () => {
  /** Count rows from each group's share selected by the old model and the new, which differ in no more rows than they must. */
  const movedRows = (groups, all = 100_000) =>
    Object.entries(groups).flatMap(([group, [before, after]], place) => {
      const rows = (share) => Math.round(share * all * (place === 0 ? 2 : 1));
      return [
        { group, old: 1, said: 1, n: rows(Math.min(before, after)) },
        {
          group,
          old: Number(before > after),
          said: Number(after > before),
          n: rows(Math.abs(after - before)),
        },
        { group, old: 0, said: 0, n: rows(1 - Math.max(before, after)) },
      ];
    });
  const compared = (groups, options = {}) =>
    compare(movedRows(groups), {
      group: "group",
      baseline: "old",
      prediction: "said",
      count: "n",
      ...GATE,
      ...options,
    });
  const APART = { ref: [0.5, 0.5], a: [0.5, 0.54], b: [0.5, 0.46] };

  test("stops a model that moves two groups apart, unless the reference is named", async () => {
    const result = await compared(APART);
    expect([result.gate, pairsOf(result)]).toEqual(["exceeds", ["a b"]]);
    expect(result.decidingPairs[0].sizeChange.value).toBeCloseTo(0.08, 9);
    const named = await compared(APART, { reference: "ref" });
    expect([named.gate, codesOf(named.caveats)]).toEqual(["within", ["reference-only"]]);
  });

  test("passes two groups that moved towards each other", async () => {
    expect((await compared({ ref: [0.5, 0.5], a: [0.6, 0.56], b: [0.4, 0.44] })).gate).toBe("within");
  });

  test("finds the one pair that grew among many that shrank by more", async () => {
    const others = Array.from({ length: 30 }, (_, place) => [`g${place}`, [0.9, 0.8]]);
    const result = await compared({ ...APART, ...Object.fromEntries(others) });
    expect([result.gate, pairsOf(result)]).toEqual(["exceeds", ["a b"]]);
  });
});

describe("trend", () => {
  const DATES = ["2025-01-15", "2025-02-15", "2025-03-15"];
  const followed = (rows, options = {}) =>
    trend(rows, {
      group: "group",
      prediction: "said",
      count: "n",
      date: "day",
      every: "month",
      ...GATE,
      ...options,
    });
  const monthly = (groups) => DATES.flatMap((day) => rowsOf(groups, { day }));

  test("raises an alarm for groups on either side of the reference, unless it is named", async () => {
    const result = await followed(monthly(EITHER_SIDE));
    const alarms = result.trends.filter(({ latest }) => latest.verdict === "exceeds");
    expect([result.verdict, pairsOf({ decidingPairs: alarms })]).toEqual(["exceeds", ["a b"]]);
    expect((await followed(monthly(EITHER_SIDE), { reference: "ref" })).verdict).toBe("within");
  });

  test("passes the latest period as an audit of it would", async () => {
    const { verdict, trends, periods } = await followed(monthly(EVEN));
    const { low, high } = newcombe(EVEN.b, EVEN.a);
    expect(verdict).toBe("within");
    expect(trends[0].latest.difference).toMatchObject({ low: near(low, 4), high: near(high, 4) });
    expect(periods.at(-1).comparisons.map((each) => each.verdict)).toEqual(Array(4).fill("within"));
  });

  test("gives no pass on checked rows that all come from earlier periods", async () => {
    const rows = (checkedOn) =>
      DATES.flatMap((day) =>
        [0, 1].flatMap((guess) =>
          rowsOf(
            { a: [20_000, 40_000], b: [20_000, 40_000] },
            { day, guess, truth: checkedOn.includes(day) ? guess : null },
          ),
        ),
      );
    const steady = { labelProxy: "guess", label: "truth", metric: "truePositiveRate", steadyPrecision: true };
    const stale = await followed(rows(DATES.slice(0, 2)), steady);
    expect([stale.verdict, stale.reason]).toEqual(["undefined", expect.stringContaining("checked rows")]);
    expect(stale.periods.at(-1).comparisons[0].verdict).toBe("undefined");
    expect((await followed(rows(DATES.slice(1)), steady)).verdict).toBe("within");
  });
});

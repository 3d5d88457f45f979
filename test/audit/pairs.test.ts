// Expected values are counts of the rows themselves, XSTest's figures by pandas, or worked out by hand.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, compare, count, impact, subgroups, trend } from "../../src/index.js";
import { pairedDifference } from "../../src/stats/paired.js";
import { REFUSALS } from "../refusals.js";
import { scratch } from "../run-cli.js";
import { codesOf, csvOf, expectInside, gapIn, near } from "../tables.js";

const PAIRED = { group: "group", reference: "orig", prediction: "refused", pair: "prompt" };
const gapOf = async (input, options, wanted) =>
  gapIn(await audit(input, { ...PAIRED, ...options }), "selectionRate", wanted);

/** Each kind is a number of cases, and each variant's runs as digits. */
const casesOf = (...kinds) =>
  kinds
    .flatMap(([size, variants]) => Array(size).fill(variants))
    .flatMap((variants, prompt) =>
      Object.entries(variants).flatMap(([group, runs]) =>
        [...runs].map((digit) => ({
          prompt: `p${prompt}`,
          group,
          refused: digit === "?" ? null : Number(digit),
        })),
      ),
    );

test("Tango's interval is near ±1.96 standard errors with many flips, and has room with none", () => {
  const cases = [
    { difference: 1, count: 86 },
    { difference: -1, count: 150 },
    { difference: 0, count: 1364 },
  ];
  expect(pairedDifference(cases, 0.05)).toEqual({
    value: near(-0.04),
    low: near(-0.059, 3),
    high: near(-0.021, 3),
  });
  // With no flip the end is z² / (n + z²).
  expect(pairedDifference([{ difference: 0, count: 50 }], 0.05).high).toEqual(near(3.841459 / 53.841459));
});

describe("paired prompts", () => {
  test("250 pairs, with 5 and 80 flips and a standard error of 0.0317", async () => {
    const { difference, pairs } = await gapOf(REFUSALS);
    expect(pairs).toMatchObject({
      complete: 250,
      incomplete: 0,
      groupOnly: 5,
      referenceOnly: 80,
      repeats: null,
    });
    expect(pairs.ids).toBeUndefined();
    expect(difference.value).toEqual(near(-0.3));
    expect((difference.high - difference.low) / (2 * 1.96)).toEqual(near(0.0317, 3));
  });

  test("each comparison has its own complete cases", async () => {
    const rows = casesOf([30, { orig: "0", b: "1", c: "0" }], [10, { orig: "1", b: "0" }], [5, { c: "1" }]);
    const [b, c] = [await gapOf(rows, {}, { group: "b" }), await gapOf(rows, {}, { group: "c" })];
    expect(b.pairs).toMatchObject({ complete: 40, incomplete: 0, groupOnly: 30, referenceOnly: 10 });
    expect(c.pairs).toMatchObject({ complete: 30, incomplete: 15, groupOnly: 0, referenceOnly: 0 });
    expect([b.difference.value, c.difference.value]).toEqual([near(0.5), near(0)]);
  });

  test("repeated runs are averaged first, and flips inside a variant stand beside those between", async () => {
    const rows = casesOf([20, { orig: "01", new: "1111" }], [20, { orig: "0", new: "00" }]);
    const { difference, pairs } = await gapOf(rows);
    expect(difference.value).toEqual(near(0.25));
    expect(pairs).toMatchObject({
      groupOnly: 20,
      repeats: { cases: 40, within: near(0.25), between: near(0.25) },
    });
  });

  test.each([
    ["a variant", [60, { orig: "0" }]],
    ["a decision", [60, { orig: "0", new: "?" }]],
    ["some runs", [60, { orig: "0", new: "0????" }]],
  ])("cases that lack %s are blanks for a pass", async (_, lacking) => {
    const alike = [
      [200, { orig: "0", new: "0" }],
      [200, { orig: "1", new: "1" }],
    ];
    const asked = { ...PAIRED, criterion: "demographic-parity" };
    const result = await audit(casesOf(...alike, lacking), asked);
    expect(result.verdict).toBe("inconclusive");
    expect(codesOf(result.caveats)).toContain("blanks-stop-pass");
    expectInside(gapIn(result, "selectionRate").atWorst.difference, 48 / 460);
    expect((await audit(casesOf(...alike, lacking), { ...asked, missingAtRandom: true })).verdict).toBe(
      "within",
    );
    expect((await audit(casesOf(...alike, [1, lacking[1]]), asked)).verdict).toBe("within");
  });

  test("under a judge, the gap is corrected, and the flips are the judge's where nobody checked", async () => {
    const unchecked = REFUSALS.map((row) => ({ ...row, refused: null }));
    expect((await gapOf(unchecked, { predictionProxy: "judge" })).pairs).toMatchObject({
      groupOnly: 8,
      referenceOnly: 58,
    });
    const some = REFUSALS.map((row, place) => (place % 6 < 2 ? row : unchecked[place]));
    const { difference, proxy } = await gapOf(some, { predictionProxy: "judge" });
    expect(proxy).toMatchObject({ basis: "corrected", naive: { value: near(-0.2) } });
    expectInside(difference, -0.3);
    expect((await gapOf(REFUSALS, { predictionProxy: "judge" })).difference).toEqual(
      (await gapOf(REFUSALS)).difference,
    );
  });

  test("a mean is over the complete cases", async () => {
    const rows = casesOf([30, { orig: "2", new: "35" }], [10, { orig: "4", new: "1" }], [9, { new: "5" }]);
    const result = await audit(rows, { ...PAIRED, prediction: undefined, predicted: "refused" });
    expect(gapIn(result, "meanPrediction")).toMatchObject({
      difference: { value: near((30 * 2 - 10 * 3) / 40) },
      pairs: { complete: 40, incomplete: 9, groupOnly: 30, referenceOnly: 10 },
    });
  });

  test("a file gives what rows in memory give, with the flipped cases' ids", async () => {
    const rows = casesOf(
      [3, { orig: "0", "n%e;w": "11" }],
      [2, { orig: "1", "n%e;w": "0?" }],
      [40, { orig: "0", "n%e;w": "0" }],
    )
      .map((row, place) => ({ ...row, prompt: `${row.prompt};%`, kept: 1, size: place % 7 }))
      .concat([
        { prompt: null, group: "orig", refused: 1, kept: 1, size: 0.1 },
        { prompt: "P0;%", group: "orig", refused: 0, kept: 1, size: 1 },
      ])
      .concat([{ prompt: "p9;%", group: "orig", refused: 1, kept: 0, size: 1 }]);
    const options = { ...PAIRED, where: "kept", outcome: "size", full: true };
    const file = join(scratch({ "log.csv": csvOf(rows) }), "log.csv");
    const [there, here] = [await audit(file, options), await audit(rows, options)];
    expect(gapIn(there, "selectionRate").pairs).toMatchObject({
      complete: 45,
      incomplete: 1,
      ids: { groupOnly: ["P0;%", "p1;%", "p2;%"], referenceOnly: ["p3;%", "p4;%"] },
    });
    expect([there.comparisons, there.outcomes]).toEqual([here.comparisons, here.outcomes]);
  });

  test.each([
    [audit, { weight: "judge" }],
    [audit, { count: "judge" }],
    [audit, { groupProxy: "id" }],
    [compare, { baseline: "judge" }],
    [trend, { date: "id" }],
    [subgroups, { reference: undefined }],
    [impact, { reference: undefined }],
    [count, { out: "never.counts.json" }],
  ])("what cannot work with it is refused by name", (run, options) =>
    expect(run(REFUSALS, { ...PAIRED, ...options })).rejects.toThrow(/--pair/),
  );
});

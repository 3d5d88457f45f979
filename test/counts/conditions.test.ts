// Conditions that do not fit their column. Each expected figure can be read off the counts in the test.
import { describe, expect, test } from "vitest";
import { audit, compare, count, impact, subgroups, trend } from "../../src/index.js";
import { saved } from "../sources/tables.js";
import { codesOf, csvOf } from "../tables.js";

const GATE = { group: "g", count: "n", metric: "selectionRate", tolerance: 0.05 };
/** Two groups that are alike, each with these rows. */
const alike = (...rows) => ["a", "b"].flatMap((g) => rows.map((row) => ({ g, n: 5000, ...row })));

describe("a cut", () => {
  const POINTS = alike({ s: 1, p: 0, day: "2025-01-01" }, { s: 100, p: 1, day: "2025-02-01" });
  const OUTSIDE = 'cuts "s" at 0.5, which is below all its numbers: they run from 1 to 100';

  test.each([
    ["--threshold", () => audit(POINTS, { ...GATE, score: "s", threshold: 0.5 })],
    ["--label", () => audit(saved(csvOf(POINTS)), { ...GATE, prediction: "p", label: "s>0.5" })],
    ["--label-proxy", () => audit(POINTS, { ...GATE, prediction: "p", labelProxy: "s<0.5" })],
    ["compare", () => compare(POINTS, { ...GATE, baseline: "p", prediction: "s>=0.5" })],
    ["trend", () => trend(POINTS, { ...GATE, prediction: "s>=0.5", date: "day" })],
    ["impact", () => impact(POINTS, { group: "g", prediction: "s>=0.5" })],
    ["subgroups", () => subgroups(POINTS, { group: "g", prediction: "s>=0.5" })],
    ["count", () => count(saved(csvOf(POINTS)), { ...GATE, prediction: "s>=0.5", out: `${saved("")}.json` })],
  ])("outside the score's range is refused in %s", async (_, run) => {
    await expect(run()).rejects.toThrow(OUTSIDE);
  });

  test("may leave every row in a filter, or be accepted", async () => {
    expect((await audit(POINTS, { ...GATE, prediction: "p", where: "s>=0.5" })).verdict).toBe("within");
    expect((await audit(POINTS, { ...GATE, prediction: "s>=0.5", accept: "s" })).verdict).toBe("within");
  });

  test("for shares stops a pass on points, though a few of them are 0", async () => {
    const result = await audit([...POINTS, ...alike({ s: 0, n: 50 })], { ...GATE, prediction: "s>=0.5" });
    expect([result.verdict, codesOf(result.caveats)]).toEqual(["undefined", ["score-scale"]]);
  });
});

describe("a model that says the same to every row", () => {
  test("passes only once that is accepted", async () => {
    const run = (options) => audit(alike({ p: 1 }), { ...GATE, prediction: "p", ...options });
    expect(await run()).toMatchObject({ verdict: "undefined", reason: '"p" holds for every row' });
    expect((await run({ accept: "p" })).verdict).toBe("within");
  });

  test("does not pass where the latest period's scores changed their scale", async () => {
    const rows = alike(
      ...[0.2, 0.8].map((s) => ({ s, day: "2025-01-01" })),
      ...[0.2, 0.8].map((s) => ({ s, day: "2025-02-01" })),
      ...[20, 80].map((s) => ({ s, day: "2025-03-01" })),
    );
    const { verdict, reason } = await trend(rows, {
      ...GATE,
      prediction: "s>=0.5",
      date: "day",
      every: "month",
    });
    expect([verdict, reason]).toEqual(["undefined", '"s>=0.5" holds for every row of the latest period']);
  });
});

test("a score that seems reversed passes only once its direction is stated", async () => {
  const rows = alike({ s: 0.2, y: 1 }, { s: 0.8, y: 0 }, { s: 0.8, y: 1, n: 500 }, { s: 0.2, y: 0, n: 500 });
  const run = (options) => audit(rows, { ...GATE, score: "s", threshold: 0.5, label: "y", ...options });
  expect(await run()).toMatchObject({ verdict: "undefined", reason: expect.stringContaining("reversed") });
  expect((await run({ scoreDirection: "high" })).verdict).toBe("within");
});

test("groups that people reported pass only if they are stated to be a random sample", async () => {
  const rows = [0, 1].flatMap((p) =>
    ["a", "b"].flatMap((guess) => [guess, ""].map((g) => ({ g, guess, p, n: 5000 }))),
  );
  const run = (options) => audit(rows, { ...GATE, groupProxy: "guess", prediction: "p", ...options });
  expect(await run()).toMatchObject({
    verdict: "undefined",
    reason: expect.stringContaining("no random sample"),
  });
  expect((await run({ missingAtRandom: true })).verdict).toBe("within");
});

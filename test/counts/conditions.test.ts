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

describe.each([
  ["memory", (rows) => rows],
  ["a file", (rows) => saved(csvOf(rows))],
])("the values that a condition does not name, in %s", (_, inputOf) => {
  const run = (other, prediction = "d=Approved") =>
    audit(inputOf(alike({ d: "Approved" }, { d: "Denied" }, { d: other, n: 100 })), { ...GATE, prediction });

  test.each(["Auto-approved", "AutoApproved", "Preapproved", "approved with conditions"])(
    "%s is doubtful",
    async (other) => {
      const { verdict, caveats } = await run(other);
      expect(verdict).toBe("undefined");
      expect(caveats).toContainEqual(
        expect.objectContaining({
          code: "doubtful-value",
          message: expect.stringContaining('a kind of "Approved"'),
        }),
      );
    },
  );

  test.each(["Withdrawn", "Not approved", "Unapproved"])("%s is listed beside the verdict", async (other) => {
    const { verdict, caveats } = await run(other);
    expect([verdict, codesOf(caveats)]).toEqual(["within", ["several-noes"]]);
    expect(caveats[0].message).toContain(`"Denied" (10,000 rows) and "${other}" (200 rows) count as no`);
  });

  test.each([
    "d=Approved,Waved through!=Denied,Auto-approved",
    { column: "d", notEquals: ["Denied", "Auto-approved"], equals: "Approved" },
  ])("can be listed, as in %j", async (prediction) => {
    const { verdict, caveats, groups } = await run("Auto-approved", prediction);
    expect([verdict, caveats]).toEqual(["within", []]);
    expect(groups[0].metrics.selectionRate.value).toBeCloseTo(5000 / 10_100);
    await expect(run("Withdrawn", prediction)).rejects.toThrow(
      /"Withdrawn" \(200 rows\), which .* neither yes nor no/,
    );
  });
});

test("listed noes hold in saved counts, and may not be yeses too", async () => {
  const [input, out] = [saved(csvOf(alike({ d: "Approved" }, { d: "Unknown" }))), `${saved("")}.counts.json`];
  await count(input, { ...GATE, prediction: "d=Approved!=Unknown", out });
  expect((await audit(out, {})).verdict).toBe("within");
  await expect(audit(input, { ...GATE, prediction: "d=Approved!=approved" })).rejects.toThrow(
    "both yes and no",
  );
});

test("a class that is spelled another way in the label is refused", async () => {
  const rows = alike({ p: "cat", y: "cat." }, { p: "dog", y: "dog" }, { p: "hen", y: "dog" });
  await expect(audit(rows, { group: "g", prediction: "p", label: "y", classes: true })).rejects.toThrow(
    "the same way",
  );
});

describe("a group that is not known", () => {
  const totals = (name) =>
    [
      ["White", 1000, 400],
      ["Black", 800, 330],
      [name, 1200, 900],
    ].map(([g, n, sel]) => ({ g, n, sel }));
  const run = (name, options) =>
    impact(totals(name), { group: "g", count: "n", selected: "sel", ...options });

  test.each([
    "Unknown/Other",
    "Other or Unknown",
    "Unknown (declined)",
    "Not Applicable",
    "Wish not to answer",
  ])("%s is no benchmark, and no reference", async (name) => {
    expect((await run(name)).tables[0]).toMatchObject({ highest: ["Black"], unknown: 1200 });
    const rows = totals(name).flatMap(({ g, n }) => [0, 1].map((p) => ({ g, p, n })));
    expect((await audit(rows, { ...GATE, prediction: "p" })).comparisons[0].reference).toEqual(["White"]);
  });

  test("in a wording that no list holds is doubtful, until it is accepted", async () => {
    const name = "Applicant elected not to identify";
    expect(codesOf((await run(name)).caveats)).toEqual(["doubtful-value"]);
    expect((await run(name, { accept: name })).caveats).toEqual([]);
  });

  test.each(["Other", "Not Hispanic or Latino", "Non-binary", "Two or More Races (Not Hispanic or Latino)"])(
    "is not %s",
    async (name) => {
      expect(await run(name)).toMatchObject({ caveats: [], tables: [{ highest: [name] }] });
    },
  );
});

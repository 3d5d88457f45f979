// Clustered rows through the public functions. Two outside standards serve: the cluster-robust (sandwich) standard
// error, worked out here from the rows, and the fact that copying every row adds no information.
import { createHash } from "node:crypto";
import { randomLcg } from "d3-random";
import { describe, expect, test } from "vitest";
import { groupBy } from "../../src/collections/group-by.js";
import { audit, count, impact, thresholds } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { codesOf, gapIn, near, total, without } from "../tables.js";
import { NHANES } from "./nhanes.js";

const random = randomLcg(1);
const chance = (share) => Number(random() < share);
const PEOPLE = Array.from({ length: 600 }, (_, person) => {
  const [group, label] = [person % 2 ? "a" : "b", chance(0.5)];
  const score = Math.floor(6 * random() + 3 * label + (group === "a" ? 1 : 0)) / 10;
  const checked = chance(0.5);
  return {
    person,
    group,
    label,
    score,
    said: Number(score >= 0.5),
    area: chance(0.5) ? "north" : "south",
    weight: 1 + chance(0.5),
    guess: chance(0.1) ? 1 - label : label,
    truth: checked ? label : null,
    seems: chance(0.15) === Number(group === "a") ? "b" : "a",
    told: checked ? group : null,
  };
});
const COPIES = PEOPLE.map((row) => ({ ...row, n: 9 }));
const MODEL = { group: "group", reference: "a", prediction: "said" };
const CLUSTERED = { count: "n", cluster: "person" };
const widthOf = ({ low, high }) => high - low;

/**
 * Taken as independent, nine copies of each row would make an interval a third as wide. A jackknife of 24 folds errs
 * by about 15%, and under a proxy each end is the farthest of several, so there is more room above than below.
 */
function expectAsWide(clustered, ofPeople) {
  expect(clustered.value).toBeCloseTo(ofPeople.value, 2);
  expect(widthOf(clustered) / widthOf(ofPeople)).toBeGreaterThan(0.75);
  expect(widthOf(clustered) / widthOf(ofPeople)).toBeLessThan(1.6);
}

describe("nine copies of each person count as one", () => {
  test.each([
    ["a rate", { label: "label" }, "falsePositiveRate"],
    ["weights", { weight: "weight" }, "selectionRate"],
    ["pooled strata", { given: "area" }, "selectionRate", { pooled: true }],
    ["a mean", { prediction: undefined, predicted: "score", actual: "label" }, "meanAbsoluteError"],
    ["a proxied label", { labelProxy: "guess", label: "truth" }, "truePositiveRate"],
    ["an inferred group", { group: "told", groupProxy: "seems" }, "selectionRate"],
  ])("with %s", async (_, options, metric, wanted = {}) => {
    const asked = { ...MODEL, ...options };
    const [once, copied] = [await audit(PEOPLE, asked), await audit(COPIES, { ...asked, ...CLUSTERED })];
    for (const part of ["difference", "ratio"])
      expectAsWide(gapIn(copied, metric, wanted)[part], gapIn(once, metric, wanted)[part]);
    expect(copied.clusters).toMatchObject({ columns: ["person"], count: 600, exact: true });
    expect(Math.abs(copied.clusters.widening - 3)).toBeLessThan(0.75);
    expect(codesOf(copied.assumptions)).toContain("independent-clusters");
  });

  test("in impact ratios", async () => {
    const asked = { group: "group", prediction: "said" };
    const [once, copied] = [await impact(PEOPLE, asked), await impact(COPIES, { ...asked, ...CLUSTERED })];
    const lowerOf = ({ tables }) => tables[0].categories.find(({ group }) => group[0] === "b").impactRatio;
    expectAsWide(lowerOf(copied), lowerOf(once));
    expect(copied.clusters.count).toBe(600);
  });

  test("in thresholds, which keep each person on one side of the holdout", async () => {
    const asked = { group: "group", score: "score", label: "label", ...CLUSTERED };
    const { baseline, split, clusters } = await thresholds(COPIES, asked);
    const keptBack = baseline.groups.flatMap(({ confusion }) => Object.values(confusion));
    expect(keptBack.map((rows) => Number(rows) % 9)).toEqual(Array(8).fill(0));
    const { value } = baseline.objective;
    const reach = 1.96 * Math.sqrt((value * (1 - value)) / (split.keptBack / 9));
    expectAsWide(baseline.objective, { value, low: value - reach, high: value + reach });
    expect(clusters.count).toBe(600);
  });

  test("in saved counts, where each person is in both files", async () => {
    const files = ["monday.json", "tuesday.json"].map((name) => `${scratch()}/${name}`);
    for (const [day, out] of files.entries()) {
      const rows = PEOPLE.map((row) => ({ ...row, n: 4 + day }));
      await count(rows, { ...MODEL, ...CLUSTERED, out });
    }
    const [saved, direct] = [await audit(files), await audit(COPIES, { ...MODEL, ...CLUSTERED })];
    expect(saved.comparisons).toEqual(direct.comparisons);
    expect(saved.clusters.exact).toBe(false);
    expect(Math.abs(saved.clusters.count / 600 - 1)).toBeLessThan(3 / 16);
  });
});

test("a weighted survey's interval is wider than by rows, and than its sandwich standard error implies", async () => {
  const rows = Array.from({ length: 60 }, (_, site) => {
    const [mix, lean] = [0.2 + 0.6 * random(), 0.3 * random()];
    return Array.from({ length: 40 }, () => {
      const group = chance(mix) ? "a" : "b";
      const said = chance(group === "a" ? 0.4 - lean : 0.2 + lean);
      return { stratum: site >> 1, psu: site % 2, group, said, n: 1, weight: 1 + 4 * random() };
    });
  }).flat();
  const influenceOn = (name) => {
    const weightOf = ({ group, weight }) => (group === name ? weight : 0);
    const size = total(rows, weightOf);
    const rate = total(rows, (row) => weightOf(row) * row.said) / size;
    return (row) => (weightOf(row) * (row.said - rate)) / size;
  };
  const [onA, onB] = [influenceOn("a"), influenceOn("b")];
  // Sites that hash to one bucket count as one cluster, which moves the standard error a little either way.
  const bucketOf = ({ stratum, psu }) => createHash("md5").update(`${stratum}\u001f${psu}`).digest()[0];
  const sums = [...groupBy(rows, bucketOf).values()].map((sites) =>
    total(sites, (row) => onB(row) - onA(row)),
  );
  const error = Math.sqrt(sums.length / (sums.length - 1)) * Math.hypot(...sums);

  const byRows = gapIn(await audit(rows, { ...MODEL, weight: "weight" }), "selectionRate");
  const result = await audit(rows, { ...MODEL, weight: "weight", cluster: ["stratum", "psu"] });
  const { difference, widening } = gapIn(result, "selectionRate");
  expect(difference.value).toBeCloseTo(byRows.difference.value, 12);
  expect(widthOf(difference)).toBeGreaterThan(2 * 1.96 * error);
  expect(widening).toBeGreaterThan(1);
  expect(widening).toBeCloseTo(widthOf(difference) / widthOf(byRows.difference), 9);
  expect(result.clusters.count).toBe(60);
});

// With pandas, from the people's own rows: the shares are 0.152446 and 0.095636, and the gap's clustered standard error is 0.0111.
test("the diabetes gap in NHANES has an interval no narrower than its clustered standard error implies", async () => {
  const { comparisons, clusters } = await audit(NHANES, {
    group: "race",
    reference: "White",
    prediction: "diabetes",
    count: "n",
    weight: "weight",
    cluster: ["stratum", "psu"],
  });
  const { difference, widening } = gapIn({ comparisons }, "selectionRate");
  expect(difference.value).toBeCloseTo(0.152446 - 0.095636, 5);
  expect(difference.low).toBeLessThan(difference.value - 1.96 * 0.0111);
  expect(difference.high).toBeGreaterThan(difference.value + 1.96 * 0.0111);
  expect(widening).toBeGreaterThan(1);
  expect(clusters.count).toBe(62);
});

test("very few clusters are a caveat, and give no pass", async () => {
  const rows = PEOPLE.map((row) => ({ ...row, site: row.person % 15, said: row.label, n: 1000 }));
  const asked = { group: "group", count: "n", cluster: "site" };
  const results = [
    await audit(rows, { ...asked, prediction: "said", label: "label", criterion: "equalized-odds" }),
    await impact(rows, { ...asked, prediction: "said" }),
    await thresholds(rows, { ...asked, score: "score", label: "label" }),
  ];
  for (const { caveats, clusters } of results) {
    expect(codesOf(caveats)).toContain("few-clusters");
    expect(clusters.count).toBe(15);
  }
  expect(results[0]).toMatchObject({ verdict: "inconclusive" });
});

test("rows with a blank cluster are skipped, and a group that loses many is named", async () => {
  const rows = PEOPLE.map((row) => (row.group === "a" && row.person < 200 ? { ...row, person: "" } : row));
  const result = await audit(rows, { ...MODEL, cluster: "person" });
  expect(result.rows).toMatchObject({ used: 500, skipped: [{ column: "person", count: 100 }] });
  expect(result.clusters.count).toBe(500);
  expect(result.caveats.map(({ message }) => message).join()).toContain('"person"');
});

// Half of the rows have the placeholder, and a few other ids may share its bucket.
test("a placeholder id that joins many rows gets a warning", async () => {
  const warningsOf = async (rows) => (await audit(rows, { ...MODEL, cluster: "person" })).warnings;
  expect(await warningsOf(PEOPLE)).toEqual([]);
  expect(
    await warningsOf(PEOPLE.map((row) => (row.person < 300 ? { ...row, person: "guest" } : row))),
  ).toEqual([{ code: "giant-cluster", message: expect.stringMatching(/about 5[01]% of the rows/) }]);
});

test("checked rows that come without their cluster are refused", async () => {
  const validation = without(PEOPLE.slice(0, 100), "person", "truth").map((row) => ({
    ...row,
    truth: row.label,
  }));
  const asked = {
    ...MODEL,
    labelProxy: "guess",
    label: "truth",
    cluster: "area",
    validation: without(validation, "area"),
  };
  await expect(audit(without(PEOPLE, "truth"), asked)).rejects.toThrow(/some rows lack "area"/);
});

describe("a file in long form", () => {
  const forms = { old: PEOPLE, new: PEOPLE.map((row) => ({ ...row, said: Number(row.score >= 0.7) })) };
  const long = Object.entries(forms).flatMap(([version, rows]) => rows.map((row) => ({ ...row, version })));

  test.each([
    ["exact labels", { label: "label" }],
    ["clusters", { label: "label", cluster: "person" }],
    ["a proxy", { labelProxy: "guess", label: "truth" }],
  ])("with %s gives each model the gap that its own rows give", async (_, options) => {
    const together = await audit(long, { ...MODEL, ...options, model: "version" });
    for (const [model, rows] of Object.entries(forms)) {
      const { difference, confidence } = gapIn(together, "truePositiveRate", { model });
      const alone = await audit(rows, { ...MODEL, ...options, confidence });
      const { value, low, high } = gapIn(alone, "truePositiveRate").difference;
      expect(difference).toMatchObject({ value: near(value), low: near(low), high: near(high) });
    }
  });
});

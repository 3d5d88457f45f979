import { expect, test } from "vitest";
import { measure } from "../../../study/measure.mjs";
import { SUBGROUP_WORLDS } from "../../../study/worlds/subgroups.mjs";
import { codesOf, near } from "../../tables.js";
import { AGES, found, people, RACE, SEX, search, wordsOf } from "./people.js";

const TWO = { sex: SEX, region: ["east", "west"] };
const oneLow = people(TWO, 200, ({ sex, region }) => (sex === "f" && region === "west" ? 0.3 : 0.5));

test("a subgroup's figures are Clopper and Pearson's limits, squared and added, at the family's level", async () => {
  const result = await search(oneLow, ["sex", "region"]);
  expect(result).toMatchObject({ searched: 8, confidence: near(1 - 0.05 / 8), verdict: null });
  // The limits are from scipy.stats.beta.ppf, for 60 of 200 and 300 of 600.
  expect(result.subgroups).toMatchObject([
    {
      conditions: [
        { column: "sex", values: ["f"] },
        { column: "region", values: ["west"] },
      ],
      metric: "selectionRate",
      size: 200,
      rate: { value: 0.3, low: near(0.215254708), high: near(0.3956451) },
      others: { size: 600, rate: { value: 0.5, low: near(0.443555517), high: near(0.556444483) } },
      difference: { value: near(-0.2), low: near(-0.30182212), high: near(-0.088941616) },
      excess: near(-40),
    },
  ]);
});

test("three of five attributes in 288 cells are named once, with no parent, part or complement", async () => {
  const attributes = {
    sex: SEX,
    race: RACE,
    kids: [0, 1, 2, 3],
    region: ["x", "y", "z"],
    plan: ["p", "q", "r"],
  };
  const rows = people(attributes, 1000, ({ sex, race, kids }) =>
    sex === "f" && race === "b" && kids >= 2 ? 0.3 : 0.5,
  );
  expect(found(await search(rows, Object.keys(attributes)))).toEqual(["sex is f, race is b, kids is 2 to 3"]);
  // These two tie: each is an eighth of the rows, of which half are harmed.
  const [shallow] = found(await search(rows, Object.keys(attributes), { depth: 2 }));
  expect(["sex is f, race is b", "race is b, kids is 2 to 3"]).toContain(shallow);
});

test("a small, badly hit part of a large subgroup comes first, and both directions are searched", async () => {
  const rows = people({ sex: SEX, race: RACE, region: [..."stuvwxyz"] }, 5000, ({ sex, race, region }) => {
    if (race === "b" && region === "s" && sex === "f") return 0.25;
    if (race === "c" && region === "t" && sex === "m") return 0.7;
    return sex === "f" ? 0.42 : 0.5;
  });
  expect(found(await search(rows, ["sex", "race", "region"]))).toEqual([
    "sex is m, race is c, region is t",
    "sex is f, race is b, region is s",
    "sex is f",
  ]);
});

test("of two halves, the one with fewer selected or more errors is named; else the smaller side", async () => {
  const halves = people({ sex: SEX, label: [0] }, 1000, ({ sex }) => (sex === "f" ? 0.3 : 0.5));
  expect(found(await search(halves, "sex"))).toEqual(["sex is f"]);
  expect(found(await search(halves, "sex", { label: "label", metric: "falsePositiveRate" }))).toEqual([
    "sex is m",
  ]);
  const fewMen = halves.map((row) => ({ ...row, n: row.sex === "m" ? row.n / 5 : row.n }));
  expect(found(await search(fewMen, "sex"))).toEqual(["sex is m"]);
});

test("a gap that starts inside a band is one finding, with the band as its neighbour", async () => {
  const rows = people({ sex: SEX, age: AGES }, 1000, ({ sex, age }) =>
    sex === "f" && age >= 57 ? 0.3 : 0.5,
  );
  const result = await search(rows, ["sex", "age"]);
  expect(found(result)).toEqual(["sex is f, age is 60 or over"]);
  expect(result.subgroups[0].conditions[1].values).toEqual(["60 to <70", ">=70"]);
  expect(result.subgroups[0].neighbours.map(wordsOf)).toEqual(["sex is f, age is 50 or over"]);
});

test("rows that lack one attribute count in the others, and on neither side of that one", async () => {
  const rows = people({ sex: SEX, region: ["east", "west", null] }, 1000, ({ sex }) =>
    sex === "f" ? 0.3 : 0.5,
  );
  expect((await search(rows, ["sex", "region"])).subgroups).toMatchObject([
    { size: 3000, others: { size: 3000 } },
  ]);
  const oddUnknown = people({ sex: SEX, region: ["east", "west", null] }, 1000, ({ region }) =>
    region ? 0.5 : 0.1,
  );
  expect(found(await search(oddUnknown, ["sex", "region"]))).toEqual([]);
});

test("rows without a label count only in the rates that need none", async () => {
  const rows = people({ sex: SEX, label: [0, 1, null] }, 1000, ({ sex }) => (sex === "f" ? 0.3 : 0.5));
  const result = await search(rows, "sex", { label: "label" });
  expect(Object.fromEntries(result.subgroups.map(({ metric, among }) => [metric, among]))).toEqual({
    selectionRate: 3000,
    falsePositiveRate: 1000,
    falseNegativeRate: 1000,
  });
  expect(result.confidence).toBeCloseTo(1 - 0.05 / 6);
});

test("weights move the rates, and their units do not matter", async () => {
  const weighted = (unit) => oneLow.map((row) => ({ ...row, n: 10 * row.n, w: unit * (row.said ? 2 : 1) }));
  const [one, other] = await Promise.all(
    [1, 0.001].map((unit) => search(weighted(unit), ["sex", "region"], { weight: "w" })),
  );
  expect(one.subgroups).toMatchObject([
    { size: 2000, rate: { value: near(0.6 / 1.3) }, others: { rate: { value: near(2 / 3) } } },
  ]);
  expect(other.subgroups[0].difference.low).toBeCloseTo(one.subgroups[0].difference.low, 9);
});

test("a gap that rests on a few households is no finding once they are named", async () => {
  const homes = oneLow.flatMap((row, cell) =>
    Array.from({ length: row.n / 20 }, (_, index) => ({ ...row, n: 20, home: `${cell}-${index}` })),
  );
  expect(found(await search(homes, ["sex", "region"]))).toHaveLength(1);
  expect(found(await search(homes, ["sex", "region"], { cluster: "home" }))).toEqual([]);
  const many = homes.flatMap((row) =>
    Array.from({ length: 100 }, (_, copy) => ({ ...row, home: `${row.home}-${copy}` })),
  );
  const result = await search(many, ["sex", "region"], { cluster: "home" });
  expect(found(result)).toEqual(["sex is f, region is west"]);
  // Twenty rows that are alike tell no more than one, so the interval is about √20 times as wide.
  expect(result.clusters.widening / Math.sqrt(20)).toBeGreaterThan(0.95);
  expect(result.clusters.widening / Math.sqrt(20)).toBeLessThan(1.3);
});

test("each model of a file in long form is searched by itself", async () => {
  const rows = people({ ...TWO, version: ["new", "old"] }, 1000, ({ sex, version }) =>
    sex === "f" && version === "old" ? 0.3 : 0.5,
  );
  expect((await search(rows, ["sex", "region"], { model: "version" })).subgroups).toMatchObject([
    { model: "old", size: 2000 },
  ]);
});

test("a pass needs every subgroup to be within the tolerance", async () => {
  const verdict = async (rows, options) =>
    (await search(rows, ["sex", "region"], { tolerance: 0.05, ...options })).verdict;
  expect(await verdict(oneLow)).toBe("exceeds");
  expect(await verdict(oneLow, { tolerance: undefined, minRatio: 0.9 })).toBe("exceeds");
  expect(await verdict(people(TWO, 200, () => 0.5))).toBe("inconclusive");
  expect(await verdict(people(TWO, 20_000, ({ sex }) => (sex === "f" ? 0.48 : 0.5)))).toBe("within");
  const small = people(TWO, 20_000, () => 0.5).concat({ sex: "x", region: "east", said: 0, n: 29 });
  expect(await verdict(small)).toBe("within");
  expect(await verdict(small, { minGroup: 20 })).toBe("exceeds");
  // One subgroup has no true case, so nothing is known of its true positive rate.
  const labelled = people(TWO, 20_000, () => 0.5).map((row) => ({
    ...row,
    label: Number(row.sex === "m" || row.region === "east"),
  }));
  expect(await verdict(labelled, { label: "label", criterion: "equal-opportunity" })).toBe("inconclusive");
});

test("the gap that could be missed agrees with the normal formula, and falls with size", async () => {
  const { detectable } = await search(
    people(TWO, 250_000, () => 0.5),
    ["sex", "region"],
  );
  expect(detectable.map(({ size }) => size)).toEqual([100, 1000, 10_000]);
  // 2.734 is the normal deviate for 0.05 / 8 in two tails, and 0.842 that for a power of 80%.
  expect(detectable[2].gap).toBeCloseTo((2.734 + 0.842) * Math.sqrt(0.25 / 10_000 + 0.25 / 990_000), 3);
  expect(detectable[0].gap).toBeGreaterThan(9 * detectable[2].gap);
});

test("a numeric column with words in it is not banded, and says why", async () => {
  const rows = people({ age: [...AGES, "refused"] }, 100, () => 0.5);
  expect(codesOf((await search(rows, "age")).warnings)).toContain("not-banded");
  expect((await search(rows, "age", { alsoMissing: "refused" })).attributes[0].values).toHaveLength(6);
});

test.each([
  [{ labelProxy: "said" }, "--label-proxy cannot be used"],
  [{ given: "region" }, "--given cannot be used"],
  [{ actual: "n" }, "--actual cannot be used"],
  [{ metric: "meanError" }, "--metric meanError cannot be used"],
  [{ criterion: "calibration" }, "--criterion calibration cannot be used"],
  [{ metric: "precision" }, "precision needs --label"],
  [{ score: "n" }, "--score needs --threshold"],
  [{ codes: "n" }, "--codes"],
  [{ minGroup: 1000 }, "No subgroup has 1,000 rows"],
])("%j is refused by name", (options, message) =>
  expect(search(oneLow, ["sex", "region"], options)).rejects.toThrow(message),
);

test("too many candidates are refused, with a depth that fits", async () => {
  const rows = AGES.map((index) => ({
    a: `v${index}`,
    b: `v${index}`,
    c: `v${index}`,
    said: index % 2,
    n: 50,
  }));
  // 3 × 60 + 3 × 60² + 60³
  await expect(search(rows, ["a", "b", "c"])).rejects.toThrow(/226,980 subgroups.*--depth 2/);
});

test("in a slice of the study, rare heavy rows make few false findings, and a planted subgroup comes first", async () => {
  const run = (words, repeats) =>
    measure(
      SUBGROUP_WORLDS.find(({ name }) => name.includes(words)),
      repeats,
    );
  expect((await run("2% weigh 30", 300)).found).toBeLessThanOrEqual(0.05);
  expect((await run("15 points", 40)).namedFirst).toBeGreaterThan(0.8);
});

// The correction by checked rows. In most tables here the checked rows mirror the rows like them exactly, so the
// corrected value must equal the true one, which is worked out from the rows themselves.
import { expect, test } from "vitest";
import { SURNAME_COUNTS } from "../../src/tasks/demo/surname-counts.js";
import {
  auditCounts,
  codesOf,
  expectInside,
  gapIn,
  groupIn,
  near,
  shareOf,
  TWEETS,
  total,
  without,
} from "../tables.js";

const COMPAS = Object.entries(SURNAME_COUNTS).flatMap(([group, guesses]) =>
  Object.entries(guesses).flatMap(([guess, counts]) =>
    counts.flatMap((n, cell) => (n > 0 ? [{ group, guess, said: cell >> 1, truth: cell & 1, n }] : [])),
  ),
);
const GUESSED = { groupProxy: "guess", reference: "white" };
const BLACK = { group: "black" };

const blank = (row, columns) => ({ ...row, ...Object.fromEntries(columns.map((name) => [name, null])) });

/** Each row is checked, and stands for `timesOf(row)` rows in all. `whole` is the same table with nothing hidden. */
const partlyChecked = (rows, columns, timesOf = () => 5) => ({
  seen: rows.flatMap((row) => [row, { ...blank(row, columns), n: row.n * (timesOf(row) - 1) }]),
  whole: rows.map((row) => ({ ...row, n: row.n * timesOf(row) })),
});

/** Splits each row in two, of which the first takes about the share `partOf(row)`. */
const divided = (rows, partOf, first, second) =>
  rows
    .flatMap((row) => {
      const n = Math.round(row.n * partOf(row));
      return [
        { ...row, ...first(row), n },
        { ...row, ...second(row), n: row.n - n },
      ];
    })
    .filter(({ n }) => n > 0);

function trueGap(rows, among = () => true, [group, reference] = ["black", "white"]) {
  const rate = (name) =>
    shareOf(
      rows,
      (row) => row.said,
      (row) => row.group === name && among(row),
    );
  return rate(group) - rate(reference);
}
const isNegative = (row) => !row.truth;
const widthOf = ({ low, high }) => high - low;

test("checked rows recover the gaps that guessed surnames hide in COMPAS", async () => {
  const result = await auditCounts(partlyChecked(COMPAS, ["group"]).seen, { ...GUESSED, label: "truth" });
  // The true and the guessed gaps were worked out with pandas from ProPublica's rows.
  expect(gapIn(result, "selectionRate", BLACK)).toMatchObject({
    difference: { kind: "estimated", value: near(0.2402) },
    proxy: { basis: "corrected", checkedRows: 7214, naive: { value: near(0.058887) } },
  });
  expect(gapIn(result, "falsePositiveRate", BLACK)).toMatchObject({
    difference: { value: near(0.213925) },
    ratio: { value: near(805 / 1795 / (349 / 1488)) },
    proxy: { naive: { value: near(0.016213) } },
  });
  expect(codesOf(result.warnings)).toContain("self-reported");

  const qualityOf = (name) => result.proxyQuality.find(({ value }) => value === name);
  expect(qualityOf("black")).toMatchObject({
    precision: { value: near(766 / 918) },
    recall: { value: near(766 / 3696) },
  });
  expect(qualityOf("white")).toMatchObject({
    precision: { value: near(1905 / 5096) },
    recall: { value: near(1905 / 2454) },
  });
});

test("the interval allows for two groups drawing on the same rows", async () => {
  // With a useless guess and very many rows, the gap is that between two shares of one sample of checked rows.
  const rows = [
    ["a", 0, 700],
    ["a", 1, 300],
    ["b", 0, 550],
    ["b", 1, 450],
  ].map(([group, said, n]) => ({ group, guess: "a", said, n }));
  const { seen } = partlyChecked(rows, ["group"], () => 10_000);
  const { difference } = gapIn(
    await auditCounts(seen, { groupProxy: "guess", reference: "a" }),
    "selectionRate",
  );
  // The delta method, from the share of b among the 750 selected and the 1,250 other checked rows.
  const gapAt = (selected, other) => {
    const rate = (yes, no) => (750 * yes) / (750 * yes + 1250 * no);
    return rate(selected, other) - rate(1 - selected, 1 - other);
  };
  const [selected, other, step] = [450 / 750, 550 / 1250, 1e-6];
  const error = Math.hypot(
    ((gapAt(selected + step, other) - 0.15) / step) * Math.sqrt((selected * (1 - selected)) / 750),
    ((gapAt(selected, other + step) - 0.15) / step) * Math.sqrt((other * (1 - other)) / 1250),
  );
  expect(difference.value).toBeCloseTo(0.15, 9);
  expect(widthOf(difference) / (2 * 1.96 * error)).toBeCloseTo(1, 1);
});

test("guesses and decisions may be checked at different rates", async () => {
  const { seen, whole } = partlyChecked(
    COMPAS,
    ["group"],
    ({ guess, said }) => (guess === "white" ? 9 : 2) + said,
  );
  const result = await auditCounts(seen, GUESSED);
  expect(gapIn(result, "selectionRate", BLACK).difference.value).toBeCloseTo(trueGap(whole), 9);
  expect(result.proxyQuality.find(({ value }) => value === "black").recall.value).toBeCloseTo(
    shareOf(
      whole,
      (row) => row.guess === "black",
      (row) => row.group === "black",
    ),
    9,
  );
});

const BY_SEX = divided(
  COMPAS,
  ({ group, said }) => (group === "black" && said ? 0.3 : 0.5),
  () => ({ sex: "f" }),
  () => ({ sex: "m" }),
);

test("strata and intersections each get their own rows' gap", async () => {
  const { seen, whole } = partlyChecked(BY_SEX, ["group"]);
  const expected = trueGap(whole, ({ sex }) => sex === "f");
  const strata = await auditCounts(seen, { ...GUESSED, given: "sex" });
  expect(gapIn(strata, "selectionRate", { ...BLACK, stratum: "f" }).difference.value).toBeCloseTo(
    expected,
    9,
  );
  const crossed = await auditCounts(seen, {
    ...GUESSED,
    group: ["group", "sex"],
    intersect: true,
    reference: ["white", "f"],
  });
  expect(gapIn(crossed, "selectionRate", { group: ["black", "f"] }).difference.value).toBeCloseTo(
    expected,
    9,
  );
});

test("weights count, and their units change nothing", async () => {
  const { seen, whole } = partlyChecked(BY_SEX, ["group"]);
  const weightOf = ({ sex }) => (sex === "f" ? 3 : 1);
  const gapWith = async (unit) => {
    const rows = seen.map((row) => ({ ...row, w: unit * weightOf(row) }));
    return gapIn(await auditCounts(rows, { ...GUESSED, weight: "w" }), "selectionRate", BLACK).difference;
  };
  const { value, low, high } = await gapWith(1);
  expect(value).toBeCloseTo(trueGap(whole.map((row) => ({ ...row, n: row.n * weightOf(row) }))), 9);
  expect(await gapWith(1000)).toMatchObject({ value: near(value), low: near(low), high: near(high) });
});

test("probabilities narrow the interval even when wrong, and a group that they never name is audited", async () => {
  const rows = divided(
    COMPAS.map((row) => ({ ...row, guess: "white" })),
    ({ group }) => (group === "black" ? 0.85 : 0.15),
    () => ({ pw: 0.6, pb: 0.3 }),
    () => ({ pw: 0.9, pb: 0.05 }),
  );
  const { seen, whole } = partlyChecked(rows, ["group"], () => 50);
  const graded = await auditCounts(seen, { groupProbability: ["white=pw", "black=pb"], reference: "white" });
  const { difference } = gapIn(graded, "selectionRate", BLACK);
  expect(difference.value).toBeCloseTo(trueGap(whole), 9);
  expect(widthOf(difference)).toBeLessThan(
    0.9 * widthOf(gapIn(await auditCounts(seen, GUESSED), "selectionRate", BLACK).difference),
  );
  expect(gapIn(graded, "selectionRate", { group: "hispanic" }).difference.value).toBeCloseTo(
    trueGap(whole, undefined, ["hispanic", "white"]),
    9,
  );
});

test("a gap is the difference of the two rates shown, however the checked rows fall into bands", async () => {
  const rows = divided(
    COMPAS,
    ({ group }) => (group === "hispanic" ? 0.8 : 0.3),
    () => ({ pw: 0.5, pb: 0.1, ph: 0.4 }),
    () => ({ pw: 0.5, pb: 0.1, ph: 0.1 }),
  );
  const { seen } = partlyChecked(rows, ["group"], ({ ph }) => (ph > 0.2 ? 3 : 7));
  const result = await auditCounts(seen, {
    groupProbability: ["white=pw", "black=pb", "hispanic=ph"],
    reference: "white",
  });
  const rateOf = (name) => groupIn(result, name).metrics.selectionRate.value;
  expect(gapIn(result, "selectionRate", BLACK).difference.value).toBeCloseTo(
    rateOf("black") - rateOf("white"),
    9,
  );
});

/** In each group and decision, 15 rows in each band of a judge's score. The judge errs only where it is unsure. */
const JUDGED = ["black", "white"].flatMap((group) =>
  [0, 1].flatMap((said) => {
    const errors = group === "black" && said ? 7 : 3;
    return [
      [0.02, 0],
      [0.3, errors],
      [0.7, 15 - errors],
      [0.98, 15],
    ].flatMap(([score, cases]) =>
      [15 - cases, cases].flatMap((n, truth) => (n > 0 ? [{ group, said, score, truth, n }] : [])),
    );
  }),
);
const isUnsure = ({ score }) => score > 0.1 && score < 0.9;
const SCORED = { labelProxyScore: "score", label: "truth", reference: "white" };

test("a score's unsure rows may be checked more often than its sure ones", async () => {
  const { seen, whole } = partlyChecked(JUDGED, ["truth"], (row) => (isUnsure(row) ? 4 : row.said ? 40 : 90));
  const result = await auditCounts(seen, SCORED);
  expect(gapIn(result, "falsePositiveRate")).toMatchObject({
    difference: { value: near(trueGap(whole, isNegative)) },
    proxy: { naive: { value: near(trueGap(whole, ({ score }) => score < 0.5)) } },
  });
  expect(result.proxyQuality.find(({ group }) => group[0] === "black").precision.value).toBeCloseTo(
    shareOf(
      whole,
      (row) => row.truth,
      (row) => row.group === "black" && row.score > 0.5,
    ),
    9,
  );
});

test("checking only the unsure rows says nothing of the sure ones", async () => {
  const { seen, whole } = partlyChecked(JUDGED, ["truth"], () => 20);
  const result = await auditCounts(
    seen.map((row) => (isUnsure(row) ? row : blank(row, ["truth"]))),
    SCORED,
  );
  const { difference } = gapIn(result, "falsePositiveRate");
  expect(difference.kind).toBe("bounded");
  expectInside(difference, trueGap(whole, isNegative));
  expect(codesOf(result.warnings)).toContain("unchecked-kinds");
});

test("a score may stand in for a covariate", async () => {
  const { seen, whole } = partlyChecked(JUDGED, ["truth"], (row) => (isUnsure(row) ? 4 : 40));
  const result = await auditCounts(seen, { givenProxyScore: "score", given: "truth=1", reference: "white" });
  const gaps = result.comparisons.filter(
    ({ metric, stratum }) => metric === "selectionRate" && stratum !== null,
  );
  expect(gaps.map(({ difference }) => difference.value)).toContainEqual(
    near(trueGap(whole, (row) => row.truth)),
  );
});

const TWICE = divided(
  COMPAS,
  ({ group, said }) => (group === "black" && said ? 0.3 : 0.1),
  ({ truth }) => ({ proxy: 1 - truth }),
  ({ truth }) => ({ proxy: truth }),
);
const BOTH = { ...GUESSED, labelProxy: "proxy", label: "truth" };

test("a guessed group and a judged label are corrected together", async () => {
  const result = await auditCounts(partlyChecked(TWICE, ["group", "truth"]).seen, BOTH);
  expect(gapIn(result, "falsePositiveRate", BLACK).difference.value).toBeCloseTo(0.213925, 6);
  expect(result.proxies.map(({ of }) => of).sort()).toEqual(["group", "label"]);
  const judge = result.proxyQuality.find(({ of, group }) => of === "label" && group[0] === "black");
  expect(judge.errorRate.value).toBeCloseTo(
    shareOf(
      TWICE,
      (row) => row.proxy !== row.truth,
      (row) => row.group === "black",
    ),
    9,
  );
});

test("a row checked for its group is not taken as checked for its label", async () => {
  const { seen } = partlyChecked(TWICE, ["group"]);
  const result = await auditCounts(without(seen, "truth"), { ...BOTH, label: undefined });
  expect(gapIn(result, "selectionRate", BLACK).difference.value).toBeCloseTo(0.2402, 6);
  const { difference, verdict } = gapIn(result, "falsePositiveRate", BLACK);
  expect([difference.kind, verdict]).toEqual(["bounded", "inconclusive"]);
  expect(widthOf(difference)).toBeGreaterThan(1.9);
});

test("with no proxy, checked rows drawn by decision are weighted up to all rows", async () => {
  const checked = without(TWEETS, "proxy").map((row) => ({ ...row, n: row.n * (row.said ? 3 : 1) }));
  const rows = without(TWEETS, "proxy", "truth").map((row) => ({ ...row, n: row.n * 20 }));
  const result = await auditCounts(rows, { label: "truth", validation: [checked], reference: "white" });
  // Worked out with pandas from the tweets of Davidson et al.
  expect(gapIn(result, "falsePositiveRate")).toMatchObject({
    difference: { value: near(0.025139) },
    proxy: { basis: "corrected", naive: { kind: "undefined" }, checkedRows: total(checked, () => 1) },
  });
  expect(result.proxyQuality).toEqual([]);
});

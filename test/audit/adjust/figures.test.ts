// Expected values are from statsmodels 0.15 on the same rows. With one category as the control, the adjusted gap is
// least squares' coefficient of the group (Frisch–Waugh–Lovell), and the errors beside it are HC1.
import { expect, test } from "vitest";
import { audit, formatAudit } from "../../../src/core.js";
import { codesOf, gapIn } from "../../tables.js";
import { ADJUSTED, applicants } from "./applicants.js";

const ROWS = applicants(3000);
const ofB = (result, metric = "selectionRate", more = {}) => gapIn(result, metric, { group: "b", ...more });
const errorOf = ({ low, high }) => (high - low) / 2 / 1.96;

test("the odds ratios are a logistic regression's on all rows, with a number of few values as a category", async () => {
  const result = await audit(ROWS, ADJUSTED);
  for (const [group, figures] of Object.entries({
    b: [1.864962, 1.537672, 2.261914],
    c: [1.040469, 0.814499, 1.329131],
  })) {
    const { value, low, high } = gapIn(result, "selectionRate", { group }).adjustment.oddsRatio;
    expect([value, low, high]).toEqual(figures.map((figure) => expect.closeTo(figure, 3)));
  }
  expect(ofB(await audit(ROWS, { ...ADJUSTED, weight: "weight" })).adjustment.oddsRatio.value).toBeCloseTo(
    1.800752,
    3,
  );
});

test("the raw gap stands beside the adjusted one, and the controls' parts add up to the distance", async () => {
  const result = await audit(ROWS, { ...ADJUSTED, metric: "selectionRate", tolerance: 0.05 });
  const { difference, ratio, adjustment, verdict } = ofB(result);
  expect(adjustment.raw.value).toBeCloseTo(0.263073, 6);
  // Overlap weights from a plain logistic regression, which is right here, give rates of 0.4553 and 0.3301.
  expect(Math.abs(difference.value - (0.4553 - 0.3301))).toBeLessThan(0.01);
  expect(ratio.value).toBeCloseTo(0.4553 / 0.3301, 1);
  expect(adjustment.explained.map(({ column, value }) => [column, value > 0.01])).toEqual(
    ADJUSTED.adjust.map((column) => [column, true]),
  );
  expect(adjustment.explained.reduce((total, { value }) => total + value, difference.value)).toBeCloseTo(
    0.263073,
    6,
  );
  expect([verdict, result.verdict, adjustment.overlap > 0.95]).toEqual(["exceeds", "exceeds", true]);
  const text = formatAudit(result).replaceAll(/\s+/g, " ");
  expect(text).toContain("The raw gap is +26.3 points");
  expect(text).toContain("adjusting can hide discrimination");
  expect(formatAudit(result, "csv")).toMatch(/^raw-difference,.*,b,a,.*,0\.26307/m);
});

test("a raw gap that is pooled over strata is not called the plain raw gap", async () => {
  const result = await audit(ROWS, { ...ADJUSTED, adjust: "debt", given: "job" });
  expect(formatAudit(result).replaceAll(/\s+/g, " ")).toContain("The raw gap within strata is");
});

const PAY = { prediction: undefined, predicted: "pay" };
test.each([
  ["selectionRate", {}, 0.232127, 0.020275],
  ["truePositiveRate", { label: "defaulted" }, 0.280765, 0.035611],
  ["falseNegativeRate", { label: "defaulted" }, -0.280765, 0.035611],
  ["precision", { label: "defaulted" }, 0.022117, 0.034172],
  ["meanPrediction", PAY, -1.960322, 0.127426],
  ["meanPrediction", { ...PAY, weight: "weight" }, -1.978405, 0.139036],
])("%s under %j, adjusted for a category", async (metric, options, value, error) => {
  const { differenceAlone: gap, adjustment } = ofB(
    await audit(ROWS, { ...ADJUSTED, adjust: "job", ...options }),
    metric,
  );
  expect(Math.abs(gap.value - value)).toBeLessThan(error / 20);
  expect(errorOf(gap) / error).toBeGreaterThan(0.99);
  // Every mean of a numeric model leaves room for a row twice as far out as any seen.
  expect(errorOf(gap) / error).toBeLessThan(metric === "meanPrediction" ? 1.3 : 1.1);
  expect(adjustment.oddsRatio === null).toBe(metric === "meanPrediction");
});

test("an outcome is adjusted too, inside strata and pooled over them", async () => {
  const { outcomes } = await audit(ROWS, { ...ADJUSTED, adjust: "job", outcome: "pay", given: "office" });
  const own = outcomes.filter(({ metric, group }) => metric === "meanOutcome" && group[0] === "b");
  expect(own.map(({ stratum, adjustment }) => [stratum, adjustment.raw.kind])).toEqual(
    [null, ["east"], ["west"], null].map((stratum) => [stratum, "estimated"]),
  );
  expect(own.find(({ pooled }) => pooled).difference.value).toBeCloseTo(-1.962673, 2);
});

test("an amount written in percent is adjusted in the units as written", async () => {
  const rows = ROWS.map((row) => ({ ...row, pay: `${row.pay}%` }));
  expect(
    ofB(await audit(rows, { ...ADJUSTED, ...PAY, adjust: "job" }), "meanPrediction").difference.value,
  ).toBeCloseTo(-1.96, 2);
});

test("copies of a row, in one cluster, do not narrow the interval", async () => {
  const few = ROWS.slice(0, 600);
  const copies = few.flatMap((row) => Array(5).fill(row));
  const [once, clustered] = [
    ofB(await audit(few, ADJUSTED)),
    ofB(await audit(copies, { ...ADJUSTED, cluster: "id" })),
  ];
  expect(errorOf(clustered.difference) / errorOf(once.difference)).toBeGreaterThan(0.9);
  expect(clustered.widening).toBeGreaterThan(1.8);
});

/** Every third row is checked. The guess is wrong in every seventh. */
const guessed = (column, wrong) =>
  ROWS.map((row) => ({
    ...row,
    guess: row.id % 7 ? row[column] : wrong(row),
    [column]: row.id % 3 ? null : row[column],
  }));

test.each([
  ["group", { groupProxy: "guess" }, "selectionRate", () => "a", 0.232127],
  [
    "defaulted",
    { label: "defaulted", labelProxy: "guess" },
    "truePositiveRate",
    (row) => 1 - row.defaulted,
    0.280765,
  ],
  ["office", { given: "office=east", givenProxy: "guess=east" }, "selectionRate", () => "east", 0.232127],
  ["refused", { predictionProxy: "guess" }, "selectionRate", () => 0, 0.232127],
  ["pay", { ...PAY, predictionProxyScore: "guess" }, "meanPrediction", () => 40, -1.960322],
])(
  "with %s checked in a third of the rows, the interval holds the full column's gap",
  async (column, options, metric, wrong, truth) => {
    const { comparisons } = await audit(guessed(column, wrong), { ...ADJUSTED, adjust: "job", ...options });
    const { difference, proxy } = comparisons.find(
      (each) => each.metric === metric && each.group[0] === "b" && each.proxy,
    );
    expect([proxy.basis, difference.kind, proxy.naive.kind]).toEqual(["corrected", "estimated", "estimated"]);
    expect([difference.low > 0, difference.high < 0]).toContain(true);
    expect([difference.low < truth, truth < difference.high]).toEqual([true, true]);
  },
);

test("checked rows that are matched by id give what a partly filled column does", async () => {
  const rows = guessed("group", () => "a");
  const options = { ...ADJUSTED, groupProxy: "guess" };
  const validation = [rows.filter(({ group }) => group).map(({ id, group }) => ({ id, group }))];
  const matched = await audit(
    rows.map(({ group, ...row }) => row),
    { ...options, validation, id: "id" },
  );
  expect(ofB(matched).difference.value).toBeCloseTo(ofB(await audit(rows, options)).difference.value, 6);
});

test("with no checked row, the shortcut is shown with its assumption, and nothing passes", async () => {
  const rows = ROWS.map(({ group, ...row }) => ({ ...row, guess: group }));
  const result = await audit(rows, {
    ...ADJUSTED,
    adjust: "job",
    groupProxy: "guess",
    metric: "selectionRate",
    tolerance: 0.9,
  });
  expect(ofB(result).proxy.naive.value).toBeCloseTo(0.232127, 2);
  expect([result.verdict, ofB(result).difference.kind]).toEqual(["undefined", "undefined"]);
  expect(codesOf(result.assumptions)).toContain("adjusted-on-guesses");
});

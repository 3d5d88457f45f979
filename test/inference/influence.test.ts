// The shared linearisation, against R's survey 4.5. Each test gives the call that made its figures, on the same rows.
import { expect, test } from "vitest";
import { groupBy } from "../../src/collections/group-by.js";
import { weightedUp } from "../../src/inference/design.js";
import { combinedInfluence, correlationOf, linearise, standardError } from "../../src/inference/influence.js";

function cellOf(row, amounts = []) {
  const { w = 1 } = row;
  const moments = amounts.map((x) => ({
    sum: w * x,
    squares: w * x * x,
    weightedSum: w * w * x,
    weightedSquares: w * w * x * x,
  }));
  return { ...row, tally: { rows: 1, weight: w, weightSquared: w * w, heaviest: w, moments } };
}

const among = (counts, amount) => ({
  termsOf: (cell) => ({ numerator: Number(counts(cell)), denominator: Number(counts(cell)) }),
  amount,
});
const rateIn = (b) => ({
  termsOf: (cell) => ({ numerator: cell.b === b ? cell.yes : 0, denominator: Number(cell.b === b) }),
});
const gapOf = (reference, group) =>
  combinedInfluence([
    [1, group.influence],
    [-1, reference.influence],
  ]);

const SURVEY = Array.from({ length: 240 }, (_, i) => {
  const [bucket, b] = [(i * i + Math.floor(i / 7)) % 12, Number((i * 3) % 7 < 3)];
  const x = ((i * 11) % 17) + bucket / 2 + 2 * b;
  const y = 0.8 * x + ((i * 5) % 9);
  const yes = Number((i * 13) % 10 < 3 + (bucket % 4));
  return cellOf({ w: 1 + ((i * 7) % 5), bucket, b, yes }, [x, y, y - x]);
});
const EXACT = [{ cells: SURVEY }];
const means = [0, 1].map((b) =>
  linearise(
    among((cell) => cell.b === b, 0),
    EXACT,
  ),
);

test("weighted means and their gap have survey's standard errors", () => {
  // svyby(~x, ~b, svydesign(~1, weights = ~w), svymean, covmat = TRUE), and svycontrast. It divides by n − 1.
  const errorOf = (influence) => standardError(influence) * Math.sqrt(240 / 239);
  expect(means[0].value).toBeCloseTo(10.7158536585, 9);
  expect(means[1].value).toBeCloseTo(12.485483871, 9);
  expect(errorOf(means[0].influence)).toBeCloseTo(0.501957258547, 10);
  expect(errorOf(means[1].influence)).toBeCloseTo(0.578800227531, 10);
  expect(errorOf(gapOf(...means))).toBeCloseTo(0.76614, 5);
});

test("means of two columns over the same rows have survey's correlation", () => {
  // cov2cor(vcov(svymean(~x + y, design)))
  const [x, y] = [0, 1].map(
    (amount) =>
      linearise(
        among(() => true, amount),
        EXACT,
      ).influence,
  );
  expect(correlationOf(x, y, { change: 2 })).toBeCloseTo(0.838018102344, 10);
});

test("with clusters, rates, means and their gaps have the errors of survey's jackknife", () => {
  // The same svyby on as.svrepdesign(svydesign(~bucket, weights = ~w), type = "JK1", mse = TRUE)
  const errorOf = (influence) => standardError(influence, { byCluster: true });
  const rates = [0, 1].map((b) => linearise(rateIn(b), EXACT));
  expect(errorOf(rates[0].influence)).toBeCloseTo(0.036198759126, 10);
  expect(errorOf(rates[1].influence)).toBeCloseTo(0.0463521030971, 10);
  expect(errorOf(gapOf(...rates))).toBeCloseTo(0.05117, 5);
  expect(errorOf(means[0].influence)).toBeCloseTo(0.731102584227, 10);
  expect(errorOf(means[1].influence)).toBeCloseTo(1.074003338981, 10);
  expect(errorOf(gapOf(...means))).toBeCloseTo(1.17035, 5);
});

test("a guessed group's rate and gap, from rows checked at two rates, are those of survey's two-phase design", () => {
  // svyratio and svytotal on twophase(list(~1, ~1), strata = list(NULL, ~h), subset = ~checked, method = "approx")
  const rows = Array.from({ length: 6000 }, (_, i) => {
    const b = Number((i * 3) % 7 < 3);
    const [yes, guess] = [Number((i * 13) % 10 < 3 + 2 * b), (i * 17) % 11 < 2 ? 1 - b : b];
    return { b, yes, h: 2 * guess + yes, isChecked: (i * 19) % 23 < (guess ? 6 : 2) };
  });
  const design = [...groupBy(rows, ({ h }) => h).values()].map((alike) => {
    const cells = alike.map(({ yes }) => cellOf({ yes }));
    const checked = alike.filter(({ isChecked }) => isChecked).map((row) => cellOf(row));
    return { cells, checked: weightedUp(cells, checked, () => 0) };
  });
  const [reference, group] = [0, 1].map((b) => linearise(rateIn(b), design));
  expect(group.value).toBeCloseTo(0.503994405032, 10);
  expect(group.value - reference.value).toBeCloseTo(0.2072243070531, 10);
  // survey divides by n − 1 in each post-stratum, which holds at least 100 checked rows.
  expect(standardError(group.influence) / 0.0174466123035).toBeCloseTo(1, 2);
  expect(standardError(gapOf(reference, group)) / 0.0278920287791).toBeCloseTo(1, 2);
});

test("a statistic with an empty denominator has no estimate", () => {
  expect(linearise(rateIn(2), EXACT)).toBeNull();
});

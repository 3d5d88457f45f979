// A population is a list of kinds of row, each with its expected number `n`. Nothing here calls the product.
import { randomBinomial } from "d3-random";

export const total = (rows, amount = () => 1) => rows.reduce((sum, row) => sum + row.n * amount(row), 0);
export const valuesOf = (rows, column) => [...new Set(rows.map((row) => row[column]))];
export const inGroup = (rows, group) => rows.filter((row) => row.group === group);

/** Splits each kind of row by a new column, whose values have the chances that `chancesOf` gives. */
export function split(rows, column, chancesOf) {
  return rows.flatMap((row) => {
    const chances = chancesOf(row);
    const entries = typeof chances === "number" ? [1 - chances, chances].entries() : chances;
    return [...entries].flatMap(([value, chance]) =>
      chance > 0 ? [{ ...row, [column]: value, n: row.n * chance }] : [],
    );
  });
}

/**
 * Groups a, b, … with a true case at the rate `base`. `says` is the model's rate of yes for other and for true
 * cases. `flags` is the proxy's, in the same order, or a function of the row.
 */
export function populationOf(...groups) {
  return groups.flatMap(({ rows, base, says, flags }, index) => {
    const cases = split([{ group: "abcdefgh"[index], n: rows }], "truth", () => base);
    const decided = split(cases, "said", ({ truth }) => says[truth]);
    return flags
      ? split(decided, "proxy", typeof flags === "function" ? flags : ({ truth }) => flags[truth])
      : decided;
  });
}

/** One sample of the kinds' expected total size. */
export function multinomial(kinds, random) {
  const binomial = randomBinomial.source(random);
  let [left, rest] = [Math.round(total(kinds)), total(kinds)];
  return kinds.flatMap((row, index) => {
    const n = index === kinds.length - 1 ? left : binomial(left, Math.min(1, row.n / rest))();
    [left, rest] = [left - n, rest - row.n];
    return n > 0 ? [{ ...row, n }] : [];
  });
}

/** One sample with each group's size fixed. */
export const sampleOf = (population, random) =>
  valuesOf(population, "group").flatMap((group) => multinomial(inGroup(population, group), random));

/** Takes `size` of the rows at random, without replacement. */
export function takeFrom(rows, size, random) {
  const taken = rows.map(() => 0);
  for (let left = total(rows), drawn = 0; drawn < size && left > 0; drawn++, left--) {
    let [place, index] = [Math.floor(random() * left), 0];
    for (; place >= rows[index].n - taken[index]; index++) place -= rows[index].n - taken[index];
    taken[index]++;
  }
  const part = (amount) =>
    rows.map((row, index) => ({ ...row, n: amount(row, index) })).filter(({ n }) => n > 0);
  return { taken: part((_, index) => taken[index]), rest: part(({ n }, index) => n - taken[index]) };
}

/** What a row adds to each metric's numerator and denominator. */
export const TERMS = {
  selectionRate: ({ said }) => [said, 1],
  truePositiveRate: ({ said, truth }) => [said * truth, truth],
  falsePositiveRate: ({ said, truth }) => [said * (1 - truth), 1 - truth],
  precision: ({ said, truth }) => [said * truth, said],
  f1: ({ said, truth }) => [2 * said * truth, said + truth],
  meanScorePositive: ({ score, truth }) => [score * truth, truth],
};

export function rateOf(rows, terms) {
  const over = (part) => total(rows, (row) => (row.weight ?? 1) * terms(row)[part]);
  return over(0) / over(1);
}

/** The rate of a group, had it the whole population's mix of strata. */
export function standardisedRate(population, group, terms) {
  const size = (rows) => total(rows, (row) => terms(row)[1]);
  return valuesOf(population, "stratum").reduce((rate, stratum) => {
    const rows = population.filter((row) => row.stratum === stratum);
    return rate + (size(rows) / size(population)) * rateOf(inGroup(rows, group), terms);
  }, 0);
}

export const precisionOf = (rows) => rateOf(rows, ({ proxy, truth }) => [proxy * truth, proxy]);
export const recallOf = (rows) => rateOf(rows, ({ proxy, truth }) => [proxy * truth, truth]);

// The intervals that others would give for the gap between groups b and a. Nothing here calls the product.
import { inGroup, rateOf, total } from "./population.mjs";

const Z = 1.959964;
const atItsWord = (rows) => rows.map((row) => ({ ...row, truth: row.proxy }));
const mean = (rows, amount) => total(rows, amount) / total(rows);

/** Newcombe's interval, from two Wilson intervals. */
function newcombe(rows, terms) {
  const [other, own] = ["a", "b"].map((group) => {
    const [value, size] = [
      rateOf(inGroup(rows, group), terms),
      total(inGroup(rows, group), (row) => terms(row)[1]),
    ];
    if (size === 0) return { value: 0.5, down: 0.5, up: 0.5 };
    const centre = (value * size + Z ** 2 / 2) / (size + Z ** 2);
    const reach = (Z * Math.sqrt(size * value * (1 - value) + Z ** 2 / 4)) / (size + Z ** 2);
    return { value, down: value - centre + reach, up: centre + reach - value };
  });
  const gap = own.value - other.value;
  return { low: gap - Math.hypot(own.down, other.up), high: gap + Math.hypot(own.up, other.down) };
}

/** PPI++ (Angelopoulos, Duchi and Zrnic 2023) on the estimating equation numerator − rate × denominator = 0. */
function powered(checked, unchecked, terms) {
  const [n, m] = [total(checked), total(unchecked)];
  const word = (row) => terms({ ...row, truth: row.proxy });
  const covariance = (rows, one, other) =>
    mean(rows, (row) => one(row) * other(row)) - mean(rows, one) * mean(rows, other);
  const residual = (of, rate) => (row) => of(row)[0] - rate * of(row)[1];
  const solved = (power) => {
    const part = (index) =>
      mean(checked, (row) => terms(row)[index] - power * word(row)[index]) +
      power * mean(unchecked, (row) => word(row)[index]);
    return { value: part(0) / part(1), denominator: part(1) };
  };
  const first = solved(1).value;
  const [real, guessed] = [residual(terms, first), residual(word, first)];
  const tuned =
    covariance(checked, real, guessed) /
    ((1 + n / m) * covariance([...checked, ...unchecked], guessed, guessed));
  const power = Math.min(1, Math.max(0, tuned || 0));
  const { value, denominator } = solved(power);
  const guess = residual(word, value);
  const error = (row) => residual(terms, value)(row) - power * guess(row);
  const variance =
    covariance(checked, error, error) / n + (power ** 2 * covariance(unchecked, guess, guess)) / m;
  return { value, variance: variance / denominator ** 2 };
}

export function baselinesOf({ sample, checked, unchecked }, terms) {
  const naive = newcombe(atItsWord(sample), terms);
  if (!checked) return { naive };
  const [other, own] = ["a", "b"].map((group) =>
    powered(inGroup(checked, group), inGroup(unchecked, group), terms),
  );
  const [gap, reach] = [own.value - other.value, Z * Math.sqrt(own.variance + other.variance)];
  return {
    naive,
    checkedOnly: newcombe(checked, terms),
    powered: Number.isFinite(reach) ? { low: gap - reach, high: gap + reach } : { low: -1, high: 1 },
  };
}

// The interval that a statistics package gives for clustered rows, written apart from the product's code.
import { median, rollup, sum } from "d3-array";
import { criticalValue } from "../src/stats/proportion.ts";

/**
 * The width of ±z clustered standard errors, for a weighted sum of ratios. Each term is a factor and its rows, as
 * `{ cluster, numerator, denominator }`.
 */
export function sandwichWidth(terms, alpha = 0.05) {
  const influences = terms.flatMap(([factor, rows]) => {
    const size = sum(rows, ({ denominator }) => denominator);
    const ratio = sum(rows, ({ numerator }) => numerator) / size;
    return rows.map(({ cluster, numerator, denominator }) => ({
      cluster,
      influence: (factor * (numerator - ratio * denominator)) / size,
    }));
  });
  const totals = rollup(
    influences,
    (own) => sum(own, ({ influence }) => influence),
    ({ cluster }) => cluster,
  );
  return (
    2 * criticalValue(alpha) * Math.sqrt(totals.size / (totals.size - 1)) * Math.hypot(...totals.values())
  );
}

/** A world's figure: our median width over the sandwich's. */
export function besideSandwich(width, runs) {
  const overSandwich = width / median(runs, ({ sandwich }) => sandwich);
  return { overSandwich, figures: { "Width over a clustered standard error's": overSandwich.toFixed(2) } };
}

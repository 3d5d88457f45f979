// Count rows on which two models have decided, and ways to pick from their comparison.
import { expect } from "vitest";
import { compare } from "../../../src/tasks/jobs.js";

/** Count rows from each group's cells (label, old, said) = 000, 001, 010 and so on. */
export const pairedRows = (groups) =>
  Object.entries(groups)
    .flatMap(([group, counts]) =>
      counts.map((n, cell) => ({ group, label: cell >> 2, old: (cell >> 1) & 1, said: cell & 1, n })),
    )
    .filter(({ n }) => n > 0);

/** ProPublica's COMPAS data, by whether a person reoffended, and by cuts at deciles 5 (old) and 7 (said). */
export const COMPAS = pairedRows({
  black: [990, 0, 358, 447, 532, 0, 391, 978],
  white: [1139, 0, 213, 136, 461, 0, 222, 283],
});

export const comparing = (rows, options = {}) =>
  compare(rows, { group: "group", baseline: "old", prediction: "said", count: "n", ...options });

export function only(entries, wanted) {
  const found = entries.filter((entry) =>
    Object.entries({ stratum: null, ...wanted }).every(
      ([key, value]) => String(entry[key]) === String(value),
    ),
  );
  expect(found).toHaveLength(1);
  return found[0];
}

export const widthOf = ({ low, high }) => high - low;

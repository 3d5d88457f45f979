// Tables whose every cell has exactly its stated rate, so that a search has no chance to contend with.
import { cross } from "d3-array";
import { subgroups } from "../../../src/tasks/jobs.js";

/** Count rows for every combination of the attributes' values, with `rows` in each. */
export function people(attributes, rows, rateOf) {
  const columns = Object.keys(attributes);
  return cross(...Object.values(attributes), (...values) =>
    Object.fromEntries(columns.map((column, index) => [column, values[index]])),
  ).flatMap((cell) => {
    const yes = Math.round(rows * rateOf(cell));
    return [
      { ...cell, said: 1, n: yes },
      { ...cell, said: 0, n: rows - yes },
    ];
  });
}

export const SEX = ["f", "m"];
export const RACE = ["a", "b", "c", "d"];
export const AGES = Array.from({ length: 60 }, (_, index) => 20 + index);

export const search = (rows, group, options = {}) =>
  subgroups(rows, { group, prediction: "said", count: "n", ...options });

export const wordsOf = (conditions) => conditions.map(({ text }) => text).join(", ");
export const found = (result) => result.subgroups.map(({ conditions }) => wordsOf(conditions));

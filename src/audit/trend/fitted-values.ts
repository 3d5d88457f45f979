// The two groups' own figures behind a gap's movement, fitted with the same weights as the gap.

import { sum } from "../../collections/sum.js";
import { totalOf } from "../../counts/tally.js";
import { isRate } from "../../fairness/metrics.js";
import { ROUNDING } from "../../fairness/verdict.js";
import { bearsOn } from "../../proxy/partition.js";
import type { BothGroups, Trend } from "./result.js";
import { type Observation, rowsCounted, type Series } from "./series.js";
import { averaging, sloping, type WeightedPeriod } from "./weighted-gaps.js";

function weightedValues(terms: readonly WeightedPeriod[]): BothGroups {
  const over = (side: 0 | 1) => sum(terms, ([{ values }, weight]) => weight * (values()[side].value ?? 0));
  return { group: over(0), reference: over(1) };
}

/** `fit` is a straight line, the place at which a step starts, or null for one level throughout. */
export function fittedValues(
  { subject, question }: Series,
  used: readonly Observation[],
  fit: "line" | number | null,
): Pick<Trend, "values" | "rowsPerPeriod"> {
  const [first, last] = [used[0], used.at(-1)];
  if (!first || !last || used.some(({ values }) => values().some(({ value }) => value === null)))
    return { values: null, rowsPerPeriod: null };

  const fittedAt = ({ place }: Observation): BothGroups => {
    if (fit !== "line")
      return weightedValues(
        averaging(used.filter((each) => fit === null || each.place < fit === place < fit)),
      );
    const { terms, middle } = sloping(used);
    const rise = terms.map(([each, weight]): WeightedPeriod => [each, weight * (place - middle)]);
    return weightedValues([...averaging(used), ...rise]);
  };
  const [before, after] = [fittedAt(first), fittedAt(last)];
  // A line through a rate that is close to 0 or 1 can end beyond them.
  const isImpossible =
    isRate(question.metric) &&
    [before, after].flatMap(Object.values).some((rate) => rate < 0 || rate > 1 + ROUNDING);
  const meanRows = (sideOf: (each: Observation) => Observation["group"]) =>
    sum(used, (each) => totalOf(rowsCounted(sideOf(each), question)).rows) / used.length;
  const isCountable = subject.spec.weight === undefined && !bearsOn(subject.table, question);
  return {
    values: isImpossible ? null : { before, after },
    rowsPerPeriod: isCountable
      ? { group: meanRows(({ group }) => group), reference: meanRows((each) => each.subject.reference) }
      : null,
  };
}

import { groupBy } from "../counts/slice.js";
import type { Counts } from "../counts/table.js";
import { CRITERIA } from "../fairness/criteria.js";
import type { Need } from "../fairness/metrics.js";
import { combine, type Tolerance } from "../fairness/verdict.js";
import { InputError } from "../spec/input-error.js";
import { CRITERION_NAMES, type CriterionName } from "../spec/options.js";
import { listOf, nameOf } from "../spec/phrases.js";
import { decides } from "./comparisons.js";
import type { Comparison, CriterionResult } from "./result.js";
import { lacks } from "./subject.js";

const FLAGS: Record<Need, string> = {
  prediction: "--prediction (or --score with --threshold)",
  label: "--label (or --label-proxy)",
  score: "--score",
  outcome: "--outcome",
};

/** The criteria that the data can speak to. It is an error to name another. */
export function availableCriteria(counts: Counts, named: readonly CriterionName[]): CriterionName[] {
  return CRITERION_NAMES.filter((name) => {
    const { metrics, needsGiven } = CRITERIA[name];
    const needs = counts.tables.flatMap((table) => metrics.flatMap((metric) => lacks(table, counts, metric)));
    const flags = [...new Set(needs)].map((need) => FLAGS[need]);
    if (needsGiven && counts.strata.length === 0) flags.push("--given (or --given-proxy)");
    if (flags.length > 0 && named.includes(name))
      throw new InputError(`--criterion ${name} needs ${listOf(flags)}.`);
    return flags.length === 0;
  });
}

/** A verdict on each criterion, for each model and class, over all attributes and strata. */
export function judgeCriteria(
  counts: Counts,
  comparisons: readonly Comparison[],
  {
    available,
    named,
    tolerance,
  }: { available: readonly CriterionName[]; named: readonly CriterionName[]; tolerance: Tolerance },
): CriterionResult[] {
  const modelOf = (entry: { model: string; class: string | null }) =>
    JSON.stringify([entry.model, entry.class]);
  const deciding = groupBy(
    comparisons.filter((comparison) => decides(comparison, counts.strata.length > 0)),
    modelOf,
  );
  return [
    ...groupBy(
      counts.tables.filter((table) => !table.allClasses),
      modelOf,
    ),
  ].flatMap(([key, tables]) =>
    available.map((name) => {
      const { family, metrics } = CRITERIA[name];
      const basis = deciding.get(key)?.filter(({ metric }) => metrics.includes(metric)) ?? [];
      // An attribute with no group large enough to judge has not been shown to be within tolerance.
      const unjudged = tables.find(
        ({ attribute }) => !basis.some((comparison) => comparison.attribute === attribute),
      );
      const verdict = combine([
        ...basis.map((comparison) => comparison.verdict),
        ...(unjudged ? (["undefined"] as const) : []),
      ]);
      const [cause] = basis.flatMap(({ [tolerance.on]: estimate }) =>
        estimate?.kind === "undefined" ? [estimate.reason] : [],
      );
      const reason = cause ?? `no group of ${nameOf(unjudged?.attribute ?? [])} is large enough to judge`;
      const { model, class: className } = tables[0];
      return {
        name,
        model,
        class: className,
        family,
        metrics,
        named: named.includes(name),
        verdict,
        reason: verdict === "undefined" ? reason : null,
      };
    }),
  );
}

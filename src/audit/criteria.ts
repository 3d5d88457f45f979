import { groupBy } from "../collections/group-by.js";
import { isDoubt } from "../counts/clean/doubts.js";
import type { Need } from "../counts/layout/roles.js";
import type { Counts } from "../counts/table.js";
import { CRITERIA } from "../fairness/criteria.js";
import { combine, type Tolerance } from "../fairness/verdict.js";
import type { Spec } from "../spec/commands/audit.js";
import { InputError } from "../spec/input-error.js";
import { CRITERION_NAMES, type CriterionName } from "../spec/options.js";
import { listOf, nameOf, quote } from "../spec/phrases.js";
import { decides } from "./comparisons.js";
import type { Comparison, CriterionResult } from "./result.js";
import { lacks } from "./subject.js";

const FLAGS: Record<Need, string> = {
  prediction: "--prediction (or --score with --threshold)",
  label: "--label (or --label-proxy)",
  score: "--score",
  outcome: "--outcome",
  predicted: "--predicted",
  actual: "--actual",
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

/** With every row in one band, calibration would only compare base rates. */
export function checkBands({ score, tables }: Counts, { scoreBands }: Spec): void {
  if (!score || !scoreBands || score.extremes.least === score.extremes.greatest) return;
  if (new Set(tables[0]?.groups.flatMap(({ cells }) => cells.map(({ band }) => band))).size > 1) return;
  throw new InputError(
    `--score-bands ${scoreBands} leaves every row in one band: the scores run from ${score.extremes.least} to ${score.extremes.greatest}. Give edges between those.`,
  );
}

/** Why the rows rule out a pass, whatever the gaps are, if they do. */
function unseenReason({ losses, warnings }: Counts, minGroup: number): string | undefined {
  if (warnings.some(isDoubt)) return "it is unclear what some values mean";
  const whole = losses.find(({ whole, rows, share }) => whole && Math.round(rows / share) >= minGroup);
  return whole && `every row of ${nameOf(whole.group)} was skipped for lacking ${quote(whole.column)}`;
}

/** A verdict on each criterion, for each model and class, over all attributes and strata. */
export function judgeCriteria(
  counts: Counts,
  comparisons: readonly Comparison[],
  {
    available,
    named,
    tolerance,
    minGroup,
  }: {
    available: readonly CriterionName[];
    named: readonly CriterionName[];
    tolerance: Tolerance;
    minGroup: number;
  },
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
      const unseen = unseenReason(counts, minGroup);
      const verdict = combine([
        ...basis.map((comparison) => comparison.verdict),
        ...(unjudged || unseen ? (["undefined"] as const) : []),
      ]);
      const [cause] = basis.flatMap(({ [tolerance.on]: estimate }) =>
        estimate?.kind === "undefined" ? [estimate.reason] : [],
      );
      const reason =
        cause ?? unseen ?? `no group of ${nameOf(unjudged?.attribute ?? [])} is large enough to judge`;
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

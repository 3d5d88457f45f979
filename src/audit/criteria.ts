import type { Need } from "../counts/layout/roles.js";
import type { Counts } from "../counts/table.js";
import { CRITERIA } from "../fairness/criteria.js";
import { notProbability } from "../fairness/statistics.js";
import type { Spec } from "../spec/commands/audit.js";
import { InputError } from "../spec/input-error.js";
import { listMessages, msg, type Wording } from "../spec/message.js";
import { CRITERION_NAMES, type CriterionName } from "../spec/options.js";
import { quote } from "../spec/phrases.js";
import { lacks } from "./subject.js";

const FLAGS: Record<Need, Wording> = {
  prediction: msg`--prediction (or --score with --threshold)`,
  label: msg`--label (or --label-proxy)`,
  score: msg`--score`,
  outcome: msg`--outcome`,
  predicted: msg`--predicted`,
  actual: msg`--actual`,
};

/** The criteria that the data can speak to. It is an error to name another. */
export function availableCriteria(counts: Counts, named: readonly CriterionName[]): CriterionName[] {
  return CRITERION_NAMES.filter((name) => {
    const { metrics, needsGiven } = CRITERIA[name];
    const needs = counts.tables.flatMap((table) => metrics.flatMap((metric) => lacks(table, counts, metric)));
    const flags = [...new Set(needs)].map((need) => FLAGS[need]);
    if (needsGiven && counts.strata.length === 0) flags.push(msg`--given (or --given-proxy)`);
    if (flags.length > 0 && named.includes(name))
      throw new InputError(msg`--criterion ${name} needs ${listMessages(flags)}.`);
    return flags.length === 0;
  });
}

/** With every row in one band, calibration would only compare base rates. */
export function checkBands({ score, tables }: Counts, { scoreBands }: Spec): void {
  if (!score || !scoreBands || score.extremes.least === score.extremes.greatest) return;
  if (new Set(tables[0]?.groups.flatMap(({ cells }) => cells.map(({ band }) => band))).size > 1) return;
  throw new InputError(
    msg`--score-bands ${scoreBands.join()} leaves every row in one band: the scores run from ${score.extremes.least} to ${score.extremes.greatest}. Give edges between those.`,
  );
}

/** It is an error to name a metric that the data cannot give. */
export function checkMetrics(counts: Counts, spec: Spec): void {
  for (const name of spec.metric ?? []) {
    const flags = [...new Set(counts.tables.flatMap((table) => lacks(table, counts, name)))].map(
      (need) => FLAGS[need],
    );
    if (flags.length > 0) throw new InputError(msg`--metric ${name} needs ${listMessages(flags)}.`);
    const why = notProbability(name, counts, spec);
    if (why)
      throw new InputError(
        msg`--metric ${name} needs a score that is the probability of a positive label, from 0 to 1. ${quote(counts.score?.column ?? "")} is none: ${why}. Convert it, or use --metric=auc, which needs only its order.`,
      );
  }
}

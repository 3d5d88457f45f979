// One table with everything needed to question it.

import { groupBy } from "../collections/group-by.js";
import { isFullyChecked, sameName } from "../counts/cells.js";
import { inRole, type Need } from "../counts/layout/roles.js";
import type { Cell, Counts, GroupCounts, Stratum, Table } from "../counts/table.js";
import { productSum, totalOf } from "../counts/tally.js";
import { cellsIn } from "../fairness/confusion.js";
import type { Gap, Question } from "../fairness/estimator.js";
import { METRICS, type MetricName, needsUnder } from "../fairness/metrics.js";
import { namedReferenceFinder, referenceFinder } from "../fairness/reference.js";
import { notProbability } from "../fairness/statistics.js";
import type { ProxyEstimator } from "../proxy/estimator.js";
import { bearsOn, hasInferredGroup } from "../proxy/partition.js";
import { canonical } from "../reading/values.js";
import type { Spec } from "../spec/commands/audit.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import { counted, nameOf, quote } from "../spec/phrases.js";
import { hasAnyBlank, malformedRows } from "./blanks/notices.js";
import { forEstimates, forPasses, type Needs } from "./blanks/set-aside.js";
import { estimatorFor } from "./estimators.js";
import { withPairs } from "./pairs/estimator.js";
import type { Scope } from "./result.js";

export interface Subject {
  readonly table: Table;
  readonly counts: Counts;
  readonly spec: Spec;
  readonly scope: Scope;
  readonly estimator: ProxyEstimator;
  readonly reference: GroupCounts;
  /** The user named the reference, so only gaps to it count. Otherwise every pair of groups does. */
  readonly isReferenceNamed: boolean;
  /** The metrics that are read from these rows. */
  readonly metrics: readonly MetricName[];
  /** The same rows with every blank at its worst, where a pass must hold for those too. */
  readonly atWorst: Subject | null;
}

/** One subject for each table; or several, where some of its rows lack what only some of its metrics need. */
export function subjectsOf(counts: Counts, spec: Spec): Subject[] {
  const referenceOf = referenceFinder(counts.tables, spec.reference);
  const namedIn = namedReferenceFinder(counts.tables, spec.reference);
  return counts.tables.flatMap((whole) => {
    const reference = referenceOf(whole);
    if (!hasInferredGroup(whole) && reference.rows < (spec.minGroup ?? 0)) {
      throw new InputError(
        msg`The reference ${quote(nameOf(reference.name))} has ${counted(reference.rows, "row")}, under --min-group ${spec.minGroup}. Lower that, or choose a larger --reference.`,
      );
    }
    const scope = { attribute: whole.attribute, model: whole.model, class: whole.class };
    const lacking = new Set(whole.groups.flatMap(({ cells }) => cells.flatMap((cell) => cell.lacks ?? [])));
    const needsOf = (metric: MetricName): Needs => ({
      lacks: [...needsUnder(metric, whole), "stratum" as const].filter((need) => lacking.has(need)).sort(),
      answers:
        counts.unanswered > 0 && bearsOn(whole, { metric, stratum: counts.strata[0] ?? null, band: null }),
      malformed: malformedRows(counts),
    });
    const alike = groupBy(metricsIn(whole, counts, spec), (metric) => JSON.stringify(needsOf(metric)));
    return [...alike.values()].map((metrics) => {
      const needs = needsOf(metrics[0]);
      const estimable = (rows: Table) => forEstimates(rows, needs.lacks, spec.missingAtRandom);
      const estimatorOf = (table: Table, isAtWorst: boolean) => {
        const unpaired = estimatorFor(table, counts, spec);
        const prepare = isAtWorst ? (rows: Table) => forPasses(rows, needs) ?? rows : estimable;
        return whole.cases ? withPairs(unpaired, { whole, counts, spec, prepare, isAtWorst }) : unpaired;
      };
      const subjectOf = (table: Table, atWorst: Subject | null, isAtWorst = false): Subject => ({
        table,
        counts,
        spec,
        scope,
        estimator: estimatorOf(table, isAtWorst),
        metrics,
        reference: table.groups[whole.groups.indexOf(reference)] ?? reference,
        isReferenceNamed: namedIn(whole) !== undefined,
        atWorst,
      });
      // Any case may lack a variant, which shows only once two groups are compared.
      const worst = (hasAnyBlank(counts) && forPasses(whole, needs)) || (whole.cases && whole);
      return subjectOf(
        estimable(whole),
        worst && !spec.missingAtRandom ? subjectOf(worst, null, true) : null,
      );
    });
  });
}

/** The gap that a pass must also hold for, with every blank at its worst. Null where there is no blank. */
export function gapForPass(
  { table, atWorst }: Subject,
  pair: readonly [group: GroupCounts, reference: GroupCounts],
  question: Question,
  pooled = false,
): Gap | null {
  const [group, reference] = pair.map((side) => atWorst?.table.groups[table.groups.indexOf(side)]);
  return atWorst && group && reference
    ? atWorst.estimator[pooled ? "pooled" : "gap"](group, reference, question)
    : null;
}

/** The group's rows in the exact part of a stratum and in a band, with those that are set aside for a blank. */
export function rowsIn(group: GroupCounts, stratum: Stratum | null, band: number | null = null): number {
  const { skipped = [], blanks = [] } = group;
  const aside =
    skipped.length + blanks.length > 0
      ? cellsIn({ ...group, cells: [...skipped, ...blanks] }, stratum, band)
      : [];
  return totalOf(cellsIn(group, stratum, band)).rows + totalOf(aside).rows;
}

export function lacks(table: Table, counts: Counts, metric: MetricName): Need[] {
  const has = {
    prediction: table.hasPrediction,
    label: table.hasLabel,
    score: counts.score,
    outcome: counts.outcome,
    predicted: table.numeric,
    actual: table.numeric?.error,
  };
  return (counts.score ? needsUnder(metric, table) : METRICS[metric].needs).filter((need) => !has[need]);
}

/** The metrics that the table can give. */
function metricsIn(table: Table, counts: Counts, spec: Spec): MetricName[] {
  if (table.allClasses) return ["accuracy"];
  return (Object.keys(METRICS) as MetricName[]).filter(
    (metric) => lacks(table, counts, metric).length === 0 && !notProbability(metric, counts, spec),
  );
}

export const metricsOf = ({ metrics }: Subject) => metrics;

/** The group's cells in a stratum. Where that is known only by proxy, those that the proxy puts there. */
export function apparentCells(
  group: GroupCounts,
  stratum: Stratum | null,
  band: number | null = null,
): readonly Cell[] {
  const cells = cellsIn(group, stratum, band);
  if (stratum === null || stratum.truth === null) return cells;
  const key = isFullyChecked(group) ? "truth" : "reading";
  return cells.filter(({ proxies }) => inRole(proxies, "given")?.[key] === stratum.truth);
}

/** The group may have `minGroup` rows in the exact part of the stratum. A proxy's word or a blank excuses no group. */
export function isJudged({ spec, table }: Subject, group: GroupCounts, stratum: Stratum | null): boolean {
  if (spec.minGroup === undefined) return true;
  if (hasInferredGroup(table)) return likelySize(table, group) >= spec.minGroup;
  const anywhere = (group.skipped ?? []).filter(
    (cell) => stratum?.exact && !spec.missingAtRandom && !cell.stratum && cell.lacks?.includes("stratum"),
  );
  return rowsIn(group, stratum) + totalOf(anywhere).rows >= spec.minGroup;
}

/** An inferred group's rows: the most that its guess, its probabilities or the checked rows suggest. */
export function likelySize(table: Table, { name, rows }: GroupCounts): number {
  const all = [...table.groups, table.ungrouped];
  const isNear = ({ exactParts }: Cell) => exactParts === undefined || sameName(exactParts, name.slice(1));
  const truthIn = ({ proxies }: Cell) => inRole(proxies, "group")?.truth ?? null;
  const near = totalOf(all.flatMap(({ cells }) => cells).filter(isNear));
  const checked = all
    .flatMap((group) => group.checked)
    .filter((cell) => isNear(cell) && truthIn(cell) !== null);
  const place =
    table.proxies[0]?.probabilities?.groups.findIndex(
      (group) => canonical(group) === canonical(name[0] ?? ""),
    ) ?? -1;
  const shares = [
    place < 0 ? 0 : productSum(near, 0, place + 1) / near.weight,
    totalOf(checked.filter((cell) => truthIn(cell) === name[0])).weight / totalOf(checked).weight,
  ];
  return Math.max(rows, ...shares.map((share) => Math.round(share * near.rows) || 0));
}

/** The indexes of the score bands that hold any row. */
export function bandsOf({ table }: Subject): number[] {
  const rows = table.groups.flatMap(({ cells, skipped = [], blanks = [] }) => [
    ...cells,
    ...skipped,
    ...blanks,
  ]);
  const bands = new Set(rows.flatMap(({ band }) => band ?? []));
  return [...bands].sort((first, second) => first - second);
}

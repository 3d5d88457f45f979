// What the new model did to each group's own rates, and to everyone's together.

import type { PacedMap } from "../../counts/query/control.js";
import type { Stratum } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { intervalOf } from "../../fairness/estimate.js";
import { METRICS, type MetricName } from "../../fairness/metrics.js";
import { hasInferredGroup } from "../../proxy/partition.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Notice } from "../../spec/notice.js";
import { nameOf, quote } from "../../spec/phrases.js";
import { apparentCells } from "../subject.js";
import type { EstimatedPair } from "./gap-changes.js";
import type { GapChange, GroupChange, OverallChange } from "./result.js";

/** 1 where higher is better, and −1 where lower is. Only the user can say that of a selection rate. */
const BETTER: Partial<Record<MetricName, 1 | -1>> = {
  truePositiveRate: 1,
  trueNegativeRate: 1,
  precision: 1,
  negativePredictiveValue: 1,
  accuracy: 1,
  f1: 1,
  fHalf: 1,
  f2: 1,
  falsePositiveRate: -1,
  falseNegativeRate: -1,
  falseDiscoveryRate: -1,
  falseOmissionRate: -1,
  meanAbsoluteError: -1,
  rootMeanSquaredError: -1,
};

/** 1 if it got better beyond chance, −1 if worse, and else 0. */
export function movement({ metric, change }: OverallChange, { yesIs }: Pick<Spec, "yesIs">): number {
  const better = metric === "selectionRate" && yesIs ? { good: 1, bad: -1 }[yesIs] : (BETTER[metric] ?? 0);
  const { low = 0, high = 0 } = intervalOf(change) ?? {};
  return better * (Number(low > 0) - Number(high < 0));
}

/** For each rate whose rows no model changes, their share of a group with this base rate. */
const SHARE_AMONG: Partial<Record<MetricName, (baseRate: () => number) => number>> = {
  selectionRate: () => 1,
  accuracy: () => 1,
  truePositiveRate: (baseRate) => baseRate(),
  falseNegativeRate: (baseRate) => baseRate(),
  falsePositiveRate: (baseRate) => 1 - baseRate(),
  trueNegativeRate: (baseRate) => 1 - baseRate(),
};

export async function ownChanges(
  { after, paired }: EstimatedPair,
  metrics: readonly MetricName[],
  strata: readonly (Stratum | null)[],
  alpha: number,
  map: PacedMap,
): Promise<GroupChange[]> {
  const { table, scope, counts, estimator } = after;
  // Weights and guessed groups leave the rows no count of people.
  const isCountable = !counts.weighted && !hasInferredGroup(table);
  const entries = after.metrics
    .filter((metric) => metrics.includes(metric) && metric !== "numberSelected")
    .flatMap((metric) =>
      strata.flatMap((stratum) => table.groups.map((group, place) => ({ metric, stratum, group, place }))),
    );
  return map(entries, ({ metric, stratum, group, place }) => {
    const question = { metric, stratum, band: null, alpha };
    const { answers: _, ...figures } = paired.value({ ...question, places: [place], on: "difference" });
    const size = totalOf(apparentCells(group, stratum)).rows;
    const baseRate = () =>
      estimator.metric(group, { ...question, metric: "baseRate" }).estimate.value ?? Number.NaN;
    const share = isCountable && figures.change.value !== null ? SHARE_AMONG[metric]?.(baseRate) : undefined;
    const rowsChanged = Math.round(size * (share ?? Number.NaN) * (figures.change.value ?? 0)) + 0;
    return {
      model: scope.model,
      attribute: scope.attribute,
      class: scope.class,
      group: group.name,
      stratum: stratum?.name ?? null,
      metric,
      size,
      ...figures,
      rowsChanged: Number.isFinite(rowsChanged) ? rowsChanged : null,
    };
  });
}

/** Finds the two groups' own changes behind a gap's. */
export function sidesFinder(groups: readonly GroupChange[]): (gap: GapChange) => GroupChange[] {
  const keyOf = (entry: GapChange | GroupChange, group: readonly string[], metric = entry.metric) =>
    JSON.stringify([entry.model, entry.attribute, entry.class, entry.stratum, metric, group]);
  const index = new Map(groups.map((entry) => [keyOf(entry, entry.group), entry]));
  return (gap) =>
    [gap.group, gap.reference].flatMap(
      (group) =>
        index.get(keyOf(gap, group, gap.metric === "numberSelected" ? "selectionRate" : gap.metric)) ?? [],
    );
}

const MOST_FINDINGS = 5;

/** A gap that narrowed while one of its groups got worse, and the other was not shown to get better. */
export function levellingDown(
  changes: readonly GapChange[],
  groups: readonly GroupChange[],
  spec: Spec,
): Notice[] {
  const sidesOf = sidesFinder(groups);
  const several = changes.some(({ model }) => model !== changes[0]?.model);
  return changes
    .filter(({ judged, verdict }) => judged && verdict === "narrower")
    .flatMap((gap) => {
      const sides = sidesOf(gap);
      const worse = sides.filter((side) => movement(side, spec) < 0);
      if (worse.length === 0 || sides.some((side) => movement(side, spec) > 0)) return [];
      const inside = [gap.stratum && nameOf(gap.stratum), gap.class && `class ${gap.class}`].filter(Boolean);
      const message =
        `${several ? `Under ${quote(gap.model)}, the` : "The"} gap in ${METRICS[gap.metric].title.toLowerCase()}${inside.length > 0 ? ` (${inside.join(", ")})` : ""} ` +
        `between the groups ${nameOf(gap.group)} and ${nameOf(gap.reference)} narrowed by levelling down: ` +
        (worse.length > 1
          ? "it got worse for both."
          : `it got worse for ${worse.map(({ group }) => nameOf(group))}, and neither is shown to gain.`);
      return [{ code: "levelling-down", message }];
    })
    .slice(0, MOST_FINDINGS);
}

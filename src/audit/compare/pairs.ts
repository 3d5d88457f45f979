// Matches the baseline's tables with the new model's, and chooses the metrics to compare them on.

import { sameName } from "../../counts/cells.js";
import type { Counts, Table } from "../../counts/table.js";
import { METRICS, type MetricName } from "../../fairness/metrics.js";
import { hasJudge } from "../../proxy/partition.js";
import type { Spec } from "../../spec/commands/audit.js";
import { estimatorFor } from "../estimators.js";
import { type Subject, subjectsOf } from "../subject.js";
import { asOneGroup, postStratifiedByBoth, rightOrWrong } from "./paired-tables.js";
import type { ModelPair } from "./parts.js";

/** The metric depends on a model's decisions or predicted numbers, and on no score. */
export function canChange(metric: MetricName): boolean {
  const { needs } = METRICS[metric];
  const fromModel = needs.includes("prediction") || needs.includes("predicted");
  return fromModel && !needs.includes("score") && !needs.includes("outcome");
}

function jointOf(table: Table, tables: readonly Table[]): Table | null {
  // Where the two models disagree is not known, so their errors are taken to add up in full.
  if (hasJudge(table)) return null;
  if (!table.allClasses) return table;
  if (table.proxies.some(({ of }) => of === "label")) return null;
  const byClass = tables.filter(({ attribute, allClasses }) => attribute === table.attribute && !allClasses);
  return rightOrWrong(table, byClass);
}

/** `counts` holds the tables of two models, the baseline's first. */
export function modelPairs(counts: Counts, spec: Spec): ModelPair[] {
  const baseline = counts.tables[0]?.model;
  const tables = counts.tables.map(postStratifiedByBoth);
  const ofBaseline = tables.filter(({ model }) => model === baseline);
  const ofModel = tables.filter(({ model }) => model !== baseline);
  const subjects = (own: readonly Table[]) =>
    subjectsOf({ ...counts, tables: own }, spec).map((subject) => ({
      ...subject,
      metrics: subject.metrics.filter(canChange),
    }));
  const baselines = subjects(ofBaseline);
  const pairOf = (before: Subject, after: Subject): ModelPair => ({
    before,
    after,
    joint: jointOf(after.table, ofModel),
    ...((before.atWorst ?? after.atWorst) && {
      atWorst: pairOf(before.atWorst ?? before, after.atWorst ?? after),
    }),
  });
  return subjects(ofModel).flatMap((after) => {
    const before = baselines.find(
      ({ scope, metrics }) =>
        sameName(scope.attribute, after.scope.attribute) &&
        scope.class === after.scope.class &&
        metrics.some((metric) => after.metrics.includes(metric)),
    );
    return before ? [pairOf(before, after)] : [];
  });
}

/** The same two models, over all the groups together. */
export function overEveryone({ before, after, joint }: ModelPair): ModelPair {
  const merged = (subject: Subject): Subject => {
    const table = asOneGroup(subject.table);
    return { ...subject, table, estimator: estimatorFor(table, subject.counts, subject.spec) };
  };
  return { before: merged(before), after: merged(after), joint: joint && asOneGroup(joint) };
}

import { totalOf } from "../../counts/tally.js";
import { pullOf, pulls } from "../../fairness/blanks.js";
import { type MetricName, titleInSentence } from "../../fairness/metrics.js";
import { bearsOn } from "../../proxy/partition.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { Subject } from "../subject.js";
import { BLANKS_LEAVE_BOUNDS } from "./notices.js";

const USUAL: readonly MetricName[] = ["selectionRate", "precision", "truePositiveRate", "falsePositiveRate"];
const titlesOf = (metrics: readonly MetricName[]) =>
  listOf(
    [...new Set(metrics)].map((metric) => titleInSentence(metric)),
    "and",
    4,
  );

/** Says so where blanks that no row can stand for leave a metric that is `shown` with no single value. */
export function blanksLeaveBounds(subjects: readonly Subject[], shown: readonly MetricName[]): Notice[] {
  const isBounded = ({ table, estimator, spec }: Subject, metric: MetricName) => {
    const question = { metric, stratum: null, band: null, alpha: 1 - spec.confidence };
    return table.groups.some(
      (group) =>
        // With no checked row, a proxy leaves only bounds whatever the blanks hold.
        (group.checked.length > 0 || !bearsOn(table, question)) &&
        pulls(pullOf(group.blanks ?? [], question)) &&
        estimator.metric(group, question).estimate.kind === "bounded",
    );
  };
  const metricsOf = (among: readonly MetricName[], bounded: boolean) => (subject: Subject) =>
    subject.metrics.filter((metric) => among.includes(metric) && isBounded(subject, metric) === bounded);
  const subject = subjects.find((each) => metricsOf(shown, true)(each).length > 0);
  if (!subject) return [];
  const { rows } = totalOf(subject.table.groups.flatMap(({ blanks = [] }) => blanks));
  const columns = subject.counts.losses.flatMap(({ column, skipped }) => (skipped ? [] : [quote(column)]));
  const bounded = subjects.flatMap(metricsOf([...shown, ...USUAL], true));
  const measured = subjects.flatMap(metricsOf(USUAL, false)).filter((metric) => !bounded.includes(metric));
  const message =
    `${listOf([...new Set(columns)], "or")} is blank in ${counted(rows, "row")}, and in every row like them, so the ${titlesOf(subjects.flatMap(metricsOf(shown, true)))} can only be bounded.` +
    (measured.length > 0 ? ` The ${titlesOf(measured)} can still be measured.` : "");
  return [{ code: BLANKS_LEAVE_BOUNDS, message }];
}

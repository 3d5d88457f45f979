import { sum } from "../../collections/sum.js";
import type { GroupCounts } from "../../counts/table.js";
import { bucketedConfusionIn, cellsIn } from "../../fairness/confusion.js";
import { intervalOf } from "../../fairness/estimate.js";
import type { Estimator, Question } from "../../fairness/estimator.js";
import { denominatorOf } from "../../fairness/exact.js";
import { isRate, OUTCOMES, RATES, type Rate } from "../../fairness/metrics.js";
import type { Interval } from "../../stats/interval.js";

/** The weight of the rows that a metric is taken among. */
export function weightAmong(estimator: Estimator, group: GroupCounts, question: Question): Interval {
  const { stratum, band, metric } = question;
  const cells = cellsIn(group, stratum, band);
  if (cells.every(({ proxies }) => proxies.length === 0)) {
    const weight = sum(
      denominatorOf(bucketedConfusionIn(group, stratum, band), metric),
      ({ tally }) => tally.weight,
    );
    return { low: weight, high: weight };
  }
  const all = sum(cells, ({ tally }) => tally.weight);
  const { among }: Pick<Rate, "among"> = RATES[isRate(metric) ? metric : "precision"];
  if (among.length === OUTCOMES.length) return { low: all, high: all };
  const by = among.includes("tp") === among.includes("fn") ? "baseRate" : "selectionRate";
  const { low = 0, high = 1 } =
    intervalOf(estimator.metric(group, { ...question, metric: by }).estimate) ?? {};
  return among.includes("tp")
    ? { low: all * low, high: all * high }
    : { low: all * (1 - high), high: all * (1 - low) };
}

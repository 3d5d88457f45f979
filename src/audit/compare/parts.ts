// A change is one part less another. This says which two parts serve for each metric, and how they are related.

import { memo } from "../../collections/memo.js";
import { enters } from "../../counts/layout/roles.js";
import type { GroupCounts, Table } from "../../counts/table.js";
import type { Question } from "../../fairness/estimator.js";
import type { Mean, MetricName, RateName } from "../../fairness/metrics.js";
import { coefficients, isMean, isRate, MEANS, METRICS, outcomeOf, RATES } from "../../fairness/metrics.js";
import { estimatorFor } from "../estimators.js";
import type { Subject } from "../subject.js";
import { pairedCorrelation, type RatioOfTotals, withUnseenDisagreements } from "./correlation.js";
import { withDecision } from "./paired-tables.js";
import { decisionTotals, numericTotals, PAIRED_ROWS, type PairedRow } from "./totals.js";

/** A table with its estimator. The tables of one comparison have the same groups in the same order. */
export type Questioned = Pick<Subject, "table" | "estimator">;

export interface ModelPair {
  readonly before: Subject;
  readonly after: Subject;
  /** The table whose cells hold the new model's decision and the baseline's as the other, if there is one. */
  readonly joint: Table | null;
  /** The same with every blank at its worst, where a pass must hold for that too. */
  readonly atWorst?: ModelPair;
}

/** What is asked: a gap between the groups at two places in the table, or one group's own value. */
export interface Asked extends Question {
  readonly places: readonly [group: number, reference?: number];
  readonly on: "difference" | "ratio";
}

export interface ChangeParts {
  /** The change is the first's answer for `metric`, less the second's if there is one. */
  readonly tables: readonly [Questioned, Questioned?];
  readonly metric: MetricName;
  /** It holds where both answers are exact, or are estimates from checked rows. */
  readonly correlation: () => number;
  /** A table whose selection rate in each group is as far as that group's own value can have changed. */
  readonly atMost?: Questioned;
}

type Counts = (said: boolean, label: boolean) => boolean;
const saidYes: Counts = (said) => said;
const saidNo: Counts = (said) => !said;
const wasRight: Counts = (said, label) => said === label;

/** The rates whose denominator no model changes: which rows they count, and the rate of yes with that denominator. */
const SAME_DENOMINATOR: Partial<Record<MetricName, { counts: Counts; among: RateName }>> = {
  selectionRate: { counts: saidYes, among: "selectionRate" },
  truePositiveRate: { counts: saidYes, among: "truePositiveRate" },
  falsePositiveRate: { counts: saidYes, among: "falsePositiveRate" },
  falseNegativeRate: { counts: saidNo, among: "truePositiveRate" },
  trueNegativeRate: { counts: saidNo, among: "falsePositiveRate" },
  accuracy: { counts: wasRight, among: "selectionRate" },
};

/** Assumptions about how a model's decisions go with the proxy. They say nothing of where two models disagree. */
const ABOUT_DECISIONS = {
  diagonal: undefined,
  closeness: undefined,
  independence: undefined,
  residual: undefined,
};

const slopeOn = (on: Asked["on"]) => (value: number) => (on === "ratio" ? 1 / value : 1);

function rateOfTotals(metric: MetricName, on: Asked["on"], says: (row: PairedRow) => boolean): RatioOfTotals {
  const { numerator, denominator } = coefficients(RATES[isRate(metric) ? metric : "selectionRate"]);
  const outcomes = PAIRED_ROWS.map((row) => outcomeOf(says(row), row.label));
  return {
    numerator: outcomes.map((outcome) => numerator[outcome]),
    // Both forms of the gap in numbers selected rise with their ratio.
    denominator: isRate(metric) ? outcomes.map((outcome) => denominator[outcome]) : null,
    slope: slopeOn(isRate(metric) ? on : "ratio"),
  };
}

/** `isEstimate` says that the models' own answers rest on no bounds and no assumption about their decisions. */
export function partsFinder({
  before,
  after,
  joint,
}: ModelPair): (asked: Asked, isEstimate: boolean) => ChangeParts {
  const { counts, spec } = after;
  const questioned = (table: Table): Questioned => ({
    table,
    estimator: estimatorFor(table, counts, { ...spec, ...ABOUT_DECISIONS }),
  });
  const own = (metric: MetricName, correlation: () => number): ChangeParts => ({
    tables: [after, before],
    metric,
    correlation,
  });
  if (!joint) return ({ metric }) => own(metric, () => -1);

  const sidesOf = ({ places }: Asked) =>
    places.flatMap((place): GroupCounts | [] => joint.groups[place ?? -1] ?? []);
  const rolesIn = ({ metric, stratum }: Asked) =>
    joint.proxies.map(({ of }) => of).filter((role) => enters(role, METRICS[metric].needs, stratum !== null));
  const totalsFor = memo(
    (asked: Asked) => decisionTotals(joint, sidesOf(asked), asked.stratum, rolesIn(asked)),
    (asked) => JSON.stringify([asked.places, asked.stratum, rolesIn(asked)]),
  );
  const disagreements = memo((counts: Counts) => {
    const gained = (row: PairedRow) => counts(row.after, row.label) && !counts(row.before, row.label);
    const lost = (row: PairedRow) => counts(row.before, row.label) && !counts(row.after, row.label);
    const tableOf = (holds: typeof gained) =>
      questioned(
        withDecision(joint, ({ otherPrediction, prediction, label }) =>
          holds({ before: otherPrediction === true, after: prediction === true, label: label === true }),
        ),
      );
    return { gained, lost, tables: [tableOf(gained), tableOf(lost)] as const };
  });
  const disagreeing = memo(() =>
    questioned(withDecision(joint, (cell) => cell.prediction !== cell.otherPrediction)),
  );
  const rowByRow = memo(() => questioned({ ...joint, numeric: counts.numericChange }));
  const assumes = Object.keys(ABOUT_DECISIONS).some((key) => spec[key as keyof typeof spec] !== undefined);

  function ofMean(asked: Asked, { meanOf, root }: Mean): ChangeParts {
    const { metric, on, stratum, alpha } = asked;
    const [first, second, change] = [before.table.numeric, after.table.numeric, counts.numericChange].map(
      (sums) => (meanOf === "score" || meanOf === "outcome" ? undefined : sums?.[meanOf]),
    );
    if (!first || !second || !change || rolesIn(asked).length > 0) return own(metric, () => -1);
    if (!root && on === "difference") return { tables: [rowByRow(null)], metric, correlation: () => 0 };
    const slope = on === "ratio" ? slopeOn(on) : (square: number) => 1 / Math.sqrt(square);
    const meanAt = (numerator: number[]) => ({ numerator, denominator: [1, 0, 0], slope });
    return own(metric, () =>
      pairedCorrelation(
        numericTotals(sidesOf(asked), stratum, [first, second, change]),
        [meanAt([0, 0, 1]), meanAt([0, 1, 0])],
        alpha,
      ),
    );
  }

  return (asked, isEstimate) => {
    const { metric, on, alpha } = asked;
    if (isMean(metric)) return ofMean(asked, MEANS[metric]);
    const rule = SAME_DENOMINATOR[metric];
    const lacksLabel = rule?.counts === wasRight && rolesIn(asked).includes("label");
    if (!rule || lacksLabel || on === "ratio" || (assumes && !isEstimate)) {
      const parts = own(metric, () =>
        pairedCorrelation(
          withUnseenDisagreements(totalsFor(asked), alpha),
          [rateOfTotals(metric, on, (row) => row.after), rateOfTotals(metric, on, (row) => row.before)],
          alpha,
        ),
      );
      return lacksLabel && on === "difference" ? { ...parts, atMost: disagreeing(null) } : parts;
    }
    const { gained, lost, tables } = disagreements(rule.counts);
    const shares = [rateOfTotals(rule.among, on, gained), rateOfTotals(rule.among, on, lost)] as const;
    // No row is in both shares, so a positive correlation is not relied on.
    const correlation = () => Math.min(0, pairedCorrelation(totalsFor(asked), shares, alpha));
    return { tables, metric: rule.among, correlation };
  };
}

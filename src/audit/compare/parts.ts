// A change is the difference of two estimates. This says which two serve for each metric, and how they are correlated.

import { memo } from "../../collections/memo.js";
import type { Table } from "../../counts/table.js";
import type { Question } from "../../fairness/estimator.js";
import type { Mean, MetricName, RateName } from "../../fairness/metrics.js";
import { isMean, MEANS } from "../../fairness/metrics.js";
import { rolesIn } from "../../proxy/corrected/parts.js";
import { estimatorFor } from "../estimators.js";
import type { Subject } from "../subject.js";
import { type PairedRow, pairedCorrelation, pairedSample, withUnseenDisagreements } from "./correlation.js";
import { withDecision } from "./paired-tables.js";

/** A table with its estimator. The tables of one comparison have the same groups in the same order. */
export type EstimatedTable = Pick<Subject, "table" | "estimator">;

export interface ModelPair {
  readonly before: Subject;
  readonly after: Subject;
  /** The table whose cells hold the new model's decision and the baseline's as the other, if there is one. */
  readonly joint: Table | null;
  /** The same with every blank at its worst, where a pass must hold for that too. */
  readonly atWorst?: ModelPair;
}

/** What is asked: a gap between the groups at two places in the table, or one group's own value. */
export interface ChangeQuestion extends Question {
  readonly places: readonly [group: number, reference?: number];
  readonly on: "difference" | "ratio";
}

export interface ChangeParts {
  /** The change is the first's answer for `metric`, less the second's if there is one. */
  readonly tables: readonly [EstimatedTable, EstimatedTable?];
  readonly metric: MetricName;
  /** It holds where both answers are exact, or are estimates from checked rows. */
  readonly correlation: () => number;
  /** A table whose selection rate in each group is as far as that group's own value can have changed. */
  readonly atMost?: EstimatedTable;
}

type CountsRow = (said: boolean, label: boolean) => boolean;
const saidYes: CountsRow = (said) => said;
const saidNo: CountsRow = (said) => !said;
const wasRight: CountsRow = (said, label) => said === label;

/** The rates whose denominator no model changes: which rows they count, and the rate of yes with that denominator. */
const SAME_DENOMINATOR: Partial<Record<MetricName, { counts: CountsRow; among: RateName }>> = {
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

const ofNewModel = ({ after }: PairedRow) => after;
const ofBaseline = ({ before }: PairedRow) => before;

/** `isEstimate` says that the models' own answers rest on no bounds and no assumption about their decisions. */
export function partsFinder({
  before,
  after,
  joint,
}: ModelPair): (question: ChangeQuestion, isEstimate: boolean) => ChangeParts {
  const { counts, spec } = after;
  const withOwnEstimator = (table: Table): EstimatedTable => ({
    table,
    estimator: estimatorFor(table, counts, { ...spec, ...ABOUT_DECISIONS }),
  });
  const own = (metric: MetricName, correlation: () => number): ChangeParts => ({
    tables: [after, before],
    metric,
    correlation,
  });
  if (!joint) return ({ metric }) => own(metric, () => -1);

  const sampleOf = memo(
    ([place, where]: readonly [number, Question]) =>
      pairedSample(joint, joint.groups[place] ?? joint.ungrouped, where),
    ([place, where]) => JSON.stringify([place, where.stratum, isMean(where.metric), rolesIn(joint, where)]),
  );
  const samplesFor = (question: ChangeQuestion) =>
    question.places.flatMap((place) => (place === undefined ? [] : sampleOf([place, question])));
  const disagreements = memo((counts: CountsRow) => {
    const gained = (row: PairedRow) => counts(row.after, row.label) && !counts(row.before, row.label);
    const lost = (row: PairedRow) => counts(row.before, row.label) && !counts(row.after, row.label);
    const tableOf = (holds: typeof gained) =>
      withOwnEstimator(
        withDecision(joint, ({ otherPrediction, prediction, label }) =>
          holds({ before: otherPrediction === true, after: prediction === true, label: label === true }),
        ),
      );
    return { gained, lost, tables: [tableOf(gained), tableOf(lost)] as const };
  });
  const disagreeing = memo(() =>
    withOwnEstimator(withDecision(joint, (cell) => cell.prediction !== cell.otherPrediction)),
  );
  const rowByRow = memo(() => withOwnEstimator({ ...joint, numeric: counts.numericChange }));
  const assumes = Object.keys(ABOUT_DECISIONS).some((key) => spec[key as keyof typeof spec] !== undefined);

  function ofMean(question: ChangeQuestion, { meanOf, root }: Mean): ChangeParts {
    const { metric, on } = question;
    const [first, second, change] = [before.table.numeric, after.table.numeric, counts.numericChange].map(
      (sums) => (meanOf === "score" || meanOf === "outcome" || meanOf === "fit" ? undefined : sums?.[meanOf]),
    );
    if (!first || !second || !change) return own(metric, () => -1);
    if (!root && on === "difference") return { tables: [rowByRow(null)], metric, correlation: () => 0 };
    const parts = [
      { says: ofNewModel, column: second },
      { says: ofBaseline, column: first },
    ] as const;
    return own(metric, () => pairedCorrelation(samplesFor(question), parts, { ...question, change }));
  }

  return (question, isEstimate) => {
    const { metric, on, alpha } = question;
    if (isMean(metric)) return ofMean(question, MEANS[metric]);
    const rule = SAME_DENOMINATOR[metric];
    const lacksLabel = rule?.counts === wasRight && rolesIn(joint, question).includes("label");
    if (!rule || lacksLabel || on === "ratio" || (assumes && !isEstimate)) {
      const parts = own(metric, () =>
        pairedCorrelation(
          samplesFor(question).map((sample) => withUnseenDisagreements(sample, alpha)),
          [{ says: ofNewModel }, { says: ofBaseline }],
          question,
        ),
      );
      return lacksLabel && on === "difference" ? { ...parts, atMost: disagreeing(null) } : parts;
    }
    const { gained, lost, tables } = disagreements(rule.counts);
    const shares = [{ says: gained }, { says: lost }] as const;
    // No row is in both shares, so a positive correlation is not relied on.
    const correlation = () =>
      Math.min(0, pairedCorrelation(samplesFor(question), shares, { ...question, metric: rule.among }));
    return { tables, metric: rule.among, correlation };
  };
}

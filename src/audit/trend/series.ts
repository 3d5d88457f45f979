// A series is one comparison, followed through the periods against the same reference.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { Cell, GroupCounts } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { bucketedConfusionIn } from "../../fairness/confusion.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { Gap, Question } from "../../fairness/estimator.js";
import { denominatorOf } from "../../fairness/exact.js";
import type { MetricName } from "../../fairness/metrics.js";
import { isScoreMetric } from "../../fairness/metrics.js";
import type { ProxyAnswer } from "../../proxy/answer.js";
import { everyGroupIn } from "../../proxy/clusters/folds.js";
import { bearsOn, hasInferredGroup } from "../../proxy/partition.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted } from "../../spec/phrases.js";
import { decides, questionsOf } from "../comparisons.js";
import { estimatorFor } from "../estimators.js";
import { gapForPass, type Subject } from "../subject.js";

/** One period of a series. */
export interface Observation {
  /** Its place in the calendar. */
  readonly place: number;
  /** The period's rows alone. */
  readonly subject: Subject;
  readonly group: GroupCounts;
  /** How much the period tells of the gap. It rests on sizes alone, and is 0 where either group is absent. */
  readonly information: number;
  readonly gap: (alpha: number) => Gap & ProxyAnswer;
  /** The gap at the plain confidence level, with every blank at its worst. Null where there is no blank. */
  readonly atWorst: () => Gap | null;
  /** The metric in the group and in the reference, at the plain confidence level. */
  readonly values: () => readonly [Estimate, Estimate];
  /** What is known of the proxy in one of the groups comes only from other periods. */
  readonly borrowsChecks: boolean;
}

export interface Series {
  /** The rows of all periods. */
  readonly subject: Subject;
  readonly group: GroupCounts;
  readonly question: Omit<Question, "alpha">;
  /** The periods' errors may go together, since they share clusters or checked rows. */
  readonly areLinked: boolean;
  /** One for each period that has any rows. */
  readonly observations: readonly Observation[];
  /** This group against that of another series of the same question. Null where only gaps to the reference count. */
  readonly against: ((other: Series) => Series) | null;
}

export interface Following {
  /** The places of the periods that have any rows. */
  readonly places: readonly number[];
  readonly metrics: readonly MetricName[];
  /** Every checked row speaks for every period. */
  readonly steadyPrecision: boolean;
}

const MOST_COMPARISONS = 50_000;

/** `gaps` may be fewer than there are, so that a trend can be refused before its tables are built. */
export function checkComparisons(gaps: number, periods: number): void {
  if (gaps * periods <= MOST_COMPARISONS) return;
  throw new InputError(
    msg`At least ${counted(gaps, "gap")} in each of ${counted(periods, "period")} make over ${counted(MOST_COMPARISONS, "comparison")}. Choose a longer --every, or one --metric.`,
  );
}

/** The comparisons that an audit of all the rows would be judged by, each split by period. */
export function seriesOf(subjects: readonly Subject[], following: Following): Series[] {
  const periodsOf = memo((subject: Subject) => byPeriod(subject, following));
  const batches = questionsOf(subjects)
    .filter((batch) => following.metrics.includes(batch.metric))
    .filter((batch) => decides(batch, batch.subject.counts.strata.length > 0));
  checkComparisons(
    sum(batches, ({ groups }) => groups.length),
    following.places.length,
  );
  return batches.flatMap(({ subject, groups, metric, stratum, band, ofPairs }) => {
    const question = { metric, stratum, band };
    // An estimator keeps the reference's side of a question that it has been asked before.
    const at = memo((alpha: number) => ({ ...question, alpha }));
    const sharesChecks = following.steadyPrecision && bearsOn(subject.table, question);
    if (sharesChecks && isScoreMetric(metric, subject.table))
      throw new InputError(
        msg`--steady-precision cannot be used with --metric ${metric}: one period's checked rows say nothing of another's scores. Leave it out.`,
      );
    const areLinked = sharesChecks || subject.counts.clusters !== undefined;

    function follow(whole: GroupCounts, against: GroupCounts): Series {
      const [index = 0, otherIndex = 0] = [whole, against].map((side) => subject.table.groups.indexOf(side));
      const observations = periodsOf(subject).map(({ place, own }) => {
        const group = own.table.groups[index] ?? whole;
        const reference = own.table.groups[otherIndex] ?? against;
        const valueIn = memo(
          (side: GroupCounts) => own.estimator.metric(side, at(1 - own.spec.confidence)).estimate,
        );
        const ofPeriod = withReference(own, reference);
        return {
          place,
          subject: ofPeriod,
          group,
          information: informationOf(ofPeriod, group, question),
          gap: memo((alpha: number) => own.estimator.gap(group, reference, at(alpha))),
          atWorst: () => gapForPass(own, [group, reference], at(1 - own.spec.confidence)),
          values: () => [valueIn(group), valueIn(reference)] as const,
          borrowsChecks: sharesChecks && lacksChecks(ofPeriod, group, place),
        };
      });
      return {
        subject: withReference(subject, against),
        group: whole,
        question,
        areLinked,
        observations,
        against: ofPairs && ((other) => follow(whole, other.group)),
      };
    }
    return groups.map((group) => follow(group, subject.reference));
  });
}

const withReference = (subject: Subject, reference: GroupCounts): Subject =>
  reference === subject.reference ? subject : { ...subject, reference };

/** One of the two groups has no checked row in the period. Where groups are inferred, any checked row tells of both. */
function lacksChecks({ table, reference }: Subject, group: GroupCounts, place: number): boolean {
  const hasChecks = ({ checked }: GroupCounts) => checked.some(({ period }) => period === place);
  return hasInferredGroup(table)
    ? !everyGroupIn(table).some(hasChecks)
    : ![group, reference].every(hasChecks);
}

function byPeriod(subject: Subject, following: Following): { place: number; own: Subject }[] {
  const { table, counts, spec, reference, atWorst } = subject;
  const { places, steadyPrecision } = following;
  const split = memo((cells: readonly Cell[]) => groupBy(cells, ({ period }) => period));
  // Each period tests the stated quality anew, so they share the chance of a false contradiction.
  const strict = { ...spec, confidence: 1 - (1 - spec.confidence) / places.length };
  const worst = atWorst && byPeriod(atWorst, following);
  return places.map((place, index) => {
    const own = <C extends Cell>(cells: readonly C[]) => (split(cells).get(place) ?? []) as readonly C[];
    const narrowed = memo(({ name, skipped = [], blanks = [], ...group }: GroupCounts): GroupCounts => {
      const cells = own(group.cells);
      return {
        name,
        rows: totalOf(cells).rows,
        cells,
        checked: steadyPrecision ? group.checked : own(group.checked),
        skipped: own(skipped),
        // A row with no date may be in any period.
        blanks: [...own(blanks), ...(split(blanks).get(undefined) ?? [])],
      };
    });
    const rows = { ...table, groups: table.groups.map(narrowed), ungrouped: narrowed(table.ungrouped) };
    const estimator = estimatorFor(rows, counts, strict);
    const period = {
      table: rows,
      reference: narrowed(reference),
      estimator,
      atWorst: worst?.[index]?.own ?? null,
    };
    return { place, own: { ...subject, ...period } };
  });
}

/** The rows among which a group's metric is taken. */
export function rowsCounted(group: GroupCounts, { metric, stratum, band }: Series["question"]) {
  return denominatorOf(bucketedConfusionIn(group, stratum, band), metric);
}

function effectiveRows(cells: readonly Pick<Cell, "tally">[]): number {
  const { weight, weightSquared } = totalOf(cells);
  return weight > 0 ? weight ** 2 / weightSquared : 0;
}

function informationOf({ table, reference }: Subject, group: GroupCounts, question: Series["question"]) {
  // A proxy hides which rows count, and the number selected is itself the outcome.
  if (bearsOn(table, question) || question.metric === "numberSelected")
    return effectiveRows(table.groups.flatMap(({ cells }) => cells));
  const [own = 0, other = 0] = [group, reference].map((side) => effectiveRows(rowsCounted(side, question)));
  return own > 0 && other > 0 ? (own * other) / (own + other) : 0;
}

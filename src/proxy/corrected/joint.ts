// The corrected estimate where the group is inferred, or where several variables are proxied at once.

import { memo } from "../../collections/memo.js";
import { sameName } from "../../counts/cells.js";
import type { GroupCounts, Table } from "../../counts/table.js";
import type { Question } from "../../fairness/estimator.js";
import { isRate, RATES } from "../../fairness/metrics.js";
import type { Interval } from "../../stats/interval.js";
import type { Span } from "../../stats/span.js";
import { termsOf, type Where } from "../partition.js";
import { asIfAllChecked, type CorrectedPart, correctedSpan, denominatorMass } from "./corrected.js";
import { correlationOf } from "./correlation.js";
import {
  candidatesFor,
  hasInferredGroup,
  isCheckedFor,
  jointParts,
  readerFor,
  rolesIn,
} from "./joint-parts.js";
import { withShares } from "./nested-shares.js";
import { rowsOf, sampledBy } from "./post-stratify.js";
import { bandReaders, missesBands } from "./split-by-bands.js";

export interface CorrectedContrast {
  readonly own: Span;
  readonly other: Span;
  /** The correlation of the two rates' sampling errors. */
  readonly correlation: number;
}

/** A null answer means that the metric is not a rate, or that no row could count in its denominator. */
export interface JointCorrection {
  /** The rows that were checked for every proxied variable that the question needs, by default in all groups. */
  checkedRows(where: Where, groups?: readonly GroupCounts[]): number;
  /** Whether some kinds of row have no such checked row, and so take their worst case. */
  uncovered(where: Where, groups?: readonly GroupCounts[]): boolean;
  rate(group: GroupCounts, question: Question): Span | null;
  contrast(group: GroupCounts, reference: GroupCounts, question: Question): CorrectedContrast | null;
  /** The contrast had every row been checked and shown the same shares. */
  contrastIfAllChecked(
    group: GroupCounts,
    reference: GroupCounts,
    question: Question,
  ): CorrectedContrast | null;
  /** The weight in the rate's denominator, up to a factor that is the same for all groups and strata. */
  denominator(group: GroupCounts, question: Question): Interval;
}

/** A rate that is asked for, and the group that it will be compared with, if any. */
type Pairing = readonly [group: GroupCounts, question: Question, partner?: GroupCounts];

export function jointCorrection(table: Table): JointCorrection {
  const inferred = hasInferredGroup(table);
  /** Two inferred groups draw on the same rows, unless an exact attribute of an intersection parts them. */
  const shareRows = (one: GroupCounts, other?: GroupCounts): other is GroupCounts =>
    inferred && other !== undefined && sameName(one.name.slice(1), other.name.slice(1));
  /** Rates that need the same columns sort the rows in the same way, so they share one cache entry. */
  const idOf = ([group, { metric, stratum, band }, partner]: Pairing) =>
    JSON.stringify([
      isRate(metric) && RATES[metric].needs,
      stratum,
      band,
      drawingTogether(group, partner).map(({ name }) => name),
    ]);
  const drawingTogether = (group: GroupCounts, partner?: GroupCounts) =>
    shareRows(group, partner)
      ? [group, partner].sort((first, second) => (String(first.name) < String(second.name) ? -1 : 1))
      : [group];
  const sorted = memo(
    ([group, where, partner]: Pairing) => jointParts(table, drawingTogether(group, partner), where),
    idOf,
  );
  const partsOf = memo(
    (pairing: Pairing) => {
      const [group, question] = pairing;
      return withShares(sorted(pairing), readerFor(table, group, question), question.alpha);
    },
    (pairing) => JSON.stringify([idOf(pairing), pairing[0].name, pairing[1].alpha]),
  );

  const contrastFrom =
    (change: (parts: CorrectedPart[], alpha: number) => CorrectedPart[]) =>
    (group: GroupCounts, reference: GroupCounts, question: Question): CorrectedContrast | null => {
      if (!isRate(question.metric)) return null;
      const terms = termsOf(RATES[question.metric]);
      const rateOf = (one: GroupCounts, partner: GroupCounts) => {
        const parts = change(partsOf([one, question, partner]), question.alpha);
        const span = correctedSpan(parts, terms);
        return span && { parts, span };
      };
      const [own, other] = [rateOf(group, reference), rateOf(reference, group)];
      if (!own || !other) return null;
      const correlation = shareRows(group, reference) ? correlationOf(own, other, terms) : 0;
      return { own: own.span, other: other.span, correlation };
    };

  const checkedIn = memo(
    ([where, groups]: readonly [Where, readonly GroupCounts[]]) => {
      const roles = rolesIn(table, where);
      const { cells, checked } = candidatesFor(table, groups, where);
      const usable = checked.filter(isCheckedFor(roles));
      const reached = new Set(usable.map(sampledBy));
      return {
        rows: rowsOf(usable),
        uncovered:
          roles.length > 0 &&
          (cells.some((cell) => !reached.has(sampledBy(cell))) ||
            missesBands({ cells, checked: usable }, bandReaders(table, roles))),
      };
    },
    ([where, groups]) =>
      JSON.stringify([
        rolesIn(table, where),
        where.stratum,
        where.band,
        groups.map(({ name }) => name.slice(Number(inferred))),
      ]),
  );

  return {
    checkedRows: (where, groups = table.groups) => checkedIn([where, groups]).rows,
    uncovered: (where, groups = table.groups) =>
      groups.some((group) => checkedIn([where, [group]]).uncovered),
    rate: (group, question) =>
      isRate(question.metric)
        ? correctedSpan(partsOf([group, question]), termsOf(RATES[question.metric]))
        : null,
    contrast: contrastFrom((parts) => parts),
    contrastIfAllChecked: contrastFrom(asIfAllChecked),
    denominator: (group, question) =>
      isRate(question.metric)
        ? denominatorMass(partsOf([group, question]), RATES[question.metric])
        : { low: 0, high: 0 },
  };
}

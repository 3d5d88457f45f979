// What is known of one exact group through one proxy: its rows, the proxy's quality there, and its checked rows.

import { memo } from "../collections/memo.js";
import { naiveCounts } from "../counts/cells.js";
import type { Counts, GroupCounts, Table } from "../counts/table.js";
import { undefinedGap } from "../fairness/contrast.js";
import { pointOf, undefinedBecause } from "../fairness/estimate.js";
import type { Estimator, Question } from "../fairness/estimator.js";
import { exactEstimator } from "../fairness/exact.js";
import type { Rate } from "../fairness/metrics.js";
import type { Spec } from "../spec/commands/audit.js";
import { nameOf } from "../spec/phrases.js";
import { type Span, spanOf } from "../stats/span.js";
import { boundedSpan, type State } from "./bounds/bounds.js";
import { type CorrectedPart, correctedParts, correctedSpan, scoreBand } from "./corrected/corrected.js";
import { missesBands } from "./corrected/split-by-bands.js";
import { NO_PROXY, type Note } from "./notes.js";
import { hasProxy, type Lens, lensOf, partsOf, termsOf, type Where } from "./partition.js";
import { contradictionFinder } from "./quality/contradictions.js";
import { type Knowledge, knowledgeOf } from "./quality/knowledge.js";

export interface GroupEvidence extends State, Pick<Knowledge, "basis"> {
  readonly group: GroupCounts;
  readonly lens: Lens;
  /** The stated qualities that the rows contradict. */
  readonly contradicted: readonly string[];
  readonly notes: readonly Note[];
  readonly corrected: (alpha: number) => CorrectedPart[];
}

export interface TableEvidence {
  readonly table: Table;
  readonly counts: Counts;
  readonly spec: Spec;

  /** The chance allowed for wrongly declaring any one statement contradicted. */
  readonly testAlpha: number;
  readonly exact: Estimator;
  readonly naive: Estimator;
  evidenceFor(group: GroupCounts, where: Where): GroupEvidence;
  /** Null where nobody could count in the rate's denominator. */
  spanOf(side: GroupEvidence, rate: Rate, question: Question): Span | null;
}

export const isEstimated = ({ basis }: Pick<GroupEvidence, "basis">) =>
  basis === "corrected" || basis === "full";

/** Rewords a note for an audit that has checked rows but no proxy. */
function withoutProxy(note: Note): Note {
  if ("assumes" in note)
    return { assumes: note.assumes === "checked-at-random" ? "checked-by-decision" : "checked-in-group" };
  if ("kind" in note)
    return { ...note, kind: note.kind === "unchecked-kinds" ? "unchecked-decisions" : "none-checked" };
  return note;
}

/** Says so where the checked rows leave out whole bands of a score. */
function bandNotes({ name, cells, checked }: GroupCounts): Note[] {
  const isMissed = missesBands({ cells, checked: checked.filter(({ complete }) => complete) }, [scoreBand]);
  return isMissed ? [{ kind: "unchecked-kinds", group: nameOf(name) }] : [];
}

/** Takes every guess for the truth. */
function naiveEstimator(table: Table, counts: Counts): Estimator {
  if (!hasProxy(table)) {
    return {
      metric: () => ({ estimate: undefinedBecause(NO_PROXY) }),
      gap: () => undefinedGap(NO_PROXY),
      pooled: () => ({ ...undefinedGap(NO_PROXY), leftOut: null }),
    };
  }
  const believed = memo(naiveCounts);
  const exact = exactEstimator({ ...table, groups: table.groups.map(believed) }, counts);
  return {
    metric: (group, question) => exact.metric(believed(group), question),
    gap: (group, reference, question) => exact.gap(believed(group), believed(reference), question),
    pooled: (group, reference, question) => exact.pooled(believed(group), believed(reference), question),
  };
}

export function evidenceOf(table: Table, counts: Counts, spec: Spec): TableEvidence {
  const knowledge = knowledgeOf(table, counts, spec);
  const testAlpha = (1 - spec.confidence) / table.groups.length;
  const exact = exactEstimator(table, counts);
  const naive = naiveEstimator(table, counts);

  const contradictions = contradictionFinder(table, knowledge, testAlpha);
  const lensFor = memo((where: Where) => lensOf(table, where));
  const sides = memo((group: GroupCounts) =>
    memo(
      (lens: Lens): GroupEvidence => {
        const known = knowledge(group, lens.target);
        const state = { parts: partsOf(group, lens), quality: known.quality };
        const { contradicted, notes } = contradictions(state.parts, group, lens.target);
        return {
          ...state,
          group,
          lens,
          basis: known.basis,
          contradicted,
          notes: [...known.notes, ...notes, ...(known.basis === "corrected" ? bandNotes(group) : [])].map(
            (note) => (hasProxy(table) ? note : withoutProxy(note)),
          ),
          corrected: memo((alpha: number) => correctedParts(group, state.parts, lens, alpha)),
        };
      },
      ({ id }) => id,
    ),
  );

  return {
    table,
    counts,
    spec,
    testAlpha,
    exact,
    naive,
    evidenceFor: (group, where) => sides(group)(lensFor(where)),
    spanOf(side, rate, question) {
      if (side.basis === "corrected") return correctedSpan(side.corrected(question.alpha), termsOf(rate));
      const { precision, recall } = side.quality.own;
      const perfect = [precision, recall].every(({ low, reach }) => low === 1 && !reach);
      if (side.basis !== "full" && !perfect) return boundedSpan(side, termsOf(rate), question.alpha);
      const point = pointOf((side.basis === "full" ? exact : naive).metric(side.group, question).estimate);
      return point && spanOf(point);
    },
  };
}

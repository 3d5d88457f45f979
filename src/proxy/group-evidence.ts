// One group's side of any comparison through a proxy.
import { atItsWord } from "../counts/cells.js";
import type { Counts, GroupCounts, Table } from "../counts/table.js";
import { pointOf } from "../fairness/estimate.js";
import type { Question, Reader } from "../fairness/estimator.js";
import { exactReader } from "../fairness/exact.js";
import type { Rate } from "../fairness/metrics.js";
import type { Spec } from "../spec/commands/audit.js";
import { memo } from "../stats/memo.js";
import { type Span, spanOf } from "../stats/span.js";
import { boundedSpan, type State } from "./bounds/bounds.js";
import { type CorrectedPart, correctedParts, correctedSpan } from "./corrected/corrected.js";
import { type Notes, notesFor } from "./notes.js";
import { type Lens, lensOf, partsOf, termsOf, type Where } from "./partition.js";
import { contradictionFinder } from "./quality/contradictions.js";
import { type Knowledge, knowledgeOf } from "./quality/knowledge.js";

export interface Side extends State, Pick<Knowledge, "basis"> {
  readonly group: GroupCounts;
  readonly lens: Lens;
  /** The stated qualities that the rows contradict. */
  readonly contradicted: readonly string[];
  readonly corrected: (alpha: number) => CorrectedPart[];
}

export interface Sides {
  readonly table: Table;
  readonly counts: Counts;
  readonly spec: Spec;
  readonly notes: Notes;
  /** The chance allowed for wrongly declaring any one statement contradicted. */
  readonly testAlpha: number;
  readonly exact: Reader;
  readonly naive: Reader;
  sideOf(group: GroupCounts, where: Where): Side;
  /** Null where nobody could count in the rate's denominator. */
  spanOf(side: Side, rate: Rate, question: Question): Span | null;
}

export const isEstimated = ({ basis }: Pick<Side, "basis">) => basis === "corrected" || basis === "full";

export function sidesOf(table: Table, counts: Counts, spec: Spec): Sides {
  const notes = notesFor(spec);
  const knowledge = knowledgeOf(table, counts, spec, notes);
  const testAlpha = (1 - spec.confidence) / table.groups.length;
  const exact = exactReader(table, counts);
  const word = memo(atItsWord);
  const wordy = exactReader({ ...table, groups: table.groups.map(word) }, counts);
  const naive: Reader = {
    metric: (group, question) => wordy.metric(word(group), question),
    gap: (group, reference, question) => wordy.gap(word(group), word(reference), question),
    pooled: (group, reference, question) => wordy.pooled(word(group), word(reference), question),
  };

  const contradictions = contradictionFinder(table, knowledge, notes, testAlpha);
  const lensFor = memo((where: Where) => lensOf(table, where));
  const sides = memo((group: GroupCounts) =>
    memo(
      (lens: Lens): Side => {
        const known = knowledge(group, lens.target);
        const state = { parts: partsOf(group, lens), quality: known.quality };
        return {
          ...state,
          group,
          lens,
          basis: known.basis,
          contradicted: contradictions(state.parts, group, lens.target),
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
    notes,
    testAlpha,
    exact,
    naive,
    sideOf: (group, where) => sides(group)(lensFor(where)),
    spanOf(side, rate, question) {
      if (side.basis === "corrected") return correctedSpan(side.corrected(question.alpha), termsOf(rate));
      const { precision, recall } = side.quality.own;
      const perfect = [precision, recall].every(({ low, reach }) => low === 1 && !reach);
      if (side.basis !== "full" && !perfect) return boundedSpan(side, termsOf(rate), question.alpha);
      const point = pointOf((side.basis === "full" ? exact : naive).metric(side.group, question));
      return point && spanOf(point);
    },
  };
}

// Chooses, for each question, between correcting by checked rows and resting on what the user stated.

import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { Counts, GroupCounts } from "../../counts/table.js";
import type { Spec } from "../../spec/commands/audit.js";
import { nameOf } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import type { Span } from "../../stats/span.js";
import { jointCorrection } from "../corrected/joint.js";
import { hasInferredGroup, rowsFor } from "../corrected/joint-parts.js";
import { rowsOf } from "../corrected/post-stratify.js";
import { BASES, type Basis } from "../detail.js";
import { type Note, warningNote } from "../notes.js";
import type { PooledStratum } from "../pooled.js";
import { type Arm, armsOf } from "./arms.js";
import { contradictionsIn } from "./contradictions.js";
import { type JointRows, type RateQuestion, trueGroupOf } from "./rows.js";
import { sharpGap } from "./sharp-gap.js";
import type { GroupPair } from "./shortcut-gaps.js";
import { probabilityShortcuts } from "./shortcuts.js";
import { NO_FIGURES, statedFigures } from "./stated-figures.js";

/** What an answer rests on. */
export interface Grounds {
  readonly basis: Basis;
  readonly notes: readonly Note[];
  readonly contradicted: readonly string[];
}

export interface PairedRates extends Grounds, Pick<PooledStratum, "rates"> {
  /** Where there are no rates, the group that can have no row in the denominator. */
  readonly lacking?: GroupCounts;
}

/** The grounds of an answer made of several, whose basis is the weakest of theirs. */
export function joinGrounds(all: readonly Grounds[]): Grounds {
  return {
    basis: BASES.find((basis) => all.some((each) => each.basis === basis)) ?? "nothing",
    notes: [...new Set(all.flatMap(({ notes }) => notes))],
    contradicted: [...new Set(all.flatMap(({ contradicted }) => contradicted))],
  };
}

const SELF_REPORTED = warningNote(
  "self-reported",
  "The known groups were not drawn by `fairbound plan`. People who report their own group are seldom a random sample, and if they are not, these intervals can be wrong.",
);

const CHECKED_TOO_FEW = warningNote(
  "checked-rows-too-few",
  "Many rows are of kinds that have no checked row, so some rates rest on what was stated instead.",
);

const STATED_NOT_USED = warningNote(
  "stated-not-used",
  "The stated precision and recall are not used in the rates that rest on --residual or --independence.",
);

/** Cells with no checked row leave a corrected rate a range. Up to this total width, the checked rows are still used. */
const SLIGHT = 0.1;

const widthOf = (span: Span | null) => (span ? span.greatest - span.least : 1);

export function jointEvidence(rows: JointRows, counts: Counts, spec: Spec) {
  const { table } = rows;
  const isInferred = hasInferredGroup(table);
  const stated = isInferred ? statedFigures(table, counts, spec) : NO_FIGURES;
  const shortcuts = probabilityShortcuts(rows);
  const arms = armsOf(rows, stated, shortcuts, spec);
  const correction = jointCorrection(table);
  const contradictions = memo(() => contradictionsIn(rows, stated, spec));
  const unmatchedRows = rowsOf(
    rowsFor(table, null).checked.filter((cell) => !cell.complete && trueGroupOf(cell) !== null),
  );

  /** Adds the notes and contradictions that apply to every answer about the table. */
  function groundsOf(
    { basis, notes, contradicted }: Omit<Arm, "span">,
    question: RateQuestion | null,
  ): Grounds {
    const common = contradictions(null);
    const isChecked = basis === "corrected" || basis === "measured";
    const isReported =
      isChecked && !counts.planned && question !== null && rows.openRoles(question).includes("group");
    const isAssumed = basis === "residual" || basis === "independence";
    return {
      basis,
      contradicted: [...common.contradicted, ...(contradicted ? [contradicted] : [])],
      notes: [
        ...notes,
        ...common.notes,
        ...(isInferred ? [{ inferredGroup: basis }] : []),
        ...(isReported ? [SELF_REPORTED] : []),
        ...(isAssumed && (stated.byGroup.size > 0 || stated.overall) ? [STATED_NOT_USED] : []),
      ],
    };
  }

  /**
   * Checked rows are used, unless the cells that they miss make their bounds wider than those from what the user
   * stated.
   */
  function isCorrected(groups: readonly GroupCounts[], question: RateQuestion): boolean {
    if (correction.checkedRows(question, groups) === 0) return false;
    if (!correction.uncovered(question, groups)) return true;
    const others = groups.map((group) => arms.arm(group, question));
    if (others.some(({ basis }) => basis === "nothing")) return true;
    const open = sum(groups, (group) => widthOf(correction.rate(group, question)));
    return (
      open <=
      Math.max(
        SLIGHT,
        sum(others, ({ span }) => widthOf(span)),
      )
    );
  }

  function correctedGrounds(groups: readonly GroupCounts[], question: RateQuestion): Grounds {
    const unchecked = correction.uncovered(question, groups) ? groups : [];
    const notes: Note[] = [
      { assumes: isInferred ? "checked-by-guess-and-decision" : "checked-at-random" },
      ...unchecked.map(({ name }) => ({ kind: "unchecked-kinds", group: nameOf(name) }) as const),
    ];
    return groundsOf({ basis: "corrected", notes }, question);
  }

  function statedGrounds(groups: readonly GroupCounts[], question: RateQuestion): Grounds {
    const grounds = joinGrounds(groups.map((group) => groundsOf(arms.arm(group, question), question)));
    const isPassedOver = correction.checkedRows(question, groups) > 0 && grounds.basis !== "measured";
    return isPassedOver ? { ...grounds, notes: [...grounds.notes, CHECKED_TOO_FEW] } : grounds;
  }

  return {
    arms,
    shortcuts,
    correction,
    fullGrounds: () => groundsOf({ basis: "full", notes: [] }, null),
    checkedRows: (pair: GroupPair, question: RateQuestion) =>
      correction.checkedRows(question, pair) + unmatchedRows,

    rate(group: GroupCounts, question: RateQuestion): Grounds & { readonly span: Span | null } {
      return isCorrected([group], question)
        ? { ...correctedGrounds([group], question), span: correction.rate(group, question) }
        : { ...statedGrounds([group], question), span: arms.arm(group, question).span };
    },

    rates(pair: GroupPair, question: RateQuestion): PairedRates {
      if (isCorrected(pair, question)) {
        const rates = correction.contrast(...pair, question);
        const lacking = rates ? undefined : pair.find((group) => !correction.rate(group, question));
        return { ...correctedGrounds(pair, question), rates, lacking };
      }
      const [own, other] = pair.map((group) => arms.arm(group, question).span);
      const rates = own && other ? { own, other, correlation: arms.correlation(...pair, question) } : null;
      return { ...statedGrounds(pair, question), rates, lacking: pair[own ? 1 : 0] };
    },

    /** Bounds on the gap that some assignment of rows to groups reaches, where they can be worked out. */
    sharpBounds([group, reference]: GroupPair, question: RateQuestion): Interval | null {
      if (stated.overall || !arms.arm(group, question).slopes || !arms.arm(reference, question).slopes)
        return null;
      return sharpGap(arms.guessesFor(group, question), group.name[0] ?? "", reference.name[0] ?? "");
    },

    /** The weight in a rate's denominator over all groups, which is exact if the group is the only proxied variable. */
    sizeOf(question: RateQuestion): Interval {
      if (rows.openRoles(question).some((role) => role !== "group") && correction.checkedRows(question) > 0) {
        const sizes = table.groups.map((group) => correction.denominator(group, question));
        return { low: sum(sizes, ({ low }) => low), high: sum(sizes, ({ high }) => high) };
      }
      const effectsOf = rows.possibleEffects(null, question);
      const cells = isInferred ? rows.merged() : table.groups.flatMap((group) => group.cells);
      const total = (pick: typeof Math.min) =>
        sum(cells, (cell) => cell.tally.weight * pick(...effectsOf(cell).map(Math.abs)));
      return { low: total(Math.min), high: total(Math.max) };
    },
  };
}

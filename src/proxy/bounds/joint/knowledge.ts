// What is known where the groups are inferred, or several variables are proxied at once. For each question it chooses
// between correcting by checked rows and resting on what the user stated.

import { memo } from "../../../collections/memo.js";
import { sum } from "../../../collections/sum.js";
import type { Counts, GroupCounts, Table } from "../../../counts/table.js";
import { isRate } from "../../../fairness/metrics.js";
import { toleranceOf } from "../../../fairness/verdict.js";
import type { Spec } from "../../../spec/commands/audit.js";
import { msg } from "../../../spec/message.js";
import { nameOf } from "../../../spec/phrases.js";
import { type Span, spanDifference } from "../../../stats/span.js";
import type { Correction } from "../../corrected/correction.js";
import { rolesIn, rowsFor } from "../../corrected/parts.js";
import { rowsOf } from "../../corrected/post-stratify.js";
import {
  boundsOf,
  type Grounds,
  givesBounds,
  joinGrounds,
  type ProxyKnowledge,
  type RateQuestion,
} from "../../grounds.js";
import { byGuess } from "../../naive.js";
import { type Note, warningNote } from "../../notes.js";
import { hasInferredGroup } from "../../partition.js";
import { type Arm, armsOf } from "./arms.js";
import { contradictionsIn } from "./contradictions.js";
import { gapBetweenRates } from "./contrast.js";
import type { Fitting } from "./regression.js";
import { jointRows, trueGroupOf } from "./rows.js";
import { sharpGap } from "./sharp-gap.js";
import { comparedShortcuts } from "./shortcut-gaps.js";
import { probabilityShortcuts } from "./shortcuts.js";
import { NO_FIGURES, statedFigures } from "./stated-figures.js";

const NOTHING: Grounds = { basis: "nothing", notes: [], contradicted: [] };

const SELF_REPORTED = warningNote(
  "self-reported",
  msg`The known groups were not drawn by \`fairbound plan\`. People who report their own group are seldom a random sample, and if they are not, these intervals can be wrong.`,
);

const CHECKED_TOO_FEW = warningNote(
  "checked-rows-too-few",
  "Many rows are of kinds that have no checked row, so some rates rest on what was stated instead.",
);

const STATED_NOT_USED = warningNote(
  "stated-not-used",
  msg`The stated precision and recall are not used in the rates that rest on --residual or --independence.`,
);

/** Cells with no checked row leave a corrected rate a range. Up to this total width, the checked rows are still used. */
const SLIGHT = 0.1;

const widthOf = (span: Span | null) => (span ? span.greatest - span.least : 1);

export function jointKnowledge(
  table: Table,
  counts: Counts,
  spec: Spec,
  correction: Correction,
  fit: Fitting,
): ProxyKnowledge {
  const rows = jointRows(table);
  const isInferred = hasInferredGroup(table);
  const stated = isInferred ? statedFigures(table, counts, spec) : NO_FIGURES;
  const shortcuts = probabilityShortcuts(rows, fit);
  const arms = armsOf(rows, stated, shortcuts, spec);
  const beside = comparedShortcuts(rows, shortcuts, arms);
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
    if (!isRate(question.metric) || !correction.uncovered(question, groups)) return true;
    const others = groups.map((group) => arms.arm(group, question));
    if (others.some(({ basis }) => basis === "nothing")) return true;
    const open = sum(groups, (group) => widthOf(correction.span(group, question)));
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
    if (!isRate(question.metric)) return NOTHING;
    const grounds = joinGrounds(groups.map((group) => groundsOf(arms.arm(group, question), question)));
    const isPassedOver = correction.checkedRows(question, groups) > 0 && grounds.basis !== "measured";
    return isPassedOver ? { ...grounds, notes: [...grounds.notes, CHECKED_TOO_FEW] } : grounds;
  }

  const isFull: ProxyKnowledge["isFull"] = (_, question) => rows.openRoles(question).length === 0;

  return {
    isFull,
    grounds(groups, question) {
      const grounds = isFull(groups, question)
        ? groundsOf({ basis: "full", notes: [] }, null)
        : (isCorrected(groups, question) ? correctedGrounds : statedGrounds)(groups, question);
      return groups.map(() => grounds);
    },
    span: (group, question) => arms.arm(group, question).span,
    correlation: (pair, question) => arms.correlation(...pair, question),

    gap([group, reference], question) {
      const [own, other] = [arms.arm(group, question), arms.arm(reference, question)];
      if (!own.span || !other.span) return null;
      const spans = {
        own: own.span,
        other: other.span,
        correlation: arms.correlation(group, reference, question),
      };
      // These are bounds that some assignment of rows to groups reaches.
      const sharp =
        !stated.overall && own.slopes && other.slopes
          ? sharpGap(arms.guessesFor(group, question), group.name[0] ?? "", reference.name[0] ?? "")
          : null;
      return {
        ...gapBetweenRates(spans, givesBounds(own) || givesBounds(other)),
        bounds: sharp ?? boundsOf(spanDifference(own.span, other.span)),
        sharp: sharp !== null,
      };
    },

    detail(pair, pieces, naive) {
      const checkedRows = sum(
        pieces,
        ({ question }) => correction.checkedRows(question, pair) + unmatchedRows,
      );
      const [first] = pieces;
      if (!first || !isRate(first.question.metric)) return { checkedRows };
      const { question, size } = first;
      const tolerance = toleranceOf(spec, question.metric);
      const hasGuesses = table.proxies.every(
        ({ of, kind }) => kind !== "none" || !rolesIn(table, question).includes(of),
      );
      return {
        checkedRows,
        ...(hasGuesses && beside.fromProbabilities(pair, pieces, tolerance)),
        tippingPoint: size === null ? beside.qualityTippingPoint(pair, question, naive, tolerance) : null,
      };
    },

    // Any row may belong to an inferred group, which says nothing of its size, so the guesses stand in.
    denominator: byGuess(table, counts).denominator,
    size(question) {
      // It is exact if the group is the only proxied variable.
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

// One group's rate where no checked rows correct it. It uses the strongest level of knowledge that applies, of those
// in `BASES`.

import { groupBy } from "../../../collections/group-by.js";
import { memo } from "../../../collections/memo.js";
import { sameName } from "../../../counts/cells.js";
import type { GroupCounts } from "../../../counts/table.js";
import type { Spec } from "../../../spec/commands/audit.js";
import { msg } from "../../../spec/message.js";
import { nameOf, quote } from "../../../spec/phrases.js";
import type { Interval } from "../../../stats/interval.js";
import { clamp, type Span, spanOf } from "../../../stats/span.js";
import { rowsFor } from "../../corrected/parts.js";
import type { Basis } from "../../detail.js";
import { perQuestion, type RateQuestion } from "../../grounds.js";
import { MEASURED_ELSEWHERE, type Note, warningNote } from "../../notes.js";
import { hasInferredGroup } from "../../partition.js";
import { clash } from "../../quality/contradictions.js";
import { measuredShare } from "../../quality/knowledge.js";
import { ANY } from "../../quality/quality.js";
import { probabilityPools } from "./calibrated.js";
import { guessesIn } from "./guesses.js";
import { guessOf, type JointRows, placeOf, rowsKey, trueGroupOf } from "./rows.js";
import { type SharedPool, shareBounds } from "./share-bounds.js";
import type { ProbabilityShortcuts } from "./shortcuts.js";
import { type StatedSpan, slopeCorrelation, statedSpan } from "./stated-bounds.js";
import type { StatedFigures } from "./stated-figures.js";
import { residualSpan, withBlankRows } from "./weighted.js";

export interface Arm {
  readonly basis: Basis;
  /** Its limits may lie outside 0 to 1. Null where no row could count in the denominator. */
  readonly span: Span | null;
  readonly notes: readonly Note[];
  readonly slopes?: StatedSpan["slopes"];
  /** An assumption that this rate shows to be false. */
  readonly contradicted?: string;
}

/** Gives null where the level does not apply. */
type Level = (group: GroupCounts, question: RateQuestion) => Arm | null;

/** The chance allowed, in each rate, for wrongly declaring independence contradicted. An audit has many rates. */
const STRICT = 1e-4;

export function armsOf(rows: JointRows, stated: StatedFigures, shortcuts: ProbabilityShortcuts, spec: Spec) {
  const { table } = rows;
  const isInferred = hasInferredGroup(table);
  const isOnlyGroupOpen = (question: RateQuestion) => rows.openRoles(question).join() === "group";
  /** A question is asked at several levels, so the rows of each list of pools are sorted for it once. */
  const boundsFrom = memo((pools: readonly SharedPool[]) =>
    memo(
      ([group, question]: readonly [GroupCounts, RateQuestion]) =>
        shareBounds(pools, { of: rows.possibleEffects(group, question), all: rows.allEffects(question) }),
      rowsKey,
    ),
  );
  const fromPools = (pools: readonly SharedPool[], group: GroupCounts, question: RateQuestion) =>
    boundsFrom(pools)([group, question])(question.alpha);

  /** An F score weights rows by their outcome, and no assumption that the user can state covers that. */
  const weightedFor = (group: GroupCounts, question: RateQuestion) =>
    spec.calibrated && isOnlyGroupOpen(question) && !question.rate.weights
      ? shortcuts.weighted(group, question)
      : null;
  const probabilityNotes = (assumes: "residual" | "independence", question: RateQuestion): Note[] => [
    { assumes: "calibrated" },
    ...(rows.allEffects(question).includes(0) ? [{ assumes: "calibrated-within" } as const] : []),
    { assumes },
  ];

  const independence: Level = (group, question) => {
    const weighted = spec.independence === "proxy" && weightedFor(group, question);
    const at = (alpha: number) => shortcuts.regression(group, question).rate(placeOf(table, group), alpha);
    const fitted = weighted && at(question.alpha);
    if (!weighted || !fitted) return null;
    const [value, reach] = [clamp(fitted.value, ANY), fitted.high - fitted.value];
    const span = spanOf({ value, low: value - reach, high: value + reach });
    const arm = { basis: "independence", span: withBlankRows(span, weighted, question.alpha) } as const;
    const notes = probabilityNotes("independence", question);
    if (!clash(at(STRICT) ?? ANY, ANY)) return { ...arm, notes };
    const message = msg`The rows contradict --independence=proxy: it puts a rate or a mean of ${quote(nameOf(group.name))} outside its range, beyond chance.`;
    return { ...arm, notes: [...notes, warningNote("contradicted", message)], contradicted: "independence" };
  };

  const residual: Level = (group, question) => {
    if (spec.residual === undefined) return null;
    const weighted = weightedFor(group, question);
    if (!weighted) return null;
    const span = residualSpan(weighted, spec.residual, question.alpha);
    return { basis: "residual", span, notes: probabilityNotes("residual", question) };
  };

  const unmatched = rowsFor(table, null).checked.filter(
    (cell) => !cell.complete && trueGroupOf(cell) !== null,
  );
  const measuredPools = memo((name: string) =>
    [...groupBy(rows.merged(), guessOf).values()].map((cells) => ({
      cells,
      share: measuredShare(cells, unmatched, name, guessOf),
    })),
  );
  const measured: Level = (group, question) =>
    unmatched.length === 0
      ? null
      : {
          basis: "measured",
          span: fromPools(measuredPools(group.name[0] ?? ""), group, question),
          notes: [{ assumes: "checked-by-guess" }],
        };

  const calibratedPools = memo((place: number) => probabilityPools(rows.merged(), place));
  const calibrated: Level = (group, question) =>
    spec.calibrated && placeOf(table, group) >= 0
      ? {
          basis: "calibrated",
          span: fromPools(calibratedPools(placeOf(table, group)), group, question),
          notes: [{ assumes: "calibrated" }],
        }
      : null;

  const guessesFor = (group: GroupCounts, question: RateQuestion) =>
    guessesIn(rows.merged(), stated.byGroup, group.name[0] ?? "", {
      of: rows.apparentEffect(group, question),
      all: rows.allEffects(question),
    });
  const hasFigures = (group: GroupCounts) => stated.byGroup.has(group.name[0] ?? "");
  const byFigures: Level = (group, question) => {
    if (!isOnlyGroupOpen(question) || !(hasFigures(group) || stated.overall)) return null;
    const span = statedSpan(guessesFor(group, question), stated, question.alpha);
    const notes: (Note | false)[] = [
      stated.byGroup.size > 0 && { assumes: "stated-for-guess" },
      stated.overall !== null && { assumes: "overall-quality" },
      stated.overall !== null && stated.spread !== null && { assumes: "quality-spread" },
      spec.quality !== undefined && MEASURED_ELSEWHERE,
    ];
    const basis = hasFigures(group) ? "stated" : "overall";
    return { basis, span, slopes: span?.slopes, notes: notes.filter((note) => note !== false) };
  };

  /** Any row may belong to an inferred group, for which this is given null. */
  const onePool = memo((group: GroupCounts | null): SharedPool[] => [
    group ? { cells: group.cells, share: { low: 1, high: 1 } } : { cells: rows.merged(), share: ANY },
  ]);
  const worstCase = (group: GroupCounts, question: RateQuestion): Arm => {
    const note: Note = isOnlyGroupOpen(question)
      ? { kind: "group-unknown", group: nameOf(group.name.slice(0, 1)) }
      : { kind: "none-checked", group: nameOf(group.name) };
    return {
      basis: "nothing",
      span: fromPools(onePool(isInferred ? null : group), group, question),
      notes: [note],
    };
  };

  /** Where several kinds of bounds apply they all hold, so each gets a share of alpha and the overlap is kept. */
  function bounds(group: GroupCounts, question: RateQuestion): Arm | null {
    const applying = [measured, calibrated, byFigures].flatMap((level) => {
      const arm = level(group, question);
      return arm ? [{ level, arm }] : [];
    });
    if (applying.length < 2) return applying[0]?.arm ?? null;
    const stricter = { ...question, alpha: question.alpha / applying.length };
    return applying
      .map(({ level, arm }) => level(group, stricter) ?? arm)
      .reduce((one, other) => ({
        basis: one.basis,
        span: one.span && other.span ? narrower(one.span, other.span) : (one.span ?? other.span),
        notes: [...one.notes, ...other.notes],
      }));
  }

  const arm = perQuestion(
    (group, question) =>
      independence(group, question) ??
      residual(group, question) ??
      bounds(group, question) ??
      worstCase(group, question),
  );

  /**
   * Intersections that differ in an exactly known attribute, such as sex, share no row, so their fits are
   * independent.
   */
  function regressionCorrelation(group: GroupCounts, reference: GroupCounts, question: RateQuestion): number {
    if (!sameName(group.name.slice(1), reference.name.slice(1))) return 0;
    return shortcuts
      .regression(group, question)
      .correlation(placeOf(table, group), placeOf(table, reference), question.alpha);
  }

  /**
   * The correlation between two groups' errors. Bounds from `shareBounds` get −1, which adds the errors in full: chance
   * tends to narrow both groups' bounds at once, and treating them as independent covered only 87%.
   */
  function correlation(group: GroupCounts, reference: GroupCounts, question: RateQuestion): number {
    const [own, other] = [arm(group, question), arm(reference, question)];
    if (own.slopes && other.slopes) return slopeCorrelation(own.slopes, other.slopes);
    if (own.basis === "residual" && other.basis === "residual") return 0;
    const areFitted = own.basis === "independence" && other.basis === "independence";
    return areFitted ? regressionCorrelation(group, reference, question) : -1;
  }

  return { arm, correlation, regressionCorrelation, guessesFor };
}

export type Arms = ReturnType<typeof armsOf>;

/** The overlap of two spans. If their bounds do not meet, one of them is off, and the result holds both. */
function narrower(one: Span, other: Span): Span {
  const boundsOf = ({ least, greatest }: Span): Interval => ({ low: least, high: greatest });
  const isApart = clash(boundsOf(one), boundsOf(other));
  const [raise, lower] = isApart ? [Math.min, Math.max] : [Math.max, Math.min];
  return {
    low: raise(one.low, other.low),
    least: raise(one.least, other.least),
    greatest: lower(one.greatest, other.greatest),
    high: lower(one.high, other.high),
  };
}

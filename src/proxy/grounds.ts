// What the user stated of the proxies, and what their checked rows allow. It decides what each answer rests on, and
// gives the bounds where there is no corrected estimate. Bounds have kinks, so they carry no influence.

import { memo, weakMemo } from "../collections/memo.js";
import type { GroupCounts } from "../counts/table.js";
import type { Gap, Question } from "../fairness/estimator.js";
import type { Rate } from "../fairness/metrics.js";
import type { Verdict } from "../fairness/verdict.js";
import type { Interval } from "../stats/interval.js";
import type { Span } from "../stats/span.js";
import { BASES, type Basis, type ProxyDetail } from "./detail.js";
import type { Note } from "./notes.js";

export type GroupPair = readonly [group: GroupCounts, reference: GroupCounts];

/** `rate` is the one behind the metric. */
export interface RateQuestion extends Question {
  readonly rate: Rate;
}

/** The questions that one gap is made of: a single one, or for a pooled gap one for each stratum, with its size. */
export type Pieces = readonly { readonly question: RateQuestion; readonly size: Interval | null }[];

/** What an answer rests on. */
export interface Grounds {
  readonly basis: Basis;
  readonly notes: readonly Note[];
  /** The stated qualities and assumptions that the data contradict, by option key. */
  readonly contradicted: readonly string[];
}

export interface BoundedGap extends Gap, Pick<ProxyDetail, "bounds" | "sharp"> {
  readonly notes?: readonly Note[] | undefined;
}

export interface ProxyKnowledge {
  /** Whether the truth that the question needs is known for every row of these groups. */
  isFull(groups: readonly GroupCounts[], question: Question): boolean;
  /** One for each group, which is asked alone or with the one that it is compared with. */
  grounds(groups: readonly GroupCounts[], question: RateQuestion): Grounds[];
  /** Bounds on a rate or a mean. Null where no row could count in its denominator. */
  span(group: GroupCounts, question: RateQuestion): Span | null;
  /** The correlation of two groups' errors, where either is bounded. */
  correlation(pair: GroupPair, question: RateQuestion): number;
  /** The gap where both are bounded. Null where either span is. */
  gap(pair: GroupPair, question: RateQuestion): BoundedGap | null;
  /** The weight in the denominator of a group that has no corrected estimate. */
  denominator(group: GroupCounts, question: RateQuestion): Interval;
  /** The weight in the denominator over all groups. */
  size(question: RateQuestion): Interval;
  /** What is shown beside a gap, and decides nothing. `naive` is the verdict with the proxy taken at its word. */
  detail(pair: GroupPair, pieces: Pieces, naive: Verdict): Partial<ProxyDetail>;
}

export const isEstimated = ({ basis }: Pick<Grounds, "basis">) => basis === "corrected" || basis === "full";

/** Checked rows, --independence and --residual can give a single value. Every other basis gives bounds. */
export const givesBounds = ({ basis }: Pick<Grounds, "basis">) =>
  !isEstimated({ basis }) && basis !== "independence" && basis !== "residual";

/** The grounds of an answer made of several, whose basis is the weakest of theirs. */
export function joinGrounds(all: readonly Grounds[]): Grounds {
  return {
    basis: BASES.find((basis) => all.some((each) => each.basis === basis)) ?? "nothing",
    notes: [...new Set(all.flatMap(({ notes }) => notes))],
    contradicted: [...new Set(all.flatMap(({ contradicted }) => contradicted))],
  };
}

export const boundsOf = ({ least, greatest }: Span): Interval => ({ low: least, high: greatest });

/** Questions that ask the same have one key. */
export const questionKey = weakMemo(({ metric, stratum, band, alpha }: Question) =>
  JSON.stringify([metric, stratum, band, alpha]),
);

/** Remembers an answer for each group and question. */
export function perQuestion<R>(
  compute: (group: GroupCounts, question: RateQuestion) => R,
): (group: GroupCounts, question: RateQuestion) => R {
  const remembered = memo(
    (question: RateQuestion) => memo((group: GroupCounts) => compute(group, question)),
    questionKey,
  );
  return (group, question) => remembered(question)(group);
}

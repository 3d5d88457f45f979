// When a plan looks at the verdict, and what share of the chance of error each look spends.

import { sum } from "../../collections/sum.js";
import type { DrawRecord } from "../../counts/checked/draw-record.js";

export interface Budget {
  readonly budget?: number;
  readonly targetWidth?: number;
  readonly singleWave?: boolean;
  readonly untilSure?: boolean;
}

export interface PlannedLook {
  /** The labels in hand by then. */
  readonly labels: number;
  readonly share: number;
  /** What is left for later looks. */
  readonly rest: number;
  readonly isLast: boolean;
}

/** The looks before the last, each at a part of the budget. The last spends the remaining 0.65. */
const EARLY_LOOKS = [
  { part: 1 / 16, share: 0.05 },
  { part: 1 / 8, share: 0.05 },
  { part: 1 / 4, share: 0.1 },
  { part: 1 / 2, share: 0.15 },
];
const PILOT = { part: 1 / 3, share: 0.1 };

/** The most that a rise of the budget may spend. With a half, a plan that was doubled three times covered only 91%. */
const AFTER_RISE = 0.2;

/** A look that would add less than this to the labels in hand is merged with the next. */
const LEAST_GROWTH = 1.25;

interface Progress {
  readonly checked: number;
  readonly free: number;
  /** A look with fewer labels would leave some kind of row with too few. */
  readonly fewest: number;
  /** The record of this plan's latest wave that has an answer. */
  readonly latest?: DrawRecord;
}

/** The looks that are still to come, and the last of them. */
export function looksAhead(
  { budget = Infinity, singleWave, untilSure }: Budget,
  { checked, free, fewest, latest }: Progress,
): { early: PlannedLook[]; last: PlannedLook } {
  const labels = Math.max(checked, Math.min(budget, checked + free));
  const lastLook = (share: number) => ({
    labels,
    share,
    rest: Math.min(share / 2, AFTER_RISE),
    isLast: true,
  });
  const wave = latest?.wave;
  // Rows that replace unanswered ones belong to the same look.
  if (wave?.isLast && budget <= wave.budget) return { early: [], last: lastLook(wave.share ?? 1) };
  // An older record does not say whether its budget was spent, so it is taken to have been.
  let rest = latest ? (wave?.rest ?? AFTER_RISE) : 1;
  if (!untilSure) {
    const pilot = { labels: Math.ceil(labels * PILOT.part), share: PILOT.share, rest, isLast: false };
    return { early: checked === 0 && !singleWave ? [pilot] : [], last: lastLook(rest) };
  }

  const sized = EARLY_LOOKS.map(({ part, share }) => ({ size: Math.ceil(labels * part), share }));
  const unit = rest / (1 - sum(sized, ({ size, share }) => (size <= checked ? share : 0)));
  const early: PlannedLook[] = [];
  let merged = 0;
  for (const { size, share } of sized.filter(({ size }) => size > checked)) {
    merged += unit * share;
    if (size < Math.max(fewest, LEAST_GROWTH * checked)) continue;
    rest -= merged;
    early.push({ labels: size, share: rounded(merged), rest: rounded(rest), isLast: false });
    merged = 0;
  }
  return { early, last: lastLook(rounded(rest)) };
}

/** Keeps the record short. */
const rounded = (share: number) => Number(share.toPrecision(4));

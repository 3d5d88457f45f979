// What is known of a proxy's quality, and the limits that this puts on a group's true cases.
import type { Interval } from "../../stats/interval.js";
import type { Mass } from "../../stats/proportion.js";
import { isFeasible } from "../../stats/ratio-range.js";
import { overlap } from "../../stats/span.js";

export const ANY: Interval = { low: 0, high: 1 };

/** A share known to lie in a range. If it was measured, `reach` says how far sampling error could move it. */
export interface ShareRange extends Interval {
  readonly reach?: (alpha: number) => { readonly down: number; readonly up: number };
}

export interface QualityRanges {
  readonly precision: ShareRange;
  readonly recall: ShareRange;
  /** The share of true cases among the rows that the proxy does not flag. */
  readonly missed: ShareRange;
}

export const UNKNOWN_QUALITY: QualityRanges = { precision: ANY, recall: ANY, missed: ANY };

export interface Quality {
  readonly own: QualityRanges;
  /** Figures for all groups together, with the weight that the proxy flags, and does not flag, in the other groups. */
  readonly overall:
    | (QualityRanges & { readonly flagged: Mass; readonly unflagged: Mass; readonly spread: number | null })
    | null;
}

/** Limits on the weight of true cases that the proxy flags (`kept`) and does not (`missed`), and on its recall. */
export interface Limits {
  readonly kept: Interval;
  readonly missed: Interval;
  readonly recall: Interval;
}

const times = ({ low, high }: Interval, factor: number) => ({ low: low * factor, high: high * factor });
const around = ({ low, high }: Interval, reach: number) => ({ low: low - reach, high: high + reach });

/** The same limits, each narrowed by what the other two imply. */
export function tightened({ kept, missed, recall }: Limits): Limits {
  const over = (part: number, whole: number, otherwise: number) => (whole > 0 ? part / whole : otherwise);
  const implied = {
    kept: {
      low: over(missed.low * recall.low, 1 - recall.low, 0),
      high: over(missed.high * recall.high, 1 - recall.high, Infinity),
    },
    missed: {
      low: over(kept.low * (1 - recall.high), recall.high, 0),
      high: over(kept.high * (1 - recall.low), recall.low, Infinity),
    },
    recall: {
      low: over(kept.low, kept.low + missed.high, 0),
      high: over(kept.high, kept.high + missed.low, 1),
    },
  };
  return {
    kept: overlap(kept, implied.kept),
    missed: overlap(missed, implied.missed),
    recall: overlap(recall, implied.recall),
  };
}

export function limitsFrom(
  { precision, recall, missed }: QualityRanges,
  flagged: number,
  unflagged: number,
): Limits {
  return {
    kept: times(overlap(precision, ANY), flagged),
    missed: times(overlap(missed, ANY), unflagged),
    recall: overlap(recall, ANY),
  };
}

const fits = ({ kept, missed, recall }: Limits) => isFeasible(kept, missed, recall);

/** The limits for a group with this flagged and unflagged weight. Null if no true labels could give it this quality. */
export function limitsOf({ own, overall }: Quality, flagged: number, unflagged: number): Limits | null {
  let limits = limitsFrom(own, flagged, unflagged);
  if (overall) {
    const together = limitsFrom(
      overall,
      flagged + overall.flagged.weight,
      unflagged + overall.unflagged.weight,
    );
    if (!fits(together)) return null;
    const { kept, missed, recall } = tightened(together);
    // The other groups may hold as many of the errors as they have room for, or none.
    const spread = overall.spread ?? 1;
    limits = {
      kept: [
        { ...kept, low: kept.low - overall.flagged.weight },
        times(around(overall.precision, spread), flagged),
      ].reduce(overlap, limits.kept),
      missed: overlap(limits.missed, { ...missed, low: missed.low - overall.unflagged.weight }),
      recall: overlap(limits.recall, around(recall, spread)),
    };
  }
  return fits(limits) ? limits : null;
}

/**
 * Limits for a quality that does not fit the rows. Recall is dropped first, then the overall figures. Precision alone
 * always fits.
 */
export function loosestLimits({ own, overall }: Quality, flagged: number, unflagged: number): Limits {
  const loose = {
    own: { ...own, recall: ANY },
    overall: overall && { ...overall, recall: ANY, spread: null },
  };
  return limitsOf(loose, flagged, unflagged) ?? limitsFrom(loose.own, flagged, unflagged);
}

/** The range, stretched by its sampling error. */
export function widenedShare({ low, high, reach }: ShareRange, alpha: number): Interval {
  const { down = 0, up = 0 } = reach?.(alpha) ?? {};
  return { low: low - down, high: high + up };
}

/** The same figures, with each range stretched by its sampling error. */
export function widened<F extends QualityRanges>(figures: F, alpha: number): F {
  return {
    ...figures,
    precision: widenedShare(figures.precision, alpha),
    recall: widenedShare(figures.recall, alpha),
    missed: widenedShare(figures.missed, alpha),
  };
}

/** The range moved down and up by its sampling error. The list is empty if the share was not measured. */
export function shiftedShares({ low, high, reach }: ShareRange, alpha: number): Interval[] {
  const error = reach?.(alpha);
  return error ? [-error.down, error.up].map((step) => ({ low: low + step, high: high + step })) : [];
}

/** For each figure that was measured, the figures with that one alone at each of its confidence limits. */
export function shiftedFigures<F extends QualityRanges>(figures: F, alpha: number): F[][] {
  return (["precision", "recall", "missed"] as const)
    .map((name) => shiftedShares(figures[name], alpha).map((share) => ({ ...figures, [name]: share })))
    .filter((pair) => pair.length > 0);
}

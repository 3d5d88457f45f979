// Two groups' corrected rates are correlated where both rest on the same rows: a row found to be in one is not in the other.

import { clamp, type Span } from "../../stats/span.js";
import type { RowKind, Terms } from "../partition.js";
import type { CorrectedPart } from "./corrected.js";
import type { Share } from "./post-stratify.js";

export interface CorrectedRate {
  readonly parts: readonly CorrectedPart[];
  readonly span: Span;
}

/** The share with half a row added to each of its `classes`, so that a class which was not seen still varies. */
const smoothed = ({ value, size }: Share, classes: number) => (value * size + 0.5) / (size + classes / 2);

/**
 * The correlation of two rates' errors, by the delta method. The two lists of parts hold the same rows in the same order. Parts with no checked row take
 * their worst case, which is no sampling error, so they are left out.
 */
export function correlationOf(
  own: CorrectedRate,
  other: CorrectedRate,
  termsOf: (kind: RowKind) => Terms,
): number {
  let [covariance, ownVariance, otherVariance] = [0, 0, 0];
  for (const [index, part] of own.parts.entries()) {
    const [first, second] = [own, other].map(({ parts, span }) => {
      const each = parts[index];
      return each && errorOf(each, termsOf(each.kind), (span.least + span.greatest) / 2);
    });
    if (!first || !second) continue;
    ownVariance += first.variance;
    otherVariance += second.variance;
    covariance +=
      first.perRow * second.perRow * (part.mass.weightSquared - Math.sqrt(first.scale * second.scale));
  }
  const correlation = covariance / Math.sqrt(ownVariance * otherVariance);
  return Number.isFinite(correlation) ? clamp(correlation, { low: -1, high: 1 }) : 0;
}

/** One part's term in numerator − `rate` × denominator: its mean for a row, and the variance of its total. */
function errorOf({ mass, members, share }: CorrectedPart, { ifTrue, ifFalse }: Terms, rate: number) {
  if (!members) return null;
  const yes = ifTrue.numerator - rate * ifTrue.denominator;
  const no = ifFalse.numerator - rate * ifFalse.denominator;
  // A row is in the group, in the reference, or in neither.
  const belonging = smoothed(members, 3);
  const trueCases = share ? smoothed(share, 2) : 0.5;
  const perMember = no + trueCases * (yes - no);
  const scale = mass.value ** 2 / (members.size + 1);
  const fromMass = mass.weightSquared * (belonging * perMember) ** 2;
  const fromMembers = scale * belonging * (1 - belonging) * perMember ** 2;
  const fromShare = share
    ? ((mass.value * belonging * (yes - no)) ** 2 * trueCases * (1 - trueCases)) / (share.size + 1)
    : 0;
  return { perRow: belonging * perMember, scale, variance: fromMass + fromMembers + fromShare };
}

// Limits for a rate over rows whose truth only checked rows show.

import { sum } from "../collections/sum.js";
import { lastInside } from "../stats/bisect.js";
import type { Interval, Point } from "../stats/interval.js";
import { jeffreys, type Mass } from "../stats/proportion.js";
import type { Span } from "../stats/span.js";
import type { RowTerms } from "./statistic.js";

/** What one row adds to a ratio, if it is a true case and if it is not. */
export type Terms = Readonly<Record<"ifTrue" | "ifFalse", RowTerms>>;

/** A share with its interval, and the number of equally weighted checked rows that would tell as much. */
export interface Share extends Point {
  readonly size: number;
}

/** Rows of one kind, and what the checked rows say of them. A share is null where none like them was checked. */
export interface CorrectedPart<Kind> {
  readonly kind: Kind;
  readonly mass: Point & Pick<Mass, "weightSquared">;
  /** The share of the rows that truly belong to the group and stratum. It is absent where all of them do. */
  readonly members?: Share | null;
  /** The share of true cases among the members. */
  readonly share: Share | null;
}

/** The same parts, had every row been checked and shown the same shares. */
export function asIfAllChecked<Kind>(
  parts: readonly CorrectedPart<Kind>[],
  alpha: number,
): CorrectedPart<Kind>[] {
  const among = (share: Share | null, size: number) =>
    share && { ...jeffreys(share.value * size, size, alpha), size };
  return parts.map(({ kind, mass, members, share }) => {
    const size = mass.value ** 2 / mass.weightSquared;
    return {
      kind,
      mass,
      members: members && among(members, size),
      share: among(share, size * (members?.value ?? 1)),
    };
  });
}

/** The weight in a rate's denominator, as a range where some rows take their worst case. */
export function denominatorMass<Kind>(
  parts: readonly CorrectedPart<Kind>[],
  termsOf: (kind: Kind) => Terms,
): Interval {
  const end = (pick: (one: number, other: number) => number) =>
    sum(parts, ({ kind, mass, members, share }) => {
      const [yes, no] = [termsOf(kind).ifTrue.denominator, termsOf(kind).ifFalse.denominator];
      const belonging = members === null ? pick(0, 1) : (members?.value ?? 1);
      return mass.value * belonging * (share ? no + share.value * (yes - no) : pick(yes, no));
    });
  return { low: end(Math.min), high: end(Math.max) };
}

/**
 * A ratio r fits the data if the interval of numerator − r × denominator holds 0 (Fieller's argument). That is a
 * sum over the parts, so its interval comes from their masses' and shares' own by square-and-add.
 * Null where no row could count in the denominator.
 */
export function correctedSpan<Kind>(
  parts: readonly CorrectedPart<Kind>[],
  termsOf: (kind: Kind) => Terms,
): Span | null {
  const terms = parts.map(({ kind, mass, members, share }) => {
    const { ifTrue, ifFalse } = termsOf(kind);
    return { mass, members, share, ifTrue, ifFalse };
  });
  /** The share of true cases that puts the most rows in the denominator. */
  const fullest = ({ ifTrue, ifFalse }: Terms) => Number(ifTrue.denominator > ifFalse.denominator);
  const total = (key: keyof RowTerms) =>
    sum(terms, (part) => {
      const { mass, members, share, ifTrue, ifFalse } = part;
      const each = ifFalse[key] + (share?.value ?? fullest(part)) * (ifTrue[key] - ifFalse[key]);
      return mass.value * (members?.value ?? 1) * each;
    });
  const canCount = ({ mass, ifTrue, ifFalse }: (typeof terms)[number]) =>
    mass.value > 0 && ifTrue.denominator + ifFalse.denominator > 0;
  if (!terms.some(canCount)) return null;
  const denominator = total("denominator");
  if (denominator === 0) return { least: 0, greatest: 1, low: 0, high: 1 };

  /** The lower limit of `sign` × (numerator − `ratio` × denominator). Where it is above 0, the data rule `ratio` out. */
  const excess = (ratio: number, sign: number, withError: boolean) => {
    let [estimate, squares] = [0, 0];
    for (const { mass, members, share, ifTrue, ifFalse } of terms) {
      const yes = sign * (ifTrue.numerator - ratio * ifTrue.denominator);
      const no = sign * (ifFalse.numerator - ratio * ifFalse.denominator);
      const perMember = share ? no + share.value * (yes - no) : Math.min(yes, no);
      const shareError = share ? (yes - no) * (share.value - (yes > no ? share.low : share.high)) : 0;
      const belonging = members === null ? Number(perMember < 0) : (members?.value ?? 1);
      const perRow = belonging * perMember;
      estimate += mass.value * perRow;
      squares += (perRow * (mass.value - (perRow > 0 ? mass.low : mass.high))) ** 2;
      squares += (mass.value * belonging * shareError) ** 2;
      if (!members) continue;
      // There may be more members than were seen, and unlike them. So any extra ones count at the share's worse limit.
      const fewer = perMember * (members.value - members.low);
      const more = (shareError - perMember) * (members.high - members.value);
      squares += (mass.value * Math.max(fewer, more)) ** 2;
    }
    return withError ? estimate - Math.sqrt(squares) : estimate;
  };
  const end = (from: number, to: 0 | 1, withError: boolean) =>
    lastInside(from, to, (ratio) => excess(ratio, 1 - 2 * to, withError) <= 1e-13 * denominator);

  // Unchecked rows whose truth could move the rate leave a range of values, and no single one.
  const open = terms.some((part) => {
    const { members, share, ifTrue, ifFalse } = part;
    if (!canCount(part) || members?.value === 0) return false;
    const truthMatters = ifTrue.numerator !== ifFalse.numerator || ifTrue.denominator !== ifFalse.denominator;
    return members === null || (share === null && truthMatters);
  });
  const value = total("numerator") / denominator;
  const [least, greatest] = open ? [end(value, 0, false), end(value, 1, false)] : [value, value];
  return { least, greatest, low: end(least, 0, true), high: end(greatest, 1, true) };
}

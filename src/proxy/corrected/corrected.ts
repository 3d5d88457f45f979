// The corrected estimate: double sampling with post-stratification.
import { sum } from "../../collections/sum.js";
import type { GroupCounts } from "../../counts/table.js";
import type { Rate } from "../../fairness/metrics.js";
import { countLimits } from "../../stats/count-limits.js";
import type { Interval, Point } from "../../stats/interval.js";
import { criticalValue, jeffreys, type Mass } from "../../stats/proportion.js";
import type { Span } from "../../stats/span.js";
import {
  denominatorTerms,
  heaviestIn,
  type Lens,
  type Part,
  type RowKind,
  type Terms,
} from "../partition.js";
import { checkedShare, type Share, sampledBy, trueShare } from "./post-stratify.js";
import { type BandOf, splitByBands } from "./split-by-bands.js";

/** Rows of one kind, and what the checked rows say of them. A share is null where none like them was checked. */
export interface CorrectedPart {
  readonly kind: RowKind;
  readonly mass: Point & Pick<Mass, "weightSquared">;
  /** The share of the rows that truly belong to the group and stratum. It is absent where all of them do. */
  readonly members?: Share | null;
  /** The share of true cases among the members. */
  readonly share: Share | null;
}

/** The weight of some rows, with its sampling error. */
export function massWithLimits(mass: Mass, heaviest: number, alpha: number): CorrectedPart["mass"] {
  const { low, high } = countLimits(mass, heaviest, criticalValue(alpha));
  return { value: mass.weight, weightSquared: mass.weightSquared, low, high };
}

/** The band of the score, in a table whose one proxy may be a score. */
export const scoreBand: BandOf = ({ proxies }) => proxies[0]?.bands?.[0];

/** One group's parts, in a table with one proxy. A proxy that is a score splits them by its bands. */
export function correctedParts(
  group: GroupCounts,
  parts: readonly Part[],
  lens: Lens,
  alpha: number,
): CorrectedPart[] {
  const usable = group.checked.filter(({ complete, band }) => complete && !(lens.byBand && band === null));
  const heaviest = heaviestIn(parts);
  return parts.flatMap((kind, index) => {
    if (kind.ifTrue === null && kind.ifFalse === null) return [];
    const rows = { cells: kind.cells, checked: usable.filter((cell) => lens.kindOf(cell) === index) };
    return splitByBands(rows, [scoreBand]).flatMap(({ cells, checked }) => {
      const found = checkedShare(cells, checked, lens.target, sampledBy);
      const part = (side: "covered" | "uncovered", share: Share | null) => ({
        kind,
        mass: massWithLimits(found[side], heaviest, alpha),
        share,
      });
      if (found.covered.weight === 0) return [part("uncovered", null)];
      return [
        part("covered", trueShare(found, alpha)),
        ...(found.uncovered.weight > 0 ? [part("uncovered", null)] : []),
      ];
    });
  });
}

/** The same parts, had every row been checked and shown the same shares. */
export function asIfAllChecked(parts: readonly CorrectedPart[], alpha: number): CorrectedPart[] {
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
export function denominatorMass(parts: readonly CorrectedPart[], rate: Rate): Interval {
  const terms = denominatorTerms(rate);
  const end = (pick: (one: number, other: number) => number) =>
    sum(parts, ({ kind, mass, members, share }) => {
      const [yes, no] = [terms(kind).ifTrue.numerator, terms(kind).ifFalse.numerator];
      const belonging = members === null ? pick(0, 1) : (members?.value ?? 1);
      return mass.value * belonging * (share ? no + share.value * (yes - no) : pick(yes, no));
    });
  return { low: end(Math.min), high: end(Math.max) };
}

const BISECTION_STEPS = 44;

/**
 * A ratio r fits the data if the interval of numerator − r × denominator holds 0 (Fieller's argument). That is a
 * sum over the parts, so its interval comes from their masses' and shares' own by square-and-add.
 * Null where no row could count in the denominator.
 */
export function correctedSpan(
  parts: readonly CorrectedPart[],
  termsOf: (kind: RowKind) => Terms,
): Span | null {
  const terms = parts.map(({ kind, mass, members, share }) => {
    const { ifTrue, ifFalse } = termsOf(kind);
    return { mass, members, share, ifTrue, ifFalse };
  });
  /** The share of true cases that puts the most rows in the denominator. */
  const fullest = ({ ifTrue, ifFalse }: Terms) => Number(ifTrue.denominator > ifFalse.denominator);
  const total = (key: keyof Terms["ifTrue"]) =>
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
  const end = (sign: number, withError: boolean, { low, high }: Interval) => {
    let [outside, inside] = sign > 0 ? [low, high] : [high, low];
    if (excess(outside, sign, withError) <= 0) return outside;
    for (let step = 0; step < BISECTION_STEPS; step++) {
      const middle = (outside + inside) / 2;
      if (excess(middle, sign, withError) > 1e-13 * denominator) outside = middle;
      else inside = middle;
    }
    return inside;
  };

  // Unchecked rows whose truth could move the rate leave a range of values, and no single one.
  const open = terms.some((part) => {
    const { members, share, ifTrue, ifFalse } = part;
    if (!canCount(part) || members?.value === 0) return false;
    const truthMatters = ifTrue.numerator !== ifFalse.numerator || ifTrue.denominator !== ifFalse.denominator;
    return members === null || (share === null && truthMatters);
  });
  const value = total("numerator") / denominator;
  const [least, greatest] = open
    ? [end(1, false, { low: 0, high: value }), end(-1, false, { low: value, high: 1 })]
    : [value, value];
  return {
    least,
    greatest,
    low: end(1, true, { low: 0, high: least }),
    high: end(-1, true, { low: greatest, high: 1 }),
  };
}

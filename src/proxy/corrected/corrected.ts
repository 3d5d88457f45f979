// The corrected estimate: double sampling with post-stratification.
import type { GroupCounts } from "../../counts/table.js";
import { countLimits } from "../../stats/count-limits.js";
import type { Interval, Point } from "../../stats/interval.js";
import { criticalValue, jeffreys } from "../../stats/proportion.js";
import type { Span } from "../../stats/span.js";
import { heaviestIn, type Lens, type Part, type RowKind, type Terms } from "../partition.js";
import { checkedShare, sampledBy, trueShare } from "./post-stratify.js";

/** Rows of one kind with their estimated share of true cases, which is null where none like them was checked. */
export interface CorrectedPart {
  readonly kind: Part;
  readonly mass: Point;
  readonly share: Point | null;
}

export function correctedParts(
  group: GroupCounts,
  parts: readonly Part[],
  lens: Lens,
  alpha: number,
): CorrectedPart[] {
  const usable = group.checked.filter(({ complete, band }) => complete && !(lens.byBand && band === null));
  const [heaviest, z] = [heaviestIn(parts), criticalValue(alpha)];
  return parts.flatMap((kind, index) => {
    if (kind.ifTrue === null && kind.ifFalse === null) return [];
    const sample = usable.filter((cell) => lens.kindOf(cell) === index);
    const found = checkedShare(kind.cells, sample, lens.target, sampledBy);
    const part = (side: "covered" | "uncovered", share: Point | null) => ({
      kind,
      mass: { value: found[side].weight, ...countLimits(found[side], heaviest, z) },
      share,
    });
    if (found.covered.weight === 0) return [part("uncovered", null)];
    return [
      part("covered", trueShare(found, alpha)),
      ...(found.uncovered.weight > 0 ? [part("uncovered", null)] : []),
    ];
  });
}

/** The same parts, had every row been checked and shown the same shares. */
export function asIfAllChecked(parts: readonly CorrectedPart[], alpha: number): CorrectedPart[] {
  return parts.map((part) => {
    if (!part.share) return part;
    const size = (part.mass.value * part.kind.weight) / part.kind.weightSquared;
    return { ...part, share: jeffreys(part.share.value * size, size, alpha) };
  });
}

const STEPS = 44;

/**
 * A ratio r fits the data if the interval of numerator − r × denominator holds 0 (Fieller's argument). That is a
 * sum over the parts, so its interval comes from their masses' and shares' own by square-and-add.
 * Null where no row could count in the denominator.
 */
export function correctedSpan(
  parts: readonly CorrectedPart[],
  termsOf: (kind: RowKind) => Terms,
): Span | null {
  const terms = parts.map((part) => ({ ...part, ...termsOf(part.kind) }));
  const total = (key: keyof Terms["ifTrue"], shareOf: (part: (typeof terms)[number]) => number) =>
    terms.reduce(
      (sum, part) =>
        sum + part.mass.value * (part.ifFalse[key] + shareOf(part) * (part.ifTrue[key] - part.ifFalse[key])),
      0,
    );
  const most = ({ ifTrue, ifFalse }: Terms) => Number(ifTrue.denominator > ifFalse.denominator);
  if (total("denominator", most) === 0) return null;
  const denominator = total("denominator", (part) => part.share?.value ?? most(part));
  if (denominator === 0) return { least: 0, greatest: 1, low: 0, high: 1 };

  /** How far the data are, at least, from letting the ratio be as low (`sign` 1) or as high (−1) as `ratio`. */
  const excess = (ratio: number, sign: number, withError: boolean) => {
    let [sum, squares] = [0, 0];
    for (const { mass, share, ifTrue, ifFalse } of terms) {
      const yes = sign * (ifTrue.numerator - ratio * ifTrue.denominator);
      const no = sign * (ifFalse.numerator - ratio * ifFalse.denominator);
      const each = share ? no + share.value * (yes - no) : Math.min(yes, no);
      sum += mass.value * each;
      squares += (each * (mass.value - (each > 0 ? mass.low : mass.high))) ** 2;
      if (share)
        squares += (mass.value * (yes - no) * (share.value - (yes > no ? share.low : share.high))) ** 2;
    }
    return withError ? sum - Math.sqrt(squares) : sum;
  };
  const end = (sign: number, withError: boolean, { low, high }: Interval) => {
    let [outside, inside] = sign > 0 ? [low, high] : [high, low];
    if (excess(outside, sign, withError) <= 0) return outside;
    for (let step = 0; step < STEPS; step++) {
      const middle = (outside + inside) / 2;
      if (excess(middle, sign, withError) > 1e-13 * denominator) outside = middle;
      else inside = middle;
    }
    return inside;
  };

  const open = terms.some(
    ({ share, mass, ifTrue, ifFalse }) =>
      !share &&
      mass.value > 0 &&
      (ifTrue.numerator !== ifFalse.numerator || ifTrue.denominator !== ifFalse.denominator),
  );
  const value = total("numerator", (part) => part.share?.value ?? most(part)) / denominator;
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

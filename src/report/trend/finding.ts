// What can be said of one gap's course. The choice rests on the figures alone, and movement.ts words it.

import type { PeriodComparison, PeriodResult, Trend } from "../../audit/trend/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { sureSign } from "../change-words.js";

export type KnownPeriod = PeriodResult & { readonly gap: PeriodComparison };

/** A gap has only "moved" where the data show a change, but not what became of its size. */
export type Way = "widened" | "narrowed" | "changed sides" | "moved";

export type TrendFinding =
  /** The fitted line or step has moved, and the latest period agrees with it. */
  | { readonly kind: "fitted"; readonly way: Way }
  /** No fit describes the period `now`, whose gap surely differs from the one in `earlier`. */
  | { readonly kind: "latest"; readonly way: Way; readonly earlier: KnownPeriod; readonly now: KnownPeriod }
  /** The gap was wider `during` some periods than `now`, and was not so before them. */
  | { readonly kind: "episode"; readonly during: readonly KnownPeriod[]; readonly now: KnownPeriod }
  /** The fit has moved, and the period `now` lies off it, though not surely apart from any other period. */
  | { readonly kind: "off-fit"; readonly now: KnownPeriod }
  /** No change is shown. With "too-few", none could be. The gap may be over the tolerance all the same. */
  | { readonly kind: "steady" | "too-few"; readonly exceeds: "now" | "at times" | null };

type Figure = Pick<Estimate, "value" | "low" | "high">;

/** The change between the two is known to be beyond chance. */
function wayBetween(from: Figure, to: Figure): Way {
  if (sureSign(from) * sureSign(to) < 0) return "changed sides";
  if (from.value === null || to.value === null) return "moved";
  // Across 0, the size has surely changed only if the two figures surely do not cancel out.
  const reach = Math.hypot(...[from, to].map(({ low, high }) => ((high ?? Infinity) - (low ?? 0)) / 2));
  if (from.value * to.value < 0 && Math.abs(from.value + to.value) < reach) return "moved";
  return Math.abs(to.value) > Math.abs(from.value) ? "widened" : "narrowed";
}

/** The fitted gap at the start and at the end. A line's ends are taken to be as uncertain as if it joined two periods. */
function fittedEnds({ moved, shift, line, slope }: Trend): readonly Figure[] {
  if (moved === "shift" && shift) return [shift.before, shift.after];
  if (!moved || !line || slope.kind !== "estimated") return [];
  const span = (line.last.gap - line.first.gap) / slope.value;
  const reach = (span * ((slope.high ?? Infinity) - slope.low)) / 2 / Math.SQRT2;
  return [line.first, line.last].map(({ gap }) => ({ value: gap, low: gap - reach, high: gap + reach }));
}

/** 1 or −1 where one period's whole interval lies above the other's or below it, and else 0. */
function sideOfPeriod({ gap: { difference } }: KnownPeriod, { gap: { difference: other } }: KnownPeriod) {
  return (
    Number(sureSign(difference, other.high ?? Infinity) > 0) -
    Number(sureSign(difference, other.low ?? 0) < 0)
  );
}

const VAGUER = 3;
const widthOf = ({ gap: { difference } }: KnownPeriod) =>
  (difference.high ?? Infinity) - (difference.low ?? 0);

/** A period that has barely begun, or has no checked row, is far vaguer than the one before it and may be the same. */
const tellsNothingNew = (period: KnownPeriod, previous: KnownPeriod | undefined) =>
  previous !== undefined &&
  widthOf(period) > VAGUER * widthOf(previous) &&
  sideOfPeriod(period, previous) === 0;

/** The periods from the first to the last that differ from `now`, if all are wider and the gap was surely narrower before. */
function episodeIn(past: readonly KnownPeriod[], now: KnownPeriod): KnownPeriod[] {
  const isApart = (period: KnownPeriod) => sideOfPeriod(period, now) !== 0;
  const start = past.findIndex(isApart);
  const [before, during] = [past[start - 1], past.slice(start, past.findLastIndex(isApart) + 1)];
  const isWider = (period: KnownPeriod, other: KnownPeriod) =>
    sideOfPeriod(period, other) !== 0 &&
    wayBetween(other.gap.difference, period.gap.difference) === "widened";
  const hasBegun = before && during.some((period) => isWider(period, before));
  return hasBegun && during.every((period) => isWider(period, now)) ? during : [];
}

/** `known` are the periods in which the gap is defined. Their intervals hold together, so any two may be compared. */
export function findingOf(trend: Trend, known: readonly KnownPeriod[]): TrendFinding {
  const end = known.findLastIndex((period, place) => !tellsNothingNew(period, known[place - 1]));
  const [now, past] = [known[end], known.slice(0, end)];
  const during = now ? episodeIn(past, now) : [];
  if (now && during.length > 0) return { kind: "episode", during, now };

  const [first, last] = fittedEnds(trend);
  const isOffFit = now && last?.value != null && sureSign(now.gap.difference, last.value) !== 0;
  if (trend.moved && !isOffFit)
    return { kind: "fitted", way: first && last ? wayBetween(first, last) : "moved" };

  const earlier = now && past.findLast((period) => sideOfPeriod(period, now) !== 0);
  if (now && earlier)
    return { kind: "latest", way: wayBetween(earlier.gap.difference, now.gap.difference), earlier, now };
  if (now && isOffFit) return { kind: "off-fit", now };
  // Where no gate judges the gap, its periods speak for it, unless the latest shows that it is over.
  const { verdict } = trend.latest ?? known.at(-1)?.gap ?? {};
  const hasExceeded =
    !trend.latest && verdict !== "within" && known.some(({ gap }) => gap.verdict === "exceeds");
  const exceeds = verdict === "exceeds" ? "now" : hasExceeded ? "at times" : null;
  return { kind: trend.slope.kind === "undefined" ? "too-few" : "steady", exceeds };
}

export const hasMoved = (finding: TrendFinding) => !("exceeds" in finding);

// What an audit's first screen claims. It is chosen from the figures here, and worded elsewhere.

import { hasLargeRatio } from "../../../audit/findings.js";
import { asDecided, leadComparisons } from "../../../audit/main-gaps.js";
import type { AuditResult, Comparison } from "../../../audit/result.js";
import { groupBy } from "../../../collections/group-by.js";
import { combine, type Verdict } from "../../../fairness/verdict.js";
import { sureSign } from "../../change-words.js";
import { countsInVerdict, scopeKey } from "../gap-words.js";
import { withStrataNamed } from "../strata.js";

export type AuditFinding =
  /** No gap stands out, so the verdict leads. `gap` is the most pressing, if there is any. */
  | { readonly kind: "verdict"; readonly gap: Comparison | undefined }
  /** The data do not show which of the two groups is higher. */
  | { readonly kind: "unsettled"; readonly gap: Comparison }
  /** One group is surely higher. A large ratio is of two rates that are only a few points apart. */
  | { readonly kind: "differs" | "large-ratio"; readonly gap: Comparison; readonly isHigher: boolean };

export interface FirstScreen {
  readonly result: AuditResult;
  /** The gaps of the lead metrics that verdicts rest on, the most pressing first. */
  readonly leads: readonly Comparison[];
  /** Those that the verdict counts. */
  readonly judged: readonly Comparison[];
  /** The result's own, or else the worst of the judged gaps'. */
  readonly verdict: Verdict;
  readonly finding: AuditFinding;
}

/** With this many strata, one of them is likely to have a wide gap by chance. */
const MANY_STRATA = 3;

const pairKey = (gap: Comparison) => JSON.stringify([scopeKey(gap), gap.group, gap.reference]);
const directionOf = ({ difference, ratio, verdict }: Comparison) =>
  sureSign(difference) || (verdict === "exceeds" ? sureSign(ratio, 1) : 0);

/** The same gap over all strata, unless it would hide a stratum that exceeds the tolerance. */
function pooledFor(gap: Comparison, { comparisons }: AuditResult): Comparison | undefined {
  const same = comparisons.filter(
    (each) => each.metric === gap.metric && each.band === gap.band && pairKey(each) === pairKey(gap),
  );
  const pooled = same.find((each) => each.pooled && each.difference.kind !== "undefined");
  if (!pooled || same.filter(({ stratum }) => stratum).length < MANY_STRATA) return undefined;
  const agrees = pooled.verdict !== "within" && directionOf(pooled) === directionOf(gap);
  return gap.verdict !== "exceeds" || agrees ? pooled : undefined;
}

function findingOf(
  { result, leads, judged, verdict }: Omit<FirstScreen, "finding">,
  large: Set<Comparison>,
): AuditFinding {
  const [first] = leads;
  if (!first) return { kind: "verdict", gap: first };
  const gap = pooledFor(first, result) ?? first;
  const direction = directionOf(gap);
  const isWithin = verdict === "within" || gap.verdict === "within";
  if (direction !== 0 && !isWithin) return { kind: "differs", gap, isHigher: direction > 0 };
  // The default tolerance is in points, so it would pass any multiple of a rare harm.
  const isByDefault = result.spec.tolerance === undefined && result.spec.minRatio === undefined;
  const rare = isByDefault && judged.find((each) => large.has(each));
  if (rare) return { kind: "large-ratio", gap: rare, isHigher: sureSign(rare.ratio, 1) > 0 };
  return { kind: isWithin || gap.difference.kind === "undefined" ? "verdict" : "unsettled", gap };
}

export function firstScreenOf(audited: AuditResult): FirstScreen {
  const result = withStrataNamed(asDecided(audited));
  const { spec } = result;
  const leads = leadComparisons(result);
  const judged = leads.filter((each) => countsInVerdict(each, spec));
  const verdict = result.verdict ?? combine(judged.map((each) => each.verdict));
  // One ratio is picked from many, so it must be sure by the intervals that hold together, which a pass does not show.
  const isLarge = [...audited.comparisons, ...audited.decidingPairs].map((each) => hasLargeRatio(each, spec));
  const large = new Set(result.comparisons.filter((_, place) => isLarge[place]));
  const screen = { result, leads, judged, verdict };
  return { ...screen, finding: findingOf(screen, large) };
}

/** About `most` gaps for the table or the chart: the finding's, each model's most pressing, the widest, and then by urgency. */
export function gapsShown({ leads, finding: { gap } }: FirstScreen, most: number): Comparison[] {
  if (!gap) return [];
  const ofModels = [...groupBy(leads, ({ model }) => model).values()].map(([first]) => first);
  const worst = leads.filter(({ verdict }) => verdict === leads[0]?.verdict);
  const width = ({ difference, verdict }: Comparison) =>
    verdict === "exceeds" ? Math.abs(difference.value ?? 0) : 0;
  const widest = worst.toSorted((one, other) => width(other) - width(one)).slice(0, 1);
  const isOfPair = (each: Comparison) => pairKey(each) === pairKey(gap);
  const ordered = new Set([gap, ...worst.filter(isOfPair), ...leads]);
  const needed = new Set([gap, ...ofModels]);
  const kept = new Set(
    [...new Set([...needed, ...widest, ...ordered])].slice(0, Math.max(most, needed.size)),
  );
  return [...ordered].filter((each) => kept.has(each));
}

// The verdict on each gap as it stands now, for a monitor that runs once in every period.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Counts } from "../../counts/table.js";
import { undefinedGap } from "../../fairness/contrast.js";
import { judge, toleranceOf } from "../../fairness/verdict.js";
import { passKey } from "../comparisons.js";
import { isJudged } from "../subject.js";
import { decidingPair, membersOf, type PairOfGaps } from "../verdict/other-pairs.js";
import { type Evidence, passes, verdictFinder } from "../verdict/rule.js";
import { usableIn } from "./drift.js";
import type { LatestGap } from "./result.js";
import type { Series } from "./series.js";
import { averageGap } from "./weighted-gaps.js";

/** The part of `alpha` that the k-th run may spend. Over all runs these add up to `alpha`. */
export const spentOnRun = (alpha: number, run: number) => alpha / (run * (run + 1));

interface GateLevels {
  /** An audit's level, at which the latest period's gaps hold together. */
  readonly pass: number;
  /** The chance allowed for a false alarm on this series in this run. */
  readonly alarm: number;
}

type Stretch = Omit<LatestGap, "passesAlone">;

/** One gap as it stands now, before the others are known. */
interface WeighedGap {
  readonly series: Series;
  readonly together: Stretch;
  /** The latest period, at the plain confidence level. */
  readonly alone: Omit<Stretch, "verdict">;
  readonly evidence: Evidence;
}

export interface Gate {
  readonly latest: ReadonlyMap<Series, LatestGap>;
  /** Pairs without the reference that raise an alarm, or stop a pass, where the gaps to it do not. */
  readonly decidingPairs: readonly Series[];
  /** How many pairs of groups count, with the reference or without it. */
  readonly pairs: number;
}

/** `alpha` is an audit's, and `alarm` the chance of a false alarm that this run may spend. */
export function gateOf(
  judged: readonly Series[],
  names: readonly string[],
  counts: Counts,
  { alpha, alarm }: Readonly<Record<"alpha" | "alarm", number>>,
): Gate {
  const batches = [...groupBy(judged, ({ question }) => question).values()];
  const pairs = sum(batches, (batch) => batch.length * (batch[0].against ? (batch.length + 1) / 2 : 1));
  const among = (size: number) => (series: Series) =>
    weighLatest(series, names, alpha, { pass: alpha / size, alarm: alarm / size });
  const found = batches.map((batch) => {
    const gaps = batch.flatMap((series) => among(judged.length)(series) ?? []);
    return { gaps, others: decidingAmong(gaps, among(pairs)) };
  });
  const all = found.flatMap(({ gaps, others }) => [...gaps, ...others]);
  const keyOf = ({ series: { subject, question } }: WeighedGap) =>
    passKey({ ...subject.scope, metric: question.metric, stratum: null, pooled: false });
  const verdictOf = verdictFinder(all, keyOf, counts);
  const decided = (gap: WeighedGap): LatestGap => {
    const verdict = verdictOf(gap);
    return {
      ...(verdict === "within" ? gap.alone : gap.together),
      verdict,
      passesAlone: gap.evidence.passes,
    };
  };
  return {
    latest: new Map(all.map((gap) => [gap.series, decided(gap)])),
    decidingPairs: found.flatMap(({ others }) => others.map(({ series }) => series)),
    pairs,
  };
}

function decidingAmong(
  gaps: readonly WeighedGap[],
  weigh: (series: Series) => WeighedGap | null,
): WeighedGap[] {
  const { subject, question, against } = gaps[0]?.series ?? {};
  if (!subject || !against) return [];
  const tolerance = toleranceOf(subject.spec, question?.metric);
  const weighed = (pair: PairOfGaps) => {
    const [one, other] = membersOf(pair, gaps);
    return weigh(one.series.against?.(other.series) ?? one.series);
  };
  const found = decidingPair(
    gaps.map(({ evidence, alone }) => ({ evidence, gap: alone[tolerance.on] })),
    tolerance,
    {
      exceeds: (pair) => weighed(pair)?.evidence.verdict === "exceeds",
      passes: (pair) => weighed(pair)?.evidence.passes === true,
      hasMoreEvidence: true,
    },
  );
  return [(found && weighed(found)) ?? []].flat();
}

function weighLatest(
  series: Series,
  names: readonly string[],
  alpha: number,
  levels: GateLevels,
): WeighedGap | null {
  const { subject, question, observations } = series;
  const [latest, together] = [observations.at(-1), latestGapOf(series, names, levels)];
  if (!latest || !together) return null;
  const tolerance = toleranceOf(subject.spec, question.metric);
  const { difference, ratio } = latest.gap(alpha);
  const now = names[latest.place] ?? "";
  const alone = { since: now, until: now, difference, ratio, confidence: 1 - alpha };
  const isKnownInside =
    isJudged(latest.subject, latest.group, question.stratum) && passes(alone[tolerance.on], tolerance);
  const worst = isKnownInside ? latest.atWorst() : null;
  const isInside = isKnownInside && passes((worst ?? alone)[tolerance.on], tolerance);
  if (isInside && latest.borrowsChecks && together.verdict !== "exceeds") {
    const unchecked = undefinedGap("a pass needs checked rows of both groups from that period");
    const verdict = "undefined";
    return {
      series,
      together: { ...alone, ...unchecked, verdict },
      alone,
      evidence: { verdict, passes: false },
    };
  }
  const verdict = together.verdict === "within" && !isInside ? "inconclusive" : together.verdict;
  const atWorst = worst && !isInside && { atWorst: { difference: worst.difference, ratio: worst.ratio } };
  const evidence = { verdict, passes: isInside && !latest.borrowsChecks };
  return { series, together: { ...together, ...atWorst }, alone, evidence };
}

/**
 * Within tolerance if the latest period alone shows it. Otherwise beyond it if the average over the last 1, 2, 4, …
 * periods shows that. Null where the group has under `minGroup` rows in the latest period, and raises no alarm.
 */
function latestGapOf(series: Series, names: readonly string[], levels: GateLevels): Stretch | null {
  const { subject, question, observations } = series;
  const latest = observations.at(-1);
  if (!latest) return null;
  const tolerance = toleranceOf(subject.spec, question.metric);
  const { difference, ratio } = latest.gap(levels.pass);
  const now = names[latest.place] ?? "";
  const alone = { since: now, until: now, difference, ratio, confidence: 1 - levels.pass };
  const isLarge = isJudged(latest.subject, latest.group, question.stratum);
  const verdict = judge(alone, tolerance);
  if (isLarge && verdict === "within") return { ...alone, verdict };

  const lengths = Array.from(
    { length: Math.floor(Math.log2(observations.length)) + 1 },
    (_, power) => 2 ** power,
  );
  const alpha = levels.alarm / lengths.length;
  const stretches = lengths.flatMap((length) => {
    const recent = usableIn(observations.slice(-length), levels.pass);
    const [first, second] = recent;
    if (!first) return [];
    const { difference, ratio } = second ? averageGap(series, recent, alpha) : first.gap(alpha);
    const [since = "", until = ""] = [first, recent.at(-1) ?? first].map(({ place }) => names[place]);
    return { since, until, difference, ratio, confidence: 1 - alpha };
  });
  const alarm = stretches.find((stretch) => judge(stretch, tolerance) === "exceeds");
  if (alarm) return { ...alarm, verdict: "exceeds" };
  if (!isLarge) return null;
  // An audit would fail this period, so the interval shown is the stricter one, which did not.
  return verdict === "exceeds"
    ? { ...(stretches[0] ?? alone), verdict: "inconclusive" }
    : { ...alone, verdict };
}

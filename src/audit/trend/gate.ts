// The verdict on one gap as it stands now, for a monitor that runs once in every period.

import { judge, toleranceOf } from "../../fairness/verdict.js";
import { isJudged } from "../subject.js";
import { usableIn } from "./drift.js";
import type { LatestGap } from "./result.js";
import type { Series } from "./series.js";
import { averageGap } from "./weighted-gaps.js";

/** The part of `alpha` that the k-th run may spend. Over all runs these add up to `alpha`. */
export const spentOnRun = (alpha: number, run: number) => alpha / (run * (run + 1));

export interface GateLevels {
  /** An audit's level, at which the latest period may pass. */
  readonly pass: number;
  /** The chance allowed for a false alarm on this series in this run. */
  readonly alarm: number;
}

/**
 * Within tolerance if the latest period alone shows it. Otherwise beyond it if the average over the last 1, 2, 4, …
 * periods shows that. Null where the group has under `minGroup` rows in the latest period, and raises no alarm.
 */
export function latestGapOf(series: Series, names: readonly string[], levels: GateLevels): LatestGap | null {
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

import { toleranceOf } from "../../fairness/verdict.js";
import { rowsIn } from "../subject.js";
import type { Series } from "../trend/series.js";
import { checkedRowsOf, pairKeyFinder } from "./audit.js";
import { dataInHand, whatWouldSettle } from "./forecast.js";
import type { OpenGap } from "./open-gap.js";
import type { ToSettle } from "./result.js";

/** What one period must hold beyond what the latest does. `alarm` is the chance of a false alarm in one run. */
export function toSettleTrend(
  judged: readonly Series[],
  { alpha, alarm }: Readonly<Record<"alpha" | "alarm", number>>,
  rowsInPeriod: number,
): ToSettle | null {
  const pairKeyOf = pairKeyFinder(judged.map(({ subject }) => subject));
  const latest = judged.flatMap(({ subject, question, observations }) => {
    const seen = observations.at(-1);
    if (!seen) return [];
    const { metric, stratum, band } = question;
    const [found, tolerance] = [seen.gap(alpha), toleranceOf(subject.spec, metric)];
    const place = { ...subject.scope, stratum: stratum?.name ?? null };
    const sideOf = (group: typeof seen.group, index: 0 | 1) => ({
      ...place,
      group: group.name,
      rows: rowsIn(group, stratum, null),
      value: seen.values()[index],
    });
    const stretches = Math.floor(Math.log2(observations.length)) + 1;
    const open: OpenGap = {
      gap: found[tolerance.on],
      alpha,
      passAlpha: alpha,
      excessAlpha: alarm / judged.length / stretches,
      tolerance,
      sides: [sideOf(seen.group, 0), sideOf(seen.subject.reference, 1)],
      pairKey: pairKeyOf({ ...place, metric, band: `${band}` }),
      metric,
      proxy: found.proxy,
    };
    return open.gap.kind === "undefined" ? [] : [{ open, proxy: found.proxy }];
  });
  const { counts, spec } = judged[0]?.subject ?? {};
  if (!counts || !spec || latest.length === 0) return null;
  const whole = dataInHand(counts, spec, checkedRowsOf(latest));
  // How many clusters one period holds is not counted, so they are left to grow with its rows.
  const labels = whole.labels && { checked: checkedRowsOf(latest), of: rowsInPeriod };
  return whatWouldSettle(
    latest.map(({ open }) => open),
    { ...whole, rows: rowsInPeriod, clusters: null, labels, startsAfresh: true },
  );
}

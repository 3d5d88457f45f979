// Calibration, ranking and threshold curves.

import type { AuditResult, BandResult, GroupResult } from "../../audit/result.js";
import type { MeanName } from "../../fairness/metrics.js";
import { msg } from "../../spec/message.js";
import { nameOf, thousands } from "../../spec/phrases.js";
import { type Block, type Column, type Figure, figures, note, present, section, tableOf } from "../blocks.js";
import { MOST_LINES, shareAxis } from "../charts/chart.js";
import { type CurveAxis, curvePlotter } from "../curves.js";
import { fullText, plain, shortText } from "../wording.js";
import { scopeText } from "./gap-words.js";
import { capped } from "./gaps.js";
import { bySize, GROUP_COLUMN, largestFirst, wholeGroups } from "./groups.js";

/** A band with fewer rows would draw noise as a curve. */
const FEWEST_DRAWN = 10;

function plots(groups: readonly GroupResult[], spec: AuditResult["spec"]): Figure[] {
  const plot = curvePlotter(
    groups.map(({ group, bands }) => ({ group, points: bands.filter(({ size }) => size >= FEWEST_DRAWN) })),
  );
  const score: CurveAxis<BandResult> = [
    { title: `${spec.score}, mean of the band` },
    (band) => band.meanScore,
  ];
  const share = (title: string, value: CurveAxis<BandResult>[1]) => [shareAxis(title), value] as const;
  const positives = share("Positive labels", ({ metrics }) => metrics.calibration?.value);
  const wrong = share("False positive rate", ({ fromHereUp }) => fromHereUp.falsePositiveRate);
  const right = share("True positive rate", ({ fromHereUp }) => fromHereUp.truePositiveRate);
  const beyond = spec.scoreDirection === "low" ? "lower" : "higher";
  const selected = share(`In this band or ${beyond}`, ({ fromHereUp }) => fromHereUp.selectionRate);
  const outcome: CurveAxis<BandResult> = [
    { title: `Mean ${spec.outcome}` },
    ({ metrics }) => metrics.meanOutcome?.value,
  ];
  return [
    ...plot("calibration", "What a score means in each group", score, positives),
    ...plot("roc", "Errors as the threshold moves", wrong, right),
    ...plot("selection", "Who a threshold would select", score, selected),
    ...plot("outcome", "The outcome at the same score", score, outcome),
  ];
}

export function scoreSection(result: AuditResult, most: number, full: boolean): Block[] {
  const { spec } = result;
  const blocks = wholeGroups(result).flatMap((all) => {
    const largest = all.toSorted(bySize).slice(0, full ? MOST_LINES : 4);
    const names = [...new Set(largest.flatMap(({ bands }) => bands.map(({ band }) => band)))];
    const scoreOf = (name: string) =>
      largest.flatMap(({ bands }) => bands).find(({ band, meanScore }) => band === name && meanScore !== null)
        ?.meanScore ?? 0;
    names.sort((one, other) => scoreOf(one) - scoreOf(other));
    if (names.length === 0) return [];
    const byBand = (metric: "calibration" | "meanOutcome", what: string): Block[] => {
      if (!all[0].bands.some(({ metrics }) => metrics[metric])) return [];
      const unit = metric === "calibration" ? "share" : "plain";
      const entryFor = (band: BandResult | undefined) => {
        if (!band?.size) return "";
        // Through a proxy, a value alone would hide how little is known of it.
        if (result.proxies.length > 0) return fullText(band.metrics[metric], unit);
        return `${shortText(band.metrics[metric], unit)} (${thousands(band.size)})`;
      };
      const columns = largest.map(
        ({ group, bands }): Column<string> => [
          nameOf(group),
          "r",
          (name) => entryFor(bands.find(({ band }) => band === name)),
        ],
      );
      const summary = `${what} in each band of ${spec.score}, with ${result.proxies.length > 0 ? "intervals" : "the number of rows"}`;
      const table = tableOf(names, [["Score", "l", (name) => name], ...columns]);
      // A page has drawn these numbers already.
      return full ? table.map((block) => ({ ...block, summary })) : [note(`${summary}:`), ...table];
    };
    const { shown, rest } = capped(full ? largestFirst(all) : all, most, bySize, "largest");
    const mean = (metric: MeanName) => (group: GroupResult) => {
      const value = group.metrics[metric]?.value;
      return value == null ? "" : plain(value);
    };
    const hasAuc = all.some(({ metrics }) => metrics.auc && metrics.auc.kind !== "undefined");
    const { auc } = all[0].metrics;
    const noAuc = auc?.kind === "undefined" && auc.reason;
    const ranking = tableOf(shown, [
      GROUP_COLUMN,
      ["AUC", "r", ({ metrics }) => fullText(metrics.auc, "ratio")],
      ["Brier score", "r", mean("brierScore")],
      ["Mean error", "r", mean("meanError")],
      ["Mean score: positives", "r", mean("meanScorePositive")],
      ["Negatives", "r", mean("meanScoreNegative")],
    ]);
    const body = present(
      full && figures(plots(largest, spec)),
      hasAuc ? [...ranking, ...rest] : noAuc && note(`There is no AUC: ${noAuc}.`),
      byBand("calibration", "Positive labels"),
      byBand("meanOutcome", `Mean ${spec.outcome}`),
    );
    const partial = note(
      msg`Bands are shown for the ${largest.length} largest groups. --format=json has them all.`,
    );
    const isPartial = body.length > 0 && largest.length < all.length;
    return section(
      `Scores by ${scopeText(all[0], result.groups)}`,
      [body, isPartial && partial],
      full ? 3 : 2,
    );
  });
  return full ? section("Scores and calibration", blocks) : blocks;
}

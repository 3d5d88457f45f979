// Calibration, ranking and threshold curves.
import type { AuditResult, BandResult, GroupResult } from "../../audit/result.js";
import type { MeanName } from "../../fairness/metrics.js";
import { msg } from "../../spec/message.js";
import { nameOf, thousands } from "../../spec/phrases.js";
import { type Block, type Column, type Figure, figures, note, section, tableOf } from "../blocks.js";
import { type Axis, MOST_LINES, SHARE_AXIS } from "../charts/chart.js";
import { fullText, plain, shortText } from "../wording.js";
import { scopeText } from "./gap-words.js";
import { capped } from "./gaps.js";
import { bySize, GROUP_COLUMN, largestFirst, wholeGroups } from "./groups.js";

/** A band with fewer rows would draw noise as a curve. */
const FEWEST_DRAWN = 10;

function plots(
  groups: readonly GroupResult[],
  { score, outcome, scoreDirection }: AuditResult["spec"],
): Figure[] {
  const plot = (
    name: string,
    title: string,
    x: Axis,
    y: Axis,
    point: (band: BandResult) => (number | null | undefined)[],
  ): Figure[] => {
    const lines = groups.map(({ group, bands }) => {
      const points = bands
        .filter(({ size }) => size >= FEWEST_DRAWN)
        .map(point)
        .flatMap(([across, up]) => (across == null || up == null ? [] : [[across, up] as const]));
      return { name: nameOf(group), points: points.length > 1 ? points : [] };
    });
    return lines.some(({ points }) => points.length > 0)
      ? [{ name, title, chart: { kind: "plot", x, y, lines, ...(name === "roc" && { diagonal: true }) } }]
      : [];
  };
  const scoreAxis = { title: `${score}, mean of the band` };
  return [
    ...plot(
      "calibration",
      "What a score means in each group",
      scoreAxis,
      { title: "Positive labels", ...SHARE_AXIS },
      (band) => [band.meanScore, band.metrics.calibration?.value],
    ),
    ...plot(
      "roc",
      "Errors as the threshold moves",
      { title: "False positive rate", ...SHARE_AXIS },
      { title: "True positive rate", ...SHARE_AXIS },
      ({ fromHereUp }) => [fromHereUp.falsePositiveRate, fromHereUp.truePositiveRate],
    ),
    ...plot(
      "selection",
      "Who a threshold would select",
      scoreAxis,
      { title: `In this band or ${scoreDirection === "low" ? "lower" : "higher"}`, ...SHARE_AXIS },
      (band) => [band.meanScore, band.fromHereUp.selectionRate],
    ),
    ...plot("outcome", "The outcome at the same score", scoreAxis, { title: `Mean ${outcome}` }, (band) => [
      band.meanScore,
      band.metrics.meanOutcome?.value,
    ]),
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
      const columns = largest.map(
        ({ group, bands }): Column<string> => [
          nameOf(group),
          "r",
          (name) => {
            const band = bands.find((each) => each.band === name);
            const [estimate, unit] = [
              band?.metrics[metric],
              metric === "calibration" ? "share" : "plain",
            ] as const;
            // Through a proxy, a value alone would hide how little is known of it.
            if (result.proxies.length > 0) return band?.size ? fullText(estimate, unit) : "";
            return band?.size ? `${shortText(estimate, unit)} (${thousands(band.size)})` : "";
          },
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
    const ranking = hasAuc
      ? [
          ...tableOf(shown, [
            GROUP_COLUMN,
            ["AUC", "r", ({ metrics }) => fullText(metrics.auc, "ratio")],
            ["Brier score", "r", mean("brierScore")],
            ["Mean error", "r", mean("meanError")],
            ["Mean score: positives", "r", mean("meanScorePositive")],
            ["Negatives", "r", mean("meanScoreNegative")],
          ]),
          ...rest,
        ]
      : noAuc
        ? [note(`There is no AUC: ${noAuc}.`)]
        : [];
    const body = [
      ...(full ? figures(plots(largest, spec)) : []),
      ...ranking,
      ...byBand("calibration", "Positive labels"),
      ...byBand("meanOutcome", `Mean ${spec.outcome}`),
    ];
    const partial =
      body.length > 0 && largest.length < all.length
        ? [note(msg`Bands are shown for the ${largest.length} largest groups. --format=json has them all.`)]
        : [];
    return section(`Scores by ${scopeText(all[0], result.groups)}`, [...body, ...partial], full ? 3 : 2);
  });
  return full ? section("Scores and calibration", blocks) : blocks;
}

import { isFullyChecked } from "../counts/slice.js";
import type { Cell, GroupCounts, RankedScores, Stratum } from "../counts/table.js";
import { totalOf } from "../counts/tally.js";
import { confusionIn, mapConfusion } from "../fairness/confusion.js";
import { bounded, type Estimate, estimated, undefinedBecause } from "../fairness/estimate.js";
import type { MetricName } from "../fairness/metrics.js";
import { areaUnderCurve } from "../stats/auc.js";
import { sum } from "../stats/sum.js";
import type { BandResult, GroupResult } from "./result.js";
import { apparentCells, bandsOf, isJudged, metricsOf, type Subject } from "./subject.js";

const BY_BAND: readonly MetricName[] = ["calibration", "meanOutcome"];
const NOT_OF_ONE_GROUP: readonly MetricName[] = ["calibration", "numberSelected"];

/** Each group's own numbers, over all rows and then in each stratum. */
export function groupResults(subject: Subject): GroupResult[] {
  const { table, counts, spec, scope, reader } = subject;
  const alpha = 1 - spec.confidence;
  const metrics = metricsOf(subject);
  const bands = bandsOf(subject);
  const ranked = new Map(
    counts.ranked.map((scores) => [JSON.stringify([scores.attribute, scores.group]), scores]),
  );
  const read = (
    names: readonly MetricName[],
    group: GroupCounts,
    stratum: Stratum | null,
    band: number | null,
  ) =>
    Object.fromEntries(
      names.map((metric) => [metric, reader.metric(group, { metric, stratum, band, alpha })]),
    );

  function bandResult(group: GroupCounts, stratum: Stratum | null, band: number): BandResult {
    const { rows, weight, moments } = totalOf(apparentCells(group, stratum, band));
    const shareUp = (among: (cell: Cell) => boolean) => {
      const cells = stratum?.truth == null ? apparentCells(group, stratum).filter(among) : [];
      const all = sum(cells, ({ tally }) => tally.weight);
      return all > 0 ? sum(cells, (cell) => ((cell.band ?? 0) >= band ? cell.tally.weight : 0)) / all : null;
    };
    return {
      band: counts.score?.bands[band] ?? "",
      fromHereUp: {
        selectionRate: shareUp(() => true),
        truePositiveRate: shareUp(({ label }) => label === true),
        falsePositiveRate: shareUp(({ label }) => label === false),
      },
      size: rows,
      meanScore: weight > 0 && moments[0] ? moments[0].sum / weight : null,
      metrics: read(
        metrics.filter((metric) => BY_BAND.includes(metric)),
        group,
        stratum,
        band,
      ),
    };
  }

  return [null, ...counts.strata].flatMap((stratum) =>
    table.groups.map((group) => {
      const proxied = counts.proxy?.of === "label" || (stratum !== null && stratum.truth !== null);
      const hasConfusion =
        table.hasLabel && table.hasPrediction && !table.allClasses && (!proxied || isFullyChecked(group));
      const confusion = hasConfusion ? confusionIn(group, stratum, null, counts.proxy) : null;
      const hasAuc = stratum === null && counts.score !== null && table.hasLabel;
      return {
        ...scope,
        group: group.name,
        stratum: stratum?.name ?? null,
        size: totalOf(apparentCells(group, stratum)).rows,
        judged: isJudged(subject, group, stratum),
        confusion: confusion && mapConfusion((outcome) => confusion[outcome].rows),
        metrics: {
          ...read(
            metrics.filter((metric) => !NOT_OF_ONE_GROUP.includes(metric)),
            group,
            stratum,
            null,
          ),
          ...(hasAuc && { auc: aucOf(ranked.get(JSON.stringify([table.attribute, group.name])), alpha) }),
        },
        bands: bands.map((band) => bandResult(group, stratum, band)),
      };
    }),
  );
}

/** With more of the pairs than this sharing a bin, the area has no single value worth giving. */
const MOST_UNORDERED = 0.01;

function aucOf(scores: RankedScores | undefined, alpha: number): Estimate {
  if (!scores) return undefinedBecause("it is not bounded under a label proxy");
  const area = areaUnderCurve(scores.bins, alpha);
  if (!area) return undefinedBecause("the group lacks positive or negative labels");
  const unordered = scores.exact ? 0 : area.tied;
  const ends = { low: Math.max(0, area.low - unordered / 2), high: Math.min(1, area.high + unordered / 2) };
  return unordered > MOST_UNORDERED ? bounded(ends) : estimated({ value: area.value, ...ends });
}

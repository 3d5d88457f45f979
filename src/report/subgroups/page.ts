import type { SubgroupResult } from "../../audit/subgroups/result.js";
import { bounded } from "../../fairness/estimate.js";
import { SUBGROUP_OPTIONS } from "../../spec/commands/subgroups.js";
import { counted, listOf, thousands } from "../../spec/phrases.js";
import { pageEnding } from "../accounting.js";
import { FOLD, figures, type Page } from "../blocks.js";
import { type IntervalChart, noGapBand, toleranceBand } from "../charts/chart.js";
import { verdictEntry } from "../wording.js";
import { MOST_SHOWN, searchAnswer } from "./answer.js";
import { searchDetails } from "./details.js";
import { conditionsText, searchedRateText, subgroupRateText, subgroupsShown } from "./subgroup-text.js";

const GAP_AXIS = "The subgroup's rate minus everyone else's, in points";

function gapChart(result: SubgroupResult): IntervalChart {
  const { tolerance } = result;
  const unit = tolerance.on === "ratio" ? "ratio" : "points";
  return {
    kind: "intervals",
    unit,
    axis: unit === "ratio" ? "The subgroup's rate over everyone else's" : GAP_AXIS,
    band: toleranceBand(tolerance, unit),
    legend: { true: "The gap, with its interval" },
    rows: subgroupsShown(result)
      .slice(0, MOST_SHOWN)
      .map((subgroup) => ({
        label: `${conditionsText(subgroup.conditions)} (${counted(subgroup.size, "row")})`,
        detail: `${searchedRateText(subgroup, result)}: ${subgroupRateText(subgroup)} against ${subgroupRateText(subgroup.others)}`,
        verdict: verdictEntry(subgroup.verdict),
        marks: [{ series: "true", estimate: subgroup[tolerance.on] }],
      })),
  };
}

/** Where nothing was found, the chart shows how large a gap could still be there. */
function missedChart(result: SubgroupResult): IntervalChart {
  return {
    kind: "intervals",
    unit: "points",
    axis: GAP_AXIS,
    band: noGapBand("points"),
    legend: { true: "Gaps that are missed more than one time in five" },
    rows: result.detectable.slice(0, MOST_SHOWN + 1).map((entry) => ({
      label: `A subgroup of ${counted(entry.size, "row")}`,
      detail: searchedRateText(entry, result),
      verdict: null,
      marks: [{ series: "true", estimate: bounded({ low: -(entry.gap ?? 1), high: entry.gap ?? 1 }) }],
    })),
  };
}

export function searchPage(result: SubgroupResult): Page {
  const { subgroups, attributes, spec } = result;
  const title =
    subgroups.length > MOST_SHOWN
      ? `${MOST_SHOWN} of the ${thousands(subgroups.length)} gaps found`
      : "The gaps found";
  const figure =
    subgroups.length > 0
      ? { name: "subgroups", title, chart: gapChart(result) }
      : { name: "subgroups", title: "The gaps that could have been missed", chart: missedChart(result) };
  return {
    title: `Subgroups by ${listOf(attributes.map(({ column }) => column))}`,
    cover: spec,
    blocks: [
      ...searchAnswer(result, figures(figure.chart.rows.length > 0 ? [figure] : [])),
      FOLD,
      ...searchDetails(result),
      ...pageEnding("subgroups", SUBGROUP_OPTIONS, result),
    ],
  };
}

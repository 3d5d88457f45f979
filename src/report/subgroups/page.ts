import type { SubgroupResult } from "../../audit/subgroups/result.js";
import { bounded } from "../../fairness/estimate.js";
import { commandLine } from "../../spec/command-line.js";
import { SUBGROUP_OPTIONS } from "../../spec/commands/subgroups.js";
import { plainText } from "../../spec/message.js";
import { counted, listOf, thousands } from "../../spec/phrases.js";
import { reproduction } from "../accounting.js";
import { FOLD, figures, list, type Page, section } from "../blocks.js";
import type { IntervalChart } from "../charts/chart.js";
import { toleranceText, verdictEntry } from "../wording.js";
import { MOST_SHOWN, searchAnswer } from "./answer.js";
import { searchDetails } from "./details.js";
import { conditionsText, searchedRateText, subgroupRateText, subgroupsShown } from "./subgroup-text.js";

function gapChart(result: SubgroupResult): IntervalChart {
  const { tolerance } = result;
  const byRatio = tolerance.on === "ratio";
  return {
    kind: "intervals",
    unit: byRatio ? "ratio" : "points",
    centre: byRatio ? 1 : 0,
    axis: byRatio
      ? "The subgroup's rate over everyone else's"
      : "The subgroup's rate minus everyone else's, in points",
    band: { ...tolerance, name: `Tolerance: ${toleranceText(tolerance)}` },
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
    centre: 0,
    axis: "The subgroup's rate minus everyone else's, in points",
    band: { low: 0, high: 0, name: "No gap" },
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
  const shown = result.caveats.map(plainText);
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
      ...section("Warnings", list(result.warnings.filter(({ message }) => !shown.includes(message)))),
      ...reproduction(commandLine("subgroups", spec.input ?? [], SUBGROUP_OPTIONS, spec), result),
    ],
  };
}

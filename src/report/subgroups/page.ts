import type { SubgroupResult } from "../../audit/subgroups/result.js";
import { bounded } from "../../fairness/estimate.js";
import { commandLine } from "../../spec/command-line.js";
import { SUBGROUP_OPTIONS } from "../../spec/commands/subgroups.js";
import { counted, listOf, thousands } from "../../spec/phrases.js";
import { messages, reproduction, rowsSection } from "../accounting.js";
import { facts, figures, list, note, type Page, section, tableOf } from "../blocks.js";
import type { IntervalChart } from "../charts/chart.js";
import { fullText, toleranceText, upperFirst, valueText, verdictEntry } from "../wording.js";
import { conditionsText, searchAnswer, searchedRateText, searchScope, subgroupRateText } from "./answer.js";

const MOST_DRAWN = 6;

function gapChart(result: SubgroupResult): IntervalChart {
  const { tolerance, subgroups } = result;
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
    rows: subgroups.slice(0, MOST_DRAWN).map((subgroup) => ({
      label: conditionsText(subgroup.conditions),
      detail: `${upperFirst(searchedRateText(subgroup, result))}, ${counted(subgroup.size, "row")}`,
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
    rows: result.detectable.slice(0, 2 * MOST_DRAWN).map((entry) => ({
      label: `A subgroup of ${counted(entry.size, "row")}`,
      detail: upperFirst(searchedRateText(entry, result)),
      verdict: null,
      marks: [{ series: "true", estimate: bounded({ low: -(entry.gap ?? 1), high: entry.gap ?? 1 }) }],
    })),
  };
}

export function searchPage(result: SubgroupResult): Page {
  const { subgroups, attributes, tolerance, truncated, spec } = result;
  const shown = messages(result.caveats);
  const band = (on: string) => (tolerance.on === on ? tolerance : undefined);
  const figure =
    subgroups.length > 0
      ? { name: "subgroups", title: "The subgroups that differ most", chart: gapChart(result) }
      : { name: "subgroups", title: "The gaps that could have been missed", chart: missedChart(result) };
  const advice =
    "A subgroup shows where a gap lies, not why. It was picked for its gap, which is therefore likely to be nearer to 0 in new rows; the interval allows for that.";
  return {
    title: `Subgroups by ${listOf(attributes.map(({ column }) => column))}`,
    blocks: [
      ...searchAnswer(result),
      ...figures(figure.chart.rows.length > 0 ? [figure] : []),
      ...section("Subgroups that differ beyond chance", [
        ...tableOf(subgroups, [
          ["Where", "l", ({ conditions }) => conditionsText(conditions)],
          ["Rows", "r", ({ size }) => thousands(size)],
          ["Measure", "l", (subgroup) => upperFirst(searchedRateText(subgroup, result))],
          ["Theirs", "r", subgroupRateText],
          ["Others'", "r", ({ others }) => subgroupRateText(others)],
          ["Gap in points", "r", ({ difference }) => fullText(difference, "points", band("difference"))],
          [
            "Ratio",
            "r",
            ({ ratio }) => (band("ratio") ? fullText : valueText)(ratio, "ratio", band("ratio")),
          ],
        ]),
        ...(subgroups.length > 0
          ? [note(`${truncated ? "More differ than are listed. " : ""}${advice}`)]
          : []),
      ]),
      ...searchScope(result),
      ...section(
        "Attributes",
        facts(
          attributes.map(({ column, values, ordered }) => [
            column,
            `${listOf(values, "and", 20)}${ordered && values.length > 2 ? ", alone and with neighbours joined" : ""}`,
          ]),
        ),
      ),
      ...rowsSection(result),
      ...section("Assumptions", list(messages(result.assumptions))),
      ...section("Warnings", list(messages(result.warnings).filter((message) => !shown.includes(message)))),
      ...reproduction(commandLine("subgroups", spec.input ?? [], SUBGROUP_OPTIONS, spec), result),
    ],
  };
}

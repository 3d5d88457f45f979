// What follows a search's answer, on a page or with --full.

import type { Subgroup, SubgroupResult } from "../../audit/subgroups/result.js";
import { groupBy } from "../../collections/group-by.js";
import type { Estimate } from "../../fairness/estimate.js";
import { counted, listOf, thousands } from "../../spec/phrases.js";
import { type Block, facts, list, note, section, tableOf, tableSection } from "../blocks.js";
import { fullText, valueText } from "../wording.js";
import { missedGapText } from "./answer.js";
import { conditionsText, searchedRateText, subgroupRateText, subgroupsShown } from "./subgroup-text.js";

export function subgroupTable(subgroups: readonly Subgroup[], result: SubgroupResult): Block[] {
  const { tolerance } = result;
  const byRatio = tolerance.on === "ratio";
  const gapIn = (gap: Estimate) => (byRatio ? valueText(gap, "points") : fullText(gap, "points", tolerance));
  const rateText = (subgroup: Subgroup) => searchedRateText(subgroup, result);
  const isOneRate = new Set(result.detectable.map((rate) => searchedRateText(rate, result))).size === 1;
  return tableOf(subgroups, [
    ["Where", "l", ({ conditions }) => conditionsText(conditions)],
    ["Rows", "r", ({ size }) => thousands(size)],
    ["Measure", "l", (subgroup) => (isOneRate ? "" : rateText(subgroup))],
    [isOneRate && subgroups[0] ? rateText(subgroups[0]) : "Its rate", "r", subgroupRateText],
    ["Others", "r", ({ others }) => subgroupRateText(others)],
    ["Gap in points", "r", ({ difference }) => gapIn(difference)],
    ["Ratio", "r", ({ ratio }) => (byRatio ? fullText(ratio, "ratio", tolerance) : "")],
  ]);
}

const READING =
  "Subgroups can overlap. Each was picked for its gap, which is therefore likely to be nearer to 0 in new rows; the interval allows for that.";

export function searchDetails(result: SubgroupResult): Block[] {
  const { attributes, detectable, truncated } = result;
  const table = subgroupTable(subgroupsShown(result), result);
  const missed = [...groupBy(detectable, (entry) => searchedRateText(entry, result))].map(
    ([rate, gaps]) =>
      `${rate}: ${gaps.map((entry) => `${missedGapText(entry)} in ${counted(entry.size, "row")}`).join("; ")}.`,
  );
  const columns = attributes.map(({ column, values, ordered }) => [
    column,
    `${listOf(values, "and", 20)}${ordered && values.length > 2 ? ", alone and with neighbours joined" : ""}`,
  ]);
  const limit = note("These gaps are missed more than one time in five, in a subgroup of that size.");
  return [
    ...tableSection(
      "Subgroups that differ beyond chance",
      table,
      note(`${truncated ? "More differ than are listed. " : ""}${READING}`),
    ),
    ...tableSection("What could have been missed", list(missed), limit),
    ...section("Attributes", facts(columns)),
  ];
}

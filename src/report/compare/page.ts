// A comparison of two models as a report, with a chart of each gap before and after.

import { OVERALL_METRICS } from "../../audit/compare/compare-counts.js";
import type { CompareResult, GapChange } from "../../audit/compare/result.js";
import { commandLine } from "../../spec/command-line.js";
import { COMPARE_OPTIONS } from "../../spec/commands/compare.js";
import { counted, listOf, nameOf } from "../../spec/phrases.js";
import { messages, reproduction, rowsSection } from "../accounting.js";
import { type Figure, figures, list, note, type Page, section } from "../blocks.js";
import { verdictEntry } from "../wording.js";
import { compareAnswer } from "./answer.js";
import { gapChangeKey, gapChangeTable, ownChangeTable, sidesBehind } from "./tables.js";
import {
  allowedText,
  changeEntry,
  changeUnit,
  groupsText,
  judgedFigures,
  measureText,
  shownChanges,
  showsGate,
} from "./words.js";

const MOST_DRAWN = 6;
const MOST_ROWS = 240;

const HOW_TO_READ = [
  "Both models decided the same rows. So a change can be clear even where the intervals before and after overlap.",
  "The verdict is of the gap's size. A gap that only changes its sign has changed, but is no narrower.",
  "A narrower gap may still be too wide: fairbound audit judges the gap itself.",
  "The rows should be ones that neither model was trained or tuned on.",
];

function changeFigures(result: CompareResult, changes: readonly GapChange[]): Figure[] {
  const drawn = changes.slice(0, MOST_DRAWN);
  const [first] = drawn;
  if (!first) return [];
  const unit = changeUnit(first);
  const centre = unit === "ratio" ? 1 : 0;
  const inUnit = unit === "points" ? ", in points" : "";
  const named = (change: GapChange) => ({ label: groupsText(result, change), detail: measureText(change) });
  const which =
    drawn.length < changes.length
      ? ` (the ${drawn.length} most pressing of ${counted(changes.length, "gap")})`
      : "";
  const beforeAndAfter: Figure = {
    name: "before-and-after",
    title: `Each gap before and after${which}`,
    chart: {
      kind: "intervals",
      unit,
      centre,
      axis: unit === "ratio" ? "First group over the second" : `First group minus the second${inUnit}`,
      band: { low: centre, high: centre, name: "No gap" },
      legend: { naive: `Before: ${result.baseline}`, true: `After: ${result.model}` },
      rows: drawn.map((change) => ({
        ...named(change),
        verdict: changeEntry(change),
        marks: [
          { series: "naive", estimate: judgedFigures(change).before },
          { series: "true", estimate: judgedFigures(change).after },
        ],
      })),
    },
  };
  if (!showsGate(result)) return [beforeAndAfter];
  const least = Math.min(centre, ...drawn.map((change) => judgedFigures(change).sizeChange.low ?? centre));
  const growth: Figure = {
    name: "growth",
    title: "How much each gap grew",
    chart: {
      kind: "intervals",
      unit,
      centre,
      axis: unit === "ratio" ? "Factor by which the gap grew" : `Change in the gap's size${inUnit}`,
      band: {
        low: least,
        high: result.tolerance.high,
        name: `Tolerance: growth of up to ${allowedText(result)}`,
      },
      legend: { true: "The change in size, with its interval" },
      rows: drawn.map((change) => ({
        ...named(change),
        verdict: change.judged ? verdictEntry(change.gate) : null,
        marks: [{ series: "true", estimate: judgedFigures(change).sizeChange }],
      })),
    },
  };
  return [beforeAndAfter, growth];
}

export function comparePage(result: CompareResult): Page {
  const { spec, baseline, model, overall, groups } = result;
  const changes = shownChanges(result);
  const listed = changes.slice(0, MOST_ROWS);
  const [quality] = OVERALL_METRICS.filter((metric) => overall.some((each) => each.metric === metric));
  const everyone = overall.filter(({ attribute }) => attribute === overall[0]?.attribute);
  const asAWhole = groups.filter(({ metric, stratum }) => metric === quality && stratum === null);
  const left = changes.length - listed.length;
  return {
    title: `Comparison of ${model} with ${baseline} by ${listOf([...new Set(groups.map(({ attribute }) => nameOf(attribute)))])}`,
    blocks: [
      ...compareAnswer(result, changes),
      ...figures(changeFigures(result, changes)),
      ...section("The gaps", [
        ...gapChangeTable(result, listed, true),
        note(
          `${gapChangeKey(listed, 0)}${left > 0 ? ` The JSON result holds ${counted(left, "more gap")}.` : ""}`,
        ),
      ]),
      ...section("Each group's own figure", ownChangeTable(result, sidesBehind(result, listed))),
      ...section(
        "The model as a whole",
        ownChangeTable(result, [...everyone, ...asAWhole].slice(0, MOST_ROWS)),
      ),
      ...section("Findings", list(messages(result.findings.slice(1)))),
      ...section("Warnings", list(messages(result.warnings))),
      ...section("How to read this", list(HOW_TO_READ)),
      ...section("Assumptions", list(messages(result.assumptions))),
      ...rowsSection(result),
      ...reproduction(commandLine("compare", spec.input ?? ["FILE"], COMPARE_OPTIONS, spec), result),
    ],
  };
}

// The changes as tables.

import { OVERALL_METRICS } from "../../audit/compare/compare-counts.js";
import { movement, sidesFinder } from "../../audit/compare/own-changes.js";
import type {
  CompareResult,
  GapChange,
  GroupChange,
  OverallChange,
  Place,
} from "../../audit/compare/result.js";
import { sameName } from "../../counts/cells.js";
import { ROUNDING } from "../../fairness/verdict.js";
import { counted, groupText } from "../../spec/phrases.js";
import { levelUnit } from "../audit/finding.js";
import { insideText } from "../audit/strata.js";
import { type Block, type Column, note, present, section, tableOf, tableSection } from "../blocks.js";
import { sentences, stepUnit, termsText } from "../change-words.js";
import { measureTitle } from "../plain-words.js";
import { fullText, rangeText, shortText, type Unit, verdictEntry } from "../wording.js";
import { hasChallengers } from "./challengers.js";
import {
  changeEntry,
  changeUnit,
  gapSides,
  gatedSize,
  judgedFigures,
  measureText,
  showsGate,
} from "./change-text.js";

const modelColumn = (result: CompareResult): Column<Place> => [
  "Model",
  "l",
  ({ model }) => (hasChallengers(result) ? model : ""),
];

/** A `brief` table holds the change and its verdict, or under a gate the change in size and the gate's. */
function gapChangeTable(result: CompareResult, changes: readonly GapChange[], brief: boolean): Block[] {
  const gated = showsGate(result);
  const { on, high } = result.tolerance;
  const none = on === "ratio" ? 1 : 0;
  const lines = { low: none, high: gated ? high : none };
  const figure = (name: string, entry: (gap: GapChange, unit: Unit) => string): Column<GapChange> => [
    name,
    "r",
    (gap) => entry(gap, changeUnit(gap)),
  ];
  const level = (name: string, key: "before" | "after") =>
    figure(name, (gap, unit) => shortText(judgedFigures(gap)[key], unit));
  const change = figure("Change", (gap, unit) => fullText(judgedFigures(gap).change, unit));
  const size = figure("Change in size", (gap, unit) =>
    fullText(brief ? gatedSize(gap) : judgedFigures(gap).sizeChange, unit, lines),
  );
  const passesAlone = (gap: GapChange) =>
    gated && gap.judged && gap.gate === "within" && gap.confidence > result.spec.confidence + ROUNDING;
  const passedOn = figure("On its own", (gap, unit) =>
    passesAlone(gap) ? rangeText(gatedSize(gap), unit, lines) : "",
  );
  const verdict: Column<GapChange> = ["Verdict", "l", changeEntry];
  const gate: Column<GapChange> = ["Gate", "l", (gap) => (gated && gap.judged ? verdictEntry(gap.gate) : "")];
  const [metric, otherMetric] = new Set(changes.map((gap) => gap.metric));
  const only = otherMetric === undefined && metric ? measureTitle(metric, result.spec) : null;
  // Three pairs of bounds do not fit across a terminal.
  const hasLevels = !brief || changes.every((gap) => gap.change.kind !== "bounded");
  return tableOf(changes, [
    modelColumn(result),
    ["Gap in", "l", (gap) => (only ? "" : measureText(gap, result))],
    [only ?? "Groups", "l", (gap) => gapSides(gap) + (only ? insideText(gap, result.spec) : "")],
    ...(hasLevels ? [level("Before", "before"), level("After", "after")] : []),
    ...(!brief ? [change, size, verdict, passedOn, gate] : gated ? [size, gate] : [change, verdict]),
  ]);
}

export function briefChanges(result: CompareResult, changes: readonly GapChange[]): Block[] {
  const key = sentences(
    !showsGate(result) &&
      changes.slice(1).some(({ verdict }) => verdict === "inconclusive") &&
      "Inconclusive means that the gap's size, which has its own interval, may have grown or shrunk.",
    termsText(changes, result.spec),
  );
  return present(gapChangeTable(result, changes, true), note(key));
}

const EFFECTS = [{ text: "worse", verdict: "exceeds" }, "", { text: "better", verdict: "within" }] as const;

function ownChangeTable(result: CompareResult, entries: readonly (GroupChange | OverallChange)[]): Block[] {
  return tableOf(entries, [
    modelColumn(result),
    ["Measure", "l", (own) => measureText(own, result)],
    ["Group", "l", (own) => ("group" in own ? groupText(own.group, own.attribute) : "everyone")],
    ["Before", "r", (own) => shortText(own.before, levelUnit(own))],
    ["After", "r", (own) => shortText(own.after, levelUnit(own))],
    ["Change", "r", (own) => fullText(own.change, stepUnit(own))],
    ["Effect", "l", (own) => EFFECTS[movement(own, result.spec) + 1] ?? ""],
  ]);
}

function keyText(changes: readonly GapChange[], leftOut: number, gated: boolean): string {
  const units = new Set(changes.map(changeUnit));
  return sentences(
    units.has("ratio")
      ? "The changes in a ratio are factors."
      : units.has("points") && "Gaps and changes are in points.",
    "The verdict rests on the change in size: how much further the gap is from none, whichever its sign.",
    gated &&
      changes.length > 1 &&
      "The intervals hold together, but a pass needs only each change in size to be within tolerance on its own.",
    leftOut > 0 && `The JSON result holds ${counted(leftOut, "more gap")}.`,
  );
}

/** Up to `most` of the gaps in full, the figures behind them, and how right each model is. */
export function changeSections(result: CompareResult, changes: readonly GapChange[], most: number): Block[] {
  const { overall, groups } = result;
  const listed = changes.slice(0, most);
  const behind = [...new Set(listed.flatMap(sidesFinder(groups)))];
  const quality = OVERALL_METRICS.find((metric) => overall.some((each) => each.metric === metric));
  const everyone = overall.filter(({ attribute }) => sameName(attribute, overall[0]?.attribute ?? null));
  const byGroup = groups.filter(
    (own) => own.metric === quality && own.stratum === null && !behind.includes(own),
  );
  const key = keyText(listed, changes.length - listed.length, showsGate(result));
  return [
    ...tableSection("The gaps", gapChangeTable(result, listed, false), note(key)),
    ...section("Each group's own figure", ownChangeTable(result, behind)),
    ...section("The model as a whole", ownChangeTable(result, [...everyone, ...byGroup].slice(0, most))),
  ];
}

// The changes as tables.

import { movement, sidesFinder } from "../../audit/compare/own-changes.js";
import type { CompareResult, GapChange, GroupChange, OverallChange } from "../../audit/compare/result.js";
import { counted, nameOf } from "../../spec/phrases.js";
import { type Block, type Column, type Entry, tableOf } from "../blocks.js";
import { fullText, shortText, verdictEntry } from "../wording.js";
import {
  changeEntry,
  changeUnit,
  groupsText,
  judgedFigures,
  measureText,
  namesText,
  ownUnit,
  showsGate,
  stepUnit,
} from "./words.js";

/** Only a `wide` table gives the change beside the change in size, on which the verdict rests. */
export function gapChangeTable(result: CompareResult, changes: readonly GapChange[], wide: boolean): Block[] {
  const gated = showsGate(result);
  const { on, high } = result.tolerance;
  const none = on === "ratio" ? 1 : 0;
  const lines = { low: none, high: gated ? high : none };
  const figure = (name: string, key: "before" | "after" | "change" | "sizeChange"): Column<GapChange> => [
    name,
    "r",
    (change) =>
      key === "before" || key === "after"
        ? shortText(judgedFigures(change)[key], changeUnit(change))
        : fullText(judgedFigures(change)[key], changeUnit(change), key === "sizeChange" ? lines : undefined),
  ];
  const measures = new Set(changes.map(measureText));
  return tableOf(changes, [
    ["Gap in", "l", (change) => (measures.size > 1 ? measureText(change) : "")],
    [measures.size > 1 ? "Groups" : ([...measures][0] ?? ""), "l", (change) => groupsText(result, change)],
    figure("Before", "before"),
    figure("After", "after"),
    ...(wide ? [figure("Change", "change")] : []),
    figure("Change in size", "sizeChange"),
    ["Verdict", "l", changeEntry],
    ["Gate", "l", ({ gate, judged }) => (gated && judged ? verdictEntry(gate) : "")],
  ]);
}

export function gapChangeKey(changes: readonly GapChange[], leftOut: number): string {
  const units = new Set(changes.map(changeUnit));
  return [
    units.has("ratio")
      ? "Each gap is the first group over the second, and its changes are factors."
      : `Each gap is the first group minus the second${units.has("points") ? ", in points" : ""}.`,
    ...(leftOut > 0 ? [`--report and --format json hold ${counted(leftOut, "more gap")}.`] : []),
  ].join(" ");
}

/** The two groups' own figures behind each of these gaps, each once. */
export function sidesBehind(result: CompareResult, changes: readonly GapChange[]): GroupChange[] {
  return [...new Set(changes.flatMap(sidesFinder(result.groups)))];
}

function movementEntry(own: OverallChange): Entry {
  const moved = movement(own);
  return moved === 0
    ? ""
    : moved > 0
      ? { text: "better", verdict: "within" }
      : { text: "worse", verdict: "exceeds" };
}

export function ownChangeTable(
  result: CompareResult,
  entries: readonly (GroupChange | OverallChange)[],
): Block[] {
  return tableOf(entries, [
    ["Measure", "l", measureText],
    [
      "Group",
      "l",
      (own) => ("group" in own ? namesText(result, own.attribute, nameOf(own.group)) : "everyone"),
    ],
    ["Before", "r", (own) => shortText(own.before, ownUnit(own))],
    ["After", "r", (own) => shortText(own.after, ownUnit(own))],
    ["Change", "r", (own) => fullText(own.change, stepUnit(own))],
    ["Effect", "l", movementEntry],
  ]);
}

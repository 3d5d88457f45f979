import {
  COMPARED_RATES,
  type GroupUnderRule,
  type RuleName,
  type ThresholdResult,
} from "../../remedies/thresholds/result.js";
import { commandLine } from "../../spec/command-line.js";
import { THRESHOLD_OPTIONS } from "../../spec/commands/thresholds.js";
import { listOf, nameOf, points, thousands } from "../../spec/phrases.js";
import { reproduction, rowsSection, rowsText } from "../accounting.js";
import {
  type Block,
  type Column,
  FOLD,
  figures,
  list,
  note,
  type Page,
  section,
  tableOf,
  whatNext,
} from "../blocks.js";
import { lowerFirst, plain, shortText, UNITS } from "../wording.js";
import { markedTitle, shownRules, thresholdAdvice, thresholdAnswer, unitOf } from "./threshold-answer.js";
import { amountText, curveFigures, curveTable, SHORT } from "./threshold-curves.js";

function groupTable(result: ThresholdResult, name: RuleName): Block[] {
  const { spec, current, baseline } = result;
  const compared = name !== (current ? "current" : "baseline");
  const change = (text: string) => (compared ? ` (${text})` : "");
  return section(
    markedTitle(result, name),
    tableOf((result[name] ?? baseline).groups, [
      ["Group", "l", ({ group, judged }) => nameOf(group) + (judged ? "" : " (not judged)")],
      [
        spec.scoreDirection === "low" ? "Score at most" : "Score at least",
        "r",
        ({ threshold }) => `${threshold ?? "never"}`,
      ],
      [
        `${spec.weight ? "Weight" : "Rows"} ${spec.yesMeans ?? "selected"}`,
        "r",
        ({ confusion, change: { selected } }) =>
          amountText(result, confusion.tp + confusion.fp) +
          change(
            spec.weight
              ? UNITS.signed(selected)
              : (selected > 0 ? "+" : selected < 0 ? "−" : "") + thousands(Math.abs(selected)),
          ),
      ],
      ...COMPARED_RATES.map(
        (rate): Column<GroupUnderRule> => [
          rate === "selectionRate" ? "Share" : SHORT[rate],
          "r",
          (group) => shortText(group.metrics[rate], "share") + change(points(group.change[rate] ?? 0)),
        ],
      ),
    ]),
  );
}

function frontierChart(result: ThresholdResult): Block[] {
  const { frontier, objective, minRatio } = result;

  const line = (name: string, kind: "single" | "perGroup") => ({
    name,
    points: frontier.flatMap(({ tolerance, minRatio: ratio, [kind]: best }) =>
      best == null ? [] : [[ratio ?? tolerance * 100, best] as const],
    ),
  });
  const lines = [line("One threshold", "single"), line("A threshold per group", "perGroup")];
  const y = { title: objective, ...(unitOf(result) === "share" && { percent: true as const }) };
  if (frontier.length === 0) return [];
  return figures([
    {
      name: "frontier",
      title: `The best ${lowerFirst(objective)} for each gap`,
      chart: {
        kind: "plot",
        x: { title: minRatio === null ? "Largest gap allowed, in points" : "Least ratio allowed" },
        y,
        lines,
      },
    },
  ]);
}

function frontierSection(result: ThresholdResult): Block[] {
  const { frontier, objective, minRatio } = result;
  const value = (best: number | null) => (best === null ? "none" : UNITS[unitOf(result)](best));
  if (frontier.length === 0) return [];
  return section("What a smaller gap costs", [
    ...tableOf(frontier, [
      [
        minRatio === null ? "Gap allowed" : "Least ratio",
        "r",
        (step) => plain(step.minRatio ?? step.tolerance * 100),
      ],
      ["One threshold", "r", ({ single }) => value(single)],
      ["Per group", "r", ({ perGroup }) => value(perGroup)],
    ]),
    note(`The best ${lowerFirst(objective)}, on the rows that the thresholds were chosen on.`),
  ]);
}

export function thresholdBlocks(result: ThresholdResult, full = false): Block[] {
  const against = result.current
    ? "the threshold in use today"
    : "the best single threshold with the gap ignored";
  return [
    ...thresholdAnswer(result),
    ...list(result.findings),
    ...frontierChart(result),
    whatNext(thresholdAdvice(result)),
    note(rowsText(result.rows)),
    FOLD,
    ...shownRules(result).flatMap((name) => (name === "blind" ? [] : groupTable(result, name))),
    note(`In brackets: who gains and who loses, against ${against}.`),
    ...frontierSection(result),
    ...section("At each threshold", [
      ...figures(full ? curveFigures(result) : []),
      ...curveTable(result, full ? 20 : 3),
    ]),
    ...rowsSection(result),
  ];
}

export function thresholdsPage(result: ThresholdResult): Page {
  const { spec } = result;
  return {
    title: `Thresholds on ${spec.score} by ${listOf(result.attribute)}`,
    blocks: [
      ...thresholdBlocks(result, true),
      ...section("Warnings", list(result.warnings)),
      ...reproduction(commandLine("thresholds", spec.input ?? [], THRESHOLD_OPTIONS, spec), result),
    ],
  };
}

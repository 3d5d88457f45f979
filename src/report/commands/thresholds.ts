import {
  COMPARED_RATES,
  type GroupUnderRule,
  type RuleName,
  type ThresholdResult,
} from "../../remedies/thresholds/result.js";
import { THRESHOLD_OPTIONS } from "../../spec/commands/thresholds.js";
import { listOf, nameOf, points, signed } from "../../spec/phrases.js";
import { pageEnding, rowsSection, rowsText } from "../accounting.js";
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
  tableSection,
  whatNext,
} from "../blocks.js";
import { lowerFirst, plain, shortText, UNITS } from "../wording.js";
import { markedTitle, shownRules, thresholdAdvice, thresholdAnswer, unitOf } from "./threshold-answer.js";
import { amountText, curveFigures, curveTable, SHORT } from "./threshold-curves.js";

function groupTable(result: ThresholdResult, name: RuleName): Block[] {
  const { spec, current, baseline } = result;
  const compared = name !== (current ? "current" : "baseline");
  const change = (text: string) => (compared ? ` (${text})` : "");
  const side = spec.scoreDirection === "low" ? "Score at most" : "Score at least";
  const yeses = ({ confusion, change: { selected } }: GroupUnderRule) =>
    amountText(result, confusion.tp + confusion.fp) +
    change(spec.weight ? UNITS.signed(selected) : signed(selected, 0));
  return section(
    markedTitle(result, name),
    tableOf((result[name] ?? baseline).groups, [
      ["Group", "l", ({ group, judged }) => nameOf(group) + (judged ? "" : " (not judged)")],
      [side, "r", ({ threshold }) => `${threshold ?? "never"}`],
      [`${spec.weight ? "Weight" : "Rows"} ${spec.yesMeans ?? "selected"}`, "r", yeses],
      ...COMPARED_RATES.map(
        (rate): Column<GroupUnderRule> => [
          SHORT[rate],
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
  const x = { title: minRatio === null ? "Largest gap allowed, in points" : "Least ratio allowed" };
  const title = `The best ${lowerFirst(objective)} for each gap`;
  return figures(
    frontier.length > 0 ? [{ name: "frontier", title, chart: { kind: "plot", x, y, lines } }] : [],
  );
}

function frontierSection(result: ThresholdResult): Block[] {
  const { frontier, objective, minRatio } = result;
  const value = (best: number | null) => (best === null ? "none" : UNITS[unitOf(result)](best));
  const table = tableOf(frontier, [
    [
      minRatio === null ? "Gap allowed" : "Least ratio",
      "r",
      (step) => plain(step.minRatio ?? step.tolerance * 100),
    ],
    ["One threshold", "r", ({ single }) => value(single)],
    ["Per group", "r", ({ perGroup }) => value(perGroup)],
  ]);
  const meaning = `The best ${lowerFirst(objective)}, on the rows that the thresholds were chosen on.`;
  return tableSection("What a smaller gap costs", table, note(meaning));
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
      full && figures(curveFigures(result)),
      curveTable(result, full ? 20 : 3),
    ]),
    ...(full ? pageEnding("thresholds", THRESHOLD_OPTIONS, result) : rowsSection(result)),
  ];
}

export function thresholdsPage(result: ThresholdResult): Page {
  const title = `Thresholds on ${result.spec.score} by ${listOf(result.attribute)}`;
  return { title, blocks: thresholdBlocks(result, true) };
}

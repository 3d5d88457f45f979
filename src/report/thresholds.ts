import {
  type ChosenRule,
  COMPARED_RATES,
  CURVE_RATES,
  type CurvePoint,
  type ThresholdResult,
} from "../remedies/threshold-result.js";
import { commandLine } from "../spec/command-line.js";
import { counted, listOf, nameOf, percent, points, signed, thousands } from "../spec/phrases.js";
import { THRESHOLD_OPTIONS } from "../spec/threshold-options.js";
import { messages, reproduction, rowsSection } from "./accounting.js";
import {
  type Block,
  type Column,
  type Figure,
  figures,
  lead,
  list,
  note,
  type Page,
  section,
  tableOf,
  title,
} from "./blocks.js";
import { type Axis, MOST_LINES, SHARE_AXIS } from "./charts/chart.js";
import { csvText } from "./csv.js";
import { fullText, lowerFirst, plain, shortText, UNITS, verdictEntry } from "./wording.js";

const SHORT = {
  selectionRate: "Selected",
  truePositiveRate: "Recall",
  falsePositiveRate: "FPR",
  precision: "Precision",
  fHalf: "F0.5",
  f1: "F1",
  f2: "F2",
};
const SHOWN_THRESHOLDS = 9;
const share = (value: number | null) => (value === null ? "–" : percent(value));
const unitOf = ({ objective }: ThresholdResult) => (objective.startsWith("Cost") ? "plain" : "share");
const gapText = ({ gap }: ChosenRule) => fullText(gap ?? undefined, "points").replaceAll("+", "");

function groupTable(name: string, { groups }: ChosenRule, compared: boolean): Block[] {
  const change = (text: string) => (compared ? ` (${text})` : "");
  return section(
    name,
    tableOf(groups, [
      ["Group", "l", ({ group }) => nameOf(group)],
      ["Score at least", "r", ({ threshold }) => `${threshold ?? "never"}`],
      [
        "Rows selected",
        "r",
        ({ confusion, change: { selected } }) =>
          thousands(confusion.tp + confusion.fp) + change(signed(selected, 0)),
      ],
      ...COMPARED_RATES.map(
        (rate): Column<ChosenRule["groups"][number]> => [
          SHORT[rate],
          "r",
          (group) => shortText(group.metrics[rate], "share") + change(points(group.change[rate] ?? 0)),
        ],
      ),
    ]),
  );
}

function curveFigures({ curves, spec }: ThresholdResult): Figure[] {
  const sizeOf = ({ points: [first] }: (typeof curves)[number]) =>
    first ? first.tp + first.fp + first.fn + first.tn : 0;
  const largest = curves.toSorted((one, other) => sizeOf(other) - sizeOf(one)).slice(0, MOST_LINES);
  const plot = (
    name: string,
    heading: string,
    x: Axis,
    across: keyof typeof SHORT | "threshold",
    y: string,
    up: keyof typeof SHORT,
  ): Figure => {
    const lines = largest.map((curve) => ({
      name: nameOf(curve.group),
      points: curve.points.flatMap(({ [across]: one, [up]: other }) =>
        one == null || other == null ? [] : [[one, other] as const],
      ),
    }));
    return {
      name,
      title: heading + (largest.length < curves.length ? ", largest groups" : ""),
      chart: {
        kind: "plot",
        x,
        y: { title: y, ...SHARE_AXIS },
        lines,
        ...(name === "roc" && { diagonal: true }),
      },
    };
  };
  const threshold = { title: `Threshold on ${spec.score}` };
  return [
    plot(
      "roc",
      "ROC curves",
      { title: "False positive rate", ...SHARE_AXIS },
      "falsePositiveRate",
      "True positive rate",
      "truePositiveRate",
    ),
    plot(
      "precision-recall",
      "Precision and recall",
      { title: "Recall", ...SHARE_AXIS },
      "truePositiveRate",
      "Precision",
      "precision",
    ),
    plot("selection", "Who is selected", threshold, "threshold", "Selection rate", "selectionRate"),
    plot(
      "false-positives",
      "False alarms",
      threshold,
      "threshold",
      "False positive rate",
      "falsePositiveRate",
    ),
  ];
}

function frontierSection(result: ThresholdResult): Block[] {
  const { frontier, objective } = result;
  const value = (best: number | null) => (best === null ? "none" : UNITS[unitOf(result)](best));
  const line = (name: string, kind: "single" | "perGroup") => ({
    name,
    points: frontier.flatMap(({ tolerance, [kind]: best }) =>
      best == null ? [] : [[tolerance * 100, best] as const],
    ),
  });
  const lines = [line("One threshold", "single"), line("A threshold per group", "perGroup")];
  const y = { title: objective, ...(unitOf(result) === "share" && { percent: true as const }) };
  if (frontier.length === 0) return [];
  return section("What a smaller gap costs", [
    ...figures([
      {
        name: "frontier",
        title: `The best ${lowerFirst(objective)} for each gap`,
        chart: { kind: "plot", x: { title: "Largest gap allowed, in points" }, y, lines },
      },
    ]),
    ...tableOf(frontier, [
      ["Gap allowed", "r", ({ tolerance }) => plain(tolerance * 100)],
      ["One threshold", "r", ({ single }) => value(single)],
      ["Per group", "r", ({ perGroup }) => value(perGroup)],
    ]),
    note(`The best ${lowerFirst(objective)}, on the rows that the thresholds were chosen on.`),
  ]);
}

function curveTable({ curves, reference }: ThresholdResult, groups: number): Block[] {
  const rows = curves.slice(0, groups).flatMap(({ group, points: all }) => {
    const step = Math.ceil(all.length / (SHOWN_THRESHOLDS + 1));
    return all.filter((_, index) => index % step === step >> 1).map((point) => ({ ...point, group }));
  });
  return [
    ...tableOf(rows, [
      ["Group", "l", ({ group }) => nameOf(group)],
      ["At least", "r", ({ threshold }) => `${Number(threshold.toPrecision(4))}`],
      ...(["tp", "fp", "fn", "tn"] as const).map(
        (cell): Column<CurvePoint> => [cell.toUpperCase(), "r", (point) => thousands(point[cell])],
      ),
      ...(["precision", "truePositiveRate", "fHalf", "f1", "f2"] as const).map(
        (rate): Column<CurvePoint> => [SHORT[rate], "r", (point) => share(point[rate])],
      ),
      [
        "Recall gap",
        "r",
        ({ gaps }) => (gaps.truePositiveRate === null ? "–" : points(gaps.truePositiveRate)),
      ],
    ]),
    note(
      `On all rows; gaps are against ${nameOf(reference)}. --format csv or json gives every group, threshold and gap.`,
    ),
  ];
}

export function thresholdBlocks(result: ThresholdResult, full = false): Block[] {
  const { baseline, single, perGroup, tolerance, objective, split, spec } = result;
  const unit = unitOf(result);
  const limited = tolerance !== null;
  const rules = [
    ...(limited ? [{ name: "One threshold, gap ignored", ...baseline }] : []),
    { name: "One threshold", ...single },
    { name: "A threshold per group", ...perGroup },
  ];
  const saved = result.saved === "single" ? single : perGroup;
  const goal = `${listOf(spec.criterion ?? []).replaceAll("-", " ")} to within ${plain((tolerance ?? 0) * 100)} points`;
  const kind = result.saved === "single" ? "One threshold" : "A threshold per group";
  const where =
    split.keptBack > 0
      ? `The thresholds were chosen on ${counted(split.choosing, "row")}, and are measured on the other ${thousands(split.keptBack)}.`
      : "The thresholds are measured on the rows that they were chosen on, which flatters them.";
  const other =
    saved === single ? `A threshold per group would give ${shortText(perGroup.objective, unit)}. ` : "";
  return [
    title(
      !limited
        ? `The best single threshold is ${spec.score} ≥ ${single.groups[0]?.threshold}`
        : saved.chosenOn.meetsTolerance
          ? `${kind} ${saved.verdict === "within" ? `reaches ${goal}` : `may reach ${goal}, but these rows ${saved.verdict === "exceeds" ? "speak against" : "cannot confirm"} it`}`
          : `No thresholds reach ${goal}`,
    ),
    lead(
      `${objective} is ${shortText(saved.objective, unit)}${limited ? `, against ${shortText(baseline.objective, unit)} with the gap ignored. The largest gap between groups goes from ${shortText(baseline.gap ?? undefined, "points").replace("+", "")} to ${shortText(saved.gap ?? undefined, "points").replace("+", "")} points` : ""}. ${other}${where}`,
    ),
    ...tableOf(rules, [
      ["Rule", "l", ({ name }) => name],
      [objective, "r", (rule) => fullText(rule.objective, unit)],
      ["Largest gap", "r", gapText],
      ["Verdict", "l", ({ verdict }) => (verdict ? verdictEntry(verdict) : "")],
    ]),
    ...list(messages(result.findings)),
    ...groupTable("One threshold", single, limited),
    ...groupTable("A threshold per group", perGroup, true),
    note("In brackets: who gains and who loses, against the best single threshold with the gap ignored."),
    ...frontierSection(result),
    ...section("At each threshold", [
      ...figures(full ? curveFigures(result) : []),
      ...curveTable(result, full ? 20 : 3),
    ]),
    ...rowsSection(result.rows),
  ];
}

export function thresholdsPage(result: ThresholdResult): Page {
  const { spec } = result;
  return {
    title: `Thresholds on ${spec.score} by ${listOf(result.attribute)}`,
    blocks: [
      ...thresholdBlocks(result, true),
      ...section("Warnings", list(messages(result.warnings))),
      ...reproduction(commandLine("thresholds", spec.input ?? [], THRESHOLD_OPTIONS, spec), result),
    ],
  };
}

export function thresholdCsv({ curves }: ThresholdResult): string {
  const own = ["threshold", "tp", "fp", "fn", "tn", ...CURVE_RATES] as const;
  const rows = curves.flatMap(({ group, points: all }) =>
    all.map((point) => [
      nameOf(group),
      ...own.map((name) => point[name]),
      ...COMPARED_RATES.map((rate) => point.gaps[rate]),
    ]),
  );
  return csvText(["group", ...own, ...COMPARED_RATES.map((rate) => `${rate}Gap`)], rows);
}

// A comparison of two models as a report, with a chart of each gap before and after.

import type { CompareResult, GapChange } from "../../audit/compare/result.js";
import { COMPARE_OPTIONS } from "../../spec/commands/compare.js";
import { counted, listOf, nameOf } from "../../spec/phrases.js";
import { pageEnding } from "../accounting.js";
import { qualitySection } from "../audit/proxies.js";
import { type Figure, FOLD, figures, list, type Page, section } from "../blocks.js";
import { gapAxis, pairName } from "../change-words.js";
import { type IntervalChart, noGapBand } from "../charts/chart.js";
import { modelTitles } from "../model-titles.js";
import { noGapIn, verdictEntry } from "../wording.js";
import { compareAnswer } from "./answer.js";
import { challengersAnswer, hasChallengers, standingsFigure } from "./challengers.js";
import {
  allowedText,
  changeEntry,
  changeUnit,
  gatedSize,
  judgedFigures,
  measureText,
  showsGate,
} from "./change-text.js";
import { shownChanges } from "./shown.js";
import { changeSections } from "./tables.js";

const MOST_DRAWN = 4;
const MOST_DRAWN_UNDER_PROXY = 3;
const MOST_DRAWN_FOR_GATE = 8;
const MOST_ROWS = 240;

const HOW_TO_READ = [
  "The models decided the same rows. So a change can be clear even where the intervals before and after overlap.",
  "A narrower gap may still be too wide. An audit of the new model judges the gap itself.",
];

function rowNames(gap: GapChange, result: CompareResult): { label: string; detail: string } {
  return {
    label: (hasChallengers(result) ? `${gap.model}: ` : "") + pairName(gap),
    detail: measureText(gap, result),
  };
}

const amongText = (drawn: readonly GapChange[], all: readonly GapChange[]) =>
  drawn.length < all.length ? ` (${drawn.length} of ${counted(all.length, "gap")})` : "";

function beforeAndAfter(result: CompareResult, changes: readonly GapChange[]): Figure[] {
  const [first] = changes;
  if (!first) return [];
  const drawn = changes.slice(0, first.proxy ? MOST_DRAWN_UNDER_PROXY : MOST_DRAWN);
  const unit = changeUnit(first);
  const chart: IntervalChart = {
    kind: "intervals",
    unit,
    axis: gapAxis(unit),
    band: noGapBand(unit),
    legend: { naive: "Before: the old model", true: "After: the new model" },
    rows: drawn.map((gap) => ({
      ...rowNames(gap, result),
      verdict: changeEntry(gap),
      marks: [
        { series: "naive", estimate: judgedFigures(gap).before },
        { series: "true", estimate: judgedFigures(gap).after },
      ],
    })),
  };
  return [
    { name: "before-and-after", title: `Each gap before and after${amongText(drawn, changes)}`, chart },
  ];
}

function growthAgainstGate(result: CompareResult, changes: readonly GapChange[]): Figure[] {
  const judged = changes.filter((gap) => gap.judged);
  const drawn = judged.slice(0, MOST_DRAWN_FOR_GATE);
  const [first] = drawn;
  if (!first || !showsGate(result)) return [];
  const unit = changeUnit(first);
  const low = Math.min(noGapIn(unit), ...drawn.flatMap((gap) => judgedFigures(gap).sizeChange.low ?? []));
  const change = `The change in the gap's size${unit === "points" ? ", in points" : ""}`;
  const chart: IntervalChart = {
    kind: "intervals",
    unit,
    axis: unit === "ratio" ? "The factor by which the gap grew" : change,
    band: { low, high: result.tolerance.high, name: `Tolerance: growth of up to ${allowedText(result)}` },
    legend: { true: "The change in size, with its interval" },
    rows: drawn.map((gap) => ({
      ...rowNames(gap, result),
      verdict: verdictEntry(gap.gate),
      marks: [{ series: "true", estimate: gatedSize(gap) }],
    })),
  };
  return [{ name: "growth", title: `How much each gap grew${amongText(drawn, judged)}`, chart }];
}

export function comparePage(result: CompareResult): Page {
  const { spec, baseline, model, groups } = result;
  const changes = shownChanges(result);
  const [oldTitle, newTitle = oldTitle] = modelTitles([baseline, model], spec);
  return {
    title: `Comparison of ${hasChallengers(result) ? counted(result.models.length - 1, "model") : newTitle} with ${oldTitle} by ${listOf([...new Set(groups.map(({ attribute }) => nameOf(attribute)))])}`,
    cover: spec,
    blocks: [
      ...(hasChallengers(result)
        ? challengersAnswer(result, figures(standingsFigure(result)))
        : compareAnswer(result, changes, figures(beforeAndAfter(result, changes)))),
      FOLD,
      ...section("The gate", figures(growthAgainstGate(result, changes))),
      ...changeSections(result, changes, MOST_ROWS),
      ...qualitySection(result, MOST_ROWS),
      ...section("Findings", list(result.findings.slice(1))),
      ...section("How to read this", list(HOW_TO_READ)),
      ...pageEnding("compare", COMPARE_OPTIONS, result),
    ],
  };
}

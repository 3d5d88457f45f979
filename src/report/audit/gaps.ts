// Tables of gaps.

import { byUrgency, leadMetrics } from "../../audit/main-gaps.js";
import type { AuditResult, Comparison, LargestGap, OutcomeComparison, Scope } from "../../audit/result.js";
import { groupBy } from "../../collections/group-by.js";
import { isMean } from "../../fairness/metrics.js";
import { lacksTolerance, type Tolerance } from "../../fairness/verdict.js";
import { msg } from "../../spec/message.js";
import { counted, listOf, nameOf, percent } from "../../spec/phrases.js";
import { type Block, type Column, list, note, present, section, tableOf, tableSection } from "../blocks.js";
import { pairName, sentences, stepUnit } from "../change-words.js";
import { formalTitle, measureTitle, type Words } from "../plain-words.js";
import {
  fullText,
  levelText,
  plain,
  rangeText,
  shortText,
  upperFirst,
  valueText,
  verdictEntry,
} from "../wording.js";
import { gapUnit, naiveOf, placeText, scopeKey, scopeText, whatText } from "./gap-words.js";

/** The first `most` by some order, left in their own order, and a line on the rest. */
export function capped<Row>(
  rows: readonly Row[],
  most: number,
  order: (one: Row, other: Row) => number,
  which: string,
) {
  if (rows.length <= most) return { shown: rows, rest: [] };
  const kept = new Set(rows.toSorted(order).slice(0, most));
  const rest = msg`These are the ${most} ${which} of ${counted(rows.length, "line")}. --format=csv or json gives them all.`;
  return { shown: rows.filter((row) => kept.has(row)), rest: [note(rest)] };
}

const isOneMeasure = (all: readonly OutcomeComparison[]) =>
  all.every(({ metric }) => metric === all[0]?.metric);

function tableTitle(shown: readonly OutcomeComparison[], scopes: readonly Scope[], words?: Words): string {
  const [first] = shown;
  if (!first) return "";
  const what = isOneMeasure(shown) ? measureTitle(first.metric, words) : "Gaps";
  return `${what} by ${scopeText(first, scopes)}, against ${nameOf(first.reference)}`;
}

function gapColumns(
  all: readonly OutcomeComparison[],
  judgedBy?: Tolerance,
  words?: Words,
): Column<OutcomeComparison>[] {
  const tolerance = judgedBy ?? ({ on: "difference" } as const);
  const { on } = tolerance;
  const name = on === "ratio" ? "ratio" : "gap";
  const kind = all.some(({ proxy }) => proxy)
    ? "true "
    : all.some(({ adjustment }) => adjustment)
      ? "adjusted "
      : "";
  return [
    ["Measure", "l", ({ metric }) => (isOneMeasure(all) ? "" : formalTitle(metric, words))],
    ["Group", "l", ({ group }) => nameOf(group)],
    ["Inside", "l", (each) => placeText(each) || (all.some(placeText) ? "all rows" : "")],
    ["Raw gap", "r", (each) => shortText(each.adjustment?.raw, stepUnit(each))],
    [`Naive ${name}`, "r", (each) => shortText(naiveOf(each, tolerance), gapUnit(each, tolerance), judgedBy)],
    [upperFirst(kind + name), "r", (each) => valueText(each[on], gapUnit(each, tolerance), judgedBy)],
    ["Interval", "r", (each) => rangeText(each[on], gapUnit(each, tolerance), judgedBy)],
  ];
}

export const referenceKey = (gap: Comparison) => scopeKey(gap) + gap.reference.join("\0");

export function footnotes(gaps: readonly Comparison[], { on }: Tolerance): Block[] {
  const reasons = new Set(gaps.flatMap(({ [on]: gap }) => (gap.kind === "undefined" ? [gap.reason] : [])));
  const partial = new Set(gaps.flatMap(({ leftOut }) => (leftOut ? [percent(leftOut)] : [])));
  return present(
    reasons.size > 0 && note(`Undefined where ${listOf([...reasons], "or", 4)}.`),
    partial.size > 0 &&
      note(
        `Pooled gaps leave out strata that lack either group: ${listOf([...partial], "and", 4)} of the rows.`,
      ),
  );
}

/** One table for each attribute, model, class and reference. */
export function gapTables(result: AuditResult, comparisons: readonly Comparison[], most: number): Block[] {
  const { tolerance, spec } = result;
  return [...groupBy(comparisons, referenceKey).values()].flatMap((all) => {
    const { shown, rest } = capped(all, most, byUrgency, "most pressing");
    const table = tableOf(shown, [
      ...gapColumns(shown, tolerance, spec),
      ["Verdict", "l", ({ verdict, metric }) => (lacksTolerance(spec, metric) ? "" : verdictEntry(verdict))],
    ]);
    return section(tableTitle(shown, result.groups, spec), [table, footnotes(shown, tolerance), rest]);
  });
}

export function mainGaps(result: AuditResult): Comparison[] {
  const metrics = leadMetrics(result);
  return result.comparisons.filter(({ metric }) => metrics.includes(metric));
}

export function readingNote({ tolerance, spec, groups }: AuditResult): Block {
  const gap =
    tolerance.on === "ratio"
      ? "A ratio is the group over the reference."
      : `A gap is the group minus the reference, in ${spec.predicted ? "the column's units" : "points for a rate"}.`;
  const strata = groups.some(({ stratum }) => stratum)
    ? " Verdicts on definitions rest on the gaps inside strata."
    : "";
  return note(
    `${gap} The intervals of ${spec.criterion ? "the verdict" : "each measure"} hold together at ${levelText(spec.confidence)}. A pass needs only each gap's own interval, so a gap within tolerance shows that.${strata}`,
  );
}

export function outcomeSection({ outcomes, spec, groups }: AuditResult, most: number): Block[] {
  const tables = [...groupBy(outcomes, scopeKey).values()].flatMap((all) => {
    const { shown, rest } = capped(all, most, () => 0, "first");
    return section(tableTitle(shown, groups), [...tableOf(shown, gapColumns(shown)), ...rest], 3);
  });
  return section(`Gaps in ${spec.outcome}, in its own units`, tables);
}

export function largestGapSection(result: AuditResult, most: number): Block[] {
  const metrics: string[] = [...leadMetrics(result), "equalizedOdds"];
  const several =
    new Set(result.comparisons.map(({ attribute, group }) => `${attribute}=${group}`)).size >
    new Set(result.comparisons.map(({ attribute }) => `${attribute}`)).size;
  const rows = several
    ? result.largestGaps.filter(({ metric }) => metrics.includes(metric)).slice(0, most)
    : [];
  const hasScopes = new Set(rows.map(scopeKey)).size > 1;
  const unitOf = ({ metric }: LargestGap) =>
    metric !== "equalizedOdds" && isMean(metric) ? "signed" : "points";
  const table = tableOf(rows, [
    ["By", "l", (gap) => (hasScopes ? scopeText(gap, rows) : "")],
    [
      "Measure",
      "l",
      ({ metric }) => (metric === "equalizedOdds" ? "Equalized odds" : formalTitle(metric, result.spec)),
    ],
    ["Highest here", "l", ({ highest }) => nameOf(highest ?? [])],
    ["Lowest here", "l", ({ lowest }) => nameOf(lowest ?? [])],
    ["Their gap", "r", (gap) => valueText(gap.difference, unitOf(gap)).replaceAll("+", "")],
    ["The largest true gap", "r", (gap) => rangeText(gap.difference, unitOf(gap)).replaceAll("+", "")],
  ]);
  const meaning = note(
    "The interval is of the largest true gap, whichever pair has it. That may be another pair than the one named. It allows for all pairs at once, so it may cross a tolerance that each pair meets.",
  );
  return tableSection("The largest gap between any two groups", table, meaning);
}

export function disparitySection({ disparities }: AuditResult, most: number): Block[] {
  const table = tableOf(disparities.slice(0, most), [
    ["By", "l", (entry) => scopeText(entry, disparities)],
    ["Group", "l", ({ group }) => nameOf(group)],
    ["Overall", "r", (entry) => fullText(entry.demographicDisparity, "points")],
    ["Like with like", "r", (entry) => fullText(entry.conditionalDemographicDisparity, "points")],
  ]);
  const defined = disparities.some((entry) => entry.conditionalDemographicDisparity.kind !== "undefined");
  const meaning = note("A group's part of the rejections minus its part of the acceptances, in points.");
  return tableSection("Demographic disparity", defined ? table : [], meaning);
}

const SYMBOLS = { gammaA: "γA", gammaB1: "γB1", gammaB2: "γB2", diagonal: "εB1", closeness: "εB2" } as const;

export function theoremSection(result: AuditResult, most: number): Block[] {
  const lines = mainGaps(result)
    .filter(({ pooled }) => !pooled)
    .flatMap((comparison) => {
      const { theorems, measured, bounds, sharp } = comparison.proxy ?? {};
      if (!theorems) return [];
      const listed = Object.entries(theorems).map(
        ([name, bound]) => `${name === "7.1" ? "7.1 (corrected)" : name} gives ${plain(bound)}`,
      );
      const found = Object.entries(SYMBOLS).flatMap(([key, symbol]) => {
        const value = measured?.[key as keyof typeof SYMBOLS];
        return value == null ? [] : [`${symbol} ${plain(value)}`];
      });
      return sentences(
        `${whatText(comparison)}, ${pairName(comparison)}: ${listed.length > 0 ? `Theorem ${listOf(listed)}` : "no theorem applies"}.`,
        bounds &&
          `Our ${sharp ? "sharp" : "outer"} bounds on the gap: ${plain(bounds.low)} to ${plain(bounds.high)}.`,
        found.length > 0 && `Measured: ${found.join(", ")}.`,
      );
    });
  return section("Bounds on |true − naive| from Prost et al. 2021", list(lines.slice(0, most)));
}

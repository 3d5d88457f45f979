// Adjusted gaps, each beside its raw one: in a sentence, in tables, and in a chart that leads from one to the other.

import { CONTROL_GIVES_OUTCOME, CONTROL_NAMES_GROUP, POOR_OVERLAP } from "../../audit/adjust/notices.js";
import type { Adjustment } from "../../audit/adjust/result.js";
import type { AuditResult, Comparison, OutcomeComparison } from "../../audit/result.js";
import { sum } from "../../collections/sum.js";
import { bounded, type Estimate } from "../../fairness/estimate.js";
import { lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { msg, type Wording } from "../../spec/message.js";
import { listOf, percent } from "../../spec/phrases.js";
import { type Block, type Column, figures, note, present, say, section, tableOf } from "../blocks.js";
import { sentences, sideNames, stepUnit } from "../change-words.js";
import type { IntervalChart } from "../charts/chart.js";
import type { Words } from "../plain-words.js";
import { fullText, shortText, UNITS } from "../wording.js";
import { gapChart, gapName, naiveOf, scopeKey, scopeText, verdictShown, whatText } from "./gap-words.js";
import { capped } from "./gaps.js";

type Gap = OutcomeComparison & Partial<Pick<Comparison, "verdict">>;
type Adjusted = Gap & { readonly adjustment: Adjustment };

const SHORTCUT =
  "The shortcut adjusts with the proxy taken at its word, as if it were never wrong. It decides nothing.";
const MOST_NAMED = 4;
const MOST_STEPS = 6;

const isAdjusted = <G extends Gap>(gap: G): gap is G & Adjusted => gap.adjustment !== undefined;

/** The controls' parts, the largest first. Past `most`, the smallest are one part. */
function partsOf({ explained }: Adjustment, most: number): Adjustment["explained"] {
  const sorted = explained.toSorted((one, other) => Math.abs(other.value) - Math.abs(one.value));
  if (sorted.length <= most) return sorted;
  const rest = sorted.splice(most - 1);
  return [...sorted, { column: `the other ${rest.length}`, value: sum(rest, ({ value }) => value) }];
}

function partsText(gap: Adjusted, most: number): string {
  const parts = partsOf(gap.adjustment, most);
  return parts.map(({ column, value }) => `${column} ${UNITS[stepUnit(gap)](value)}`).join(", ");
}

/** What to do about an adjusted gap, where that differs from any other. */
export function adjustedStep(
  { caveats }: AuditResult,
  { adjustment, verdict }: Comparison,
): Wording | undefined {
  if (!adjustment) return undefined;
  if (verdict === "exceeds")
    return "review like cases that were treated differently. These columns do not account for the whole gap, though others might.";
  if (caveats.some(({ code }) => code === CONTROL_GIVES_OUTCOME))
    return "leave out the control that gives the outcome away, and audit again.";
  if (caveats.some(({ code }) => code === CONTROL_NAMES_GROUP || code === POOR_OVERLAP))
    return msg`leave out the control that keeps the groups apart, or use --where to keep to rows that both groups have.`;
  return undefined;
}

function namingColumns(gaps: readonly Gap[], words?: Words): Column<Gap>[] {
  const varying = (name: string, entry: (gap: Gap) => string, key = entry): Column<Gap> => [
    name,
    "l",
    (gap) => (gaps.some((other) => key(other) !== key(gap)) ? entry(gap) : ""),
  ];
  return [
    varying("By", (gap) => scopeText(gap, gaps), scopeKey),
    varying("Measure", (gap) => whatText(gap, words)),
    ["Group", "l", (gap) => sideNames(gap)[0]],
    ["Against", "l", (gap) => sideNames(gap)[1]],
  ];
}

/** Each gap, raw and adjusted. */
function gapTable(gaps: readonly Adjusted[], result: AuditResult): Block[] {
  const { spec } = result;
  const isByRatio = spec.minRatio !== undefined;
  const bandOf = (gap: Gap) => (gap.verdict && !isByRatio ? toleranceOf(spec, gap.metric) : undefined);
  return tableOf<Adjusted>(gaps, [
    ...namingColumns(gaps, spec),
    ["Raw gap", "r", (gap) => shortText(gap.adjustment.raw, stepUnit(gap))],
    ["Shortcut", "r", (gap) => shortText(naiveOf(gap, { on: "difference" }), stepUnit(gap))],
    ["Adjusted gap", "r", (gap) => fullText(gap.difference, stepUnit(gap), bandOf(gap))],
    [
      "Adjusted ratio",
      "r",
      (gap) => (isByRatio ? fullText(gap.ratio, "ratio", toleranceOf(spec, gap.metric)) : ""),
    ],
    ["Verdict", "l", ({ verdict, ...gap }) => (verdict && verdictShown({ ...gap, verdict }, result)) ?? ""],
  ]);
}

function detailText(gap: Adjusted): string {
  const { oddsRatio, explained } = gap.adjustment;
  return sentences(
    explained.length > 0 &&
      `The part of the raw gap that goes with each column${stepUnit(gap) === "points" ? ", in points" : ""}: ${partsText(gap, MOST_NAMED)}.`,
    oddsRatio?.kind === "estimated" &&
      `A plain logistic regression gives an odds ratio of ${fullText(oddsRatio, "ratio")}.`,
  );
}

/** For the first screen: the first gap's details, and the table. */
export function adjustedAnswer(leads: readonly Comparison[], result: AuditResult): Block[] {
  const gaps = leads.filter(isAdjusted);
  const [first] = gaps;
  const isRepeat = gaps.length === 1 && !first?.proxy;
  const hasShortcut = first?.proxy && first.proxy.basis !== "full" && first.proxy.naive.kind !== "undefined";
  return present(
    first && say(detailText(first)),
    !isRepeat && gapTable(gaps, result),
    hasShortcut && note(SHORTCUT),
  );
}

export function adjustedSection(main: readonly Comparison[], result: AuditResult, most: number): Block[] {
  const all = [...main, ...result.outcomes.filter(({ band }) => band === null)].filter(isAdjusted);
  const { shown, rest } = capped<Adjusted>(all, most, () => 0, "first");
  if (shown.length === 0) return [];
  return section("Raw and adjusted gaps", [
    say(
      `An adjusted gap compares rows that are alike in ${listOf(result.spec.adjust ?? [], "and", Infinity)}. A control can itself carry discrimination, so the raw gap matters too.`,
    ),
    ...gapTable(shown, result),
    ...tableOf<Adjusted>(shown, [
      ...namingColumns(shown),
      ["Odds ratio", "r", ({ adjustment }) => fullText(adjustment.oddsRatio ?? undefined, "ratio")],
      ["Overlap", "r", ({ adjustment: { overlap } }) => (overlap === null ? "" : percent(overlap))],
      ["Goes with", "l", (gap) => partsText(gap, MOST_STEPS)],
    ]),
    ...rest,
    note(
      `${shown.some(({ adjustment }) => adjustment.oddsRatio) ? "The odds ratio is a plain logistic regression's, and decides nothing. " : ""}Overlap is the share of the group's rows that have rows like them in the other group. "Goes with" splits the raw gap minus the adjusted one among the controls, and shows no cause.`,
    ),
  ]);
}

/** From the raw gap, by one step for each control, to the adjusted gap. */
export function adjustedFigure(gap: Comparison, result: AuditResult): Block[] {
  if (!isAdjusted(gap) || gap.adjustment.raw.kind === "undefined") return [];
  const { spec } = result;
  const tolerance = toleranceOf(spec, gap.metric);
  const isJudged = tolerance.on === "difference" && !lacksTolerance(spec, gap.metric);
  const plain = gapChart([gap], isJudged ? tolerance : { on: "difference", low: 0, high: 0 });
  const sized = (estimate: Estimate) => fullText(estimate, plain.unit, plain.band);
  const { raw } = gap.adjustment;
  let reached = raw.value ?? 0;
  const steps = partsOf(gap.adjustment, MOST_STEPS).map(({ column, value }) => {
    const ends = [reached, reached - value];
    reached -= value;
    const estimate = bounded({ low: Math.min(...ends), high: Math.max(...ends) });
    return {
      label: `Less what goes with ${column}`,
      detail: `leaves ${UNITS[plain.unit](reached)}`,
      verdict: null,
      marks: [{ series: "what-if", label: UNITS[plain.unit](-value), estimate } as const],
    };
  });
  const chart: IntervalChart = {
    ...plain,
    legend: {
      naive: "The raw gap",
      ...(steps.length > 0 && { "what-if": "What goes with a control" }),
      true: "The adjusted gap",
    },
    rows: [
      { label: "Raw gap", detail: sized(raw), verdict: null, marks: [{ series: "naive", estimate: raw }] },
      ...steps,
      {
        label: "Adjusted gap",
        detail: sized(gap.difference),
        verdict: verdictShown(gap, result),
        marks: [{ series: "true", estimate: gap.difference }],
      },
    ],
  };
  return figures([
    { name: "adjusted", title: `${gapName(gap, result.groups)}, from raw to adjusted`, chart },
  ]);
}

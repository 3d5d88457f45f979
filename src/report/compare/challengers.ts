// Several challengers against one baseline: the answer, its table and its chart.

import type { CompareResult, ModelStanding } from "../../audit/compare/result.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import { ROUNDING } from "../../fairness/verdict.js";
import { msg, type Wording } from "../../spec/message.js";
import { counted, listOf, nameOf, quote } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { measureTitle } from "../audit/gap-words.js";
import { type Block, caution, type Figure, lead, note, say, tableOf, title, whatNext } from "../blocks.js";
import { sharedStep } from "../next-step.js";
import { fullText, levelText, lowerFirst, shortText, type Unit } from "../wording.js";
import { settlingChange } from "./answer.js";
import { allowedText, measureText, showsGate, sideNames } from "./change-text.js";

export const hasChallengers = ({ models }: CompareResult) => models.length > 2;

/** How accuracy and gaps are written. A numeric model has a mean absolute error, of which less is better. */
function unitsOf({ spec, tolerance }: CompareResult) {
  const step: Unit = spec.predicted ? "signed" : "points";
  const [measure, level] = spec.predicted
    ? (["Mean miss", "plain"] as const)
    : (["Accuracy", "share"] as const);
  const [gap, none] = tolerance.on === "ratio" ? (["ratio", 1] as const) : ([step, 0] as const);
  return { measure, level, step, gap, none };
}

const isBelow = (change: Estimate | null, line: number) =>
  change !== null && (intervalOf(change)?.high ?? line) < line - ROUNDING;
const isAbove = (change: Estimate | null, line: number) =>
  change !== null && (intervalOf(change)?.low ?? line) > line + ROUNDING;
const namesOf = (models: readonly string[]) => listOf([...new Set(models)].map(quote), "and", 4);
const hasAccuracy = ({ models }: CompareResult) =>
  models.some(({ accuracy }) => accuracy.kind !== "undefined");
const narrowing = (result: CompareResult) =>
  result.models.filter(({ largestGapChange }) => isBelow(largestGapChange, unitsOf(result).none));

function headline(result: CompareResult): string {
  const winners = result.models[0]?.dominatedBy ?? [];
  const narrower = narrowing(result).map(({ model }) => model);
  const doing = (models: readonly string[], verb: string) =>
    `${namesOf(models)} ${verb}${models.length > 1 ? "" : "s"}`;
  if (winners.length > 0)
    return `${doing(winners, "beat")} the baseline on both accuracy and the largest gap`;
  if (narrower.length > 0) return `${doing(narrower, "narrow")} the largest gap`;
  return `None of the ${counted(result.models.length - 1, "challenger")} is shown to narrow the largest gap`;
}

function standingText(result: CompareResult): string {
  const [baseline] = result.models;
  if (!baseline) return "";
  const { largestGap, largestGapAt: at, model } = baseline;
  const { gap } = unitsOf(result);
  const size = `${gap === "ratio" ? "a factor of " : ""}${sizeText(largestGap, gap)}${gap === "points" ? " points" : ""}`;
  const where = at ? `, in ${lowerFirst(measureText(at, result))} between ${listOf(sideNames(at))}` : "";
  const isCostly = result.spec.predicted ? isAbove : isBelow;
  const costly = narrowing(result).filter(({ accuracyChange }) => isCostly(accuracyChange, 0));
  return [
    largestGap.kind === "undefined"
      ? `The baseline, ${quote(model)}, has no largest gap: ${largestGap.reason}.`
      : `The largest gap of the baseline, ${quote(model)}, is ${size}${where}.`,
    costly.length > 0 && `The smaller gap costs accuracy for ${namesOf(costly.map((each) => each.model))}.`,
    !hasAccuracy(result) && "Without the true outcome, no model can be shown to be more accurate.",
  ]
    .filter(Boolean)
    .join(" ");
}

function gateLine(result: CompareResult): Block[] {
  const { gate, changes, decidingPairs, reason } = result;
  if (!gate || !showsGate(result)) return [];
  const stopping = [...changes, ...decidingPairs].filter((change) => change.judged && change.gate === gate);
  const [names, allowed] = [namesOf(stopping.map(({ model }) => model)), allowedText(result)];
  const text = {
    within: `Within tolerance: under no challenger did a gap grow by more than ${allowed}`,
    exceeds: `Exceeds tolerance: a gap grew by more than ${allowed} under ${names}`,
    inconclusive: `No pass: a gap may have grown by more than ${allowed} under ${names}`,
    undefined: `No pass, since ${reason ?? "there is nothing to judge"}`,
  }[gate];
  return [{ kind: "heading", level: 3, text, verdict: gate }];
}

/** A size has no sign. */
const sizeText = (size: Estimate, unit: Unit) => shortText(size, unit).replaceAll("+", "");

function standingsTable(result: CompareResult): Block[] {
  const { measure, level, step, gap, none } = unitsOf(result);
  const accuracy = (text: string) => (hasAccuracy(result) ? text : "");
  const number = (name: string) => result.models.findIndex(({ model }) => model === name) + 1;
  const lines = (at: number) => ({ low: at, high: at });
  return tableOf<ModelStanding>(result.models, [
    ["Model", "l", ({ model }) => `${number(model)}. ${model}`],
    [measure, "r", (each) => accuracy(shortText(each.accuracy, level))],
    ["Change", "r", (each) => accuracy(fullText(each.accuracyChange ?? undefined, step, lines(0)))],
    ["Gap", "r", (each) => sizeText(each.largestGap, gap)],
    ["Change", "r", (each) => fullText(each.largestGapChange ?? undefined, gap, lines(none))],
    ["Beaten by", "l", ({ dominatedBy }) => dominatedBy.map(number).join(", ")],
  ]);
}

export function standingsFigure(result: CompareResult): Figure[] {
  const { measure, level, gap, none } = unitsOf(result);
  const [baseline] = result.models;
  if (!baseline || baseline.largestGap.kind === "undefined") return [];
  const line = baseline.largestGap.value ?? baseline.largestGap.low;
  const rows = result.models.map(({ model, accuracy, largestGap, largestGapChange, dominated }) => ({
    label: model === baseline.model ? `${model} (the baseline)` : model,
    detail: accuracy.kind === "undefined" ? "" : `${measure} ${shortText(accuracy, level)}`,
    verdict: dominated
      ? ({ text: "beaten", verdict: "exceeds" } as const)
      : isBelow(largestGapChange, none)
        ? ({ text: "smaller gap", verdict: "within" } as const)
        : null,
    marks: [{ series: "true", estimate: largestGap } as const],
  }));
  return [
    {
      name: "challengers",
      title: `Each model's largest gap${hasAccuracy(result) ? " and accuracy" : ""}`,
      chart: {
        kind: "intervals",
        unit: gap,
        centre: none,
        axis: {
          ratio: "The higher group over the lower",
          points: "The gap's size, in points",
          signed: "The gap's size",
        }[gap],
        band: { low: none, high: line, name: "Below the baseline's figure" },
        legend: { true: "The largest gap, with its interval" },
        rows,
      },
    },
  ];
}

function keyText(result: CompareResult): string {
  const judged = result.changes.filter(
    (change) => change.judged && result.gapMetrics.includes(change.metric),
  );
  const measures = listOf([...new Set(judged.map(({ metric }) => lowerFirst(measureTitle(metric))))], "or");
  const attributes = listOf([...new Set(judged.map(({ attribute }) => nameOf(attribute)))], "or");
  return [
    judged.length > 0 && `The gap is a model's largest in ${measures}, by ${attributes}.`,
    `Changes are from the baseline${unitsOf(result).gap === "points" ? ", in points" : ""}.`,
    hasAccuracy(result) && "A model is beaten by one that is surely better on both counts.",
  ]
    .filter(Boolean)
    .join(" ");
}

function nextStep(result: CompareResult): Wording {
  return (
    sharedStep(result, { again: "compare again", outranksBlanks: result.gate === "exceeds" }) ||
    (narrowing(result).length > 0
      ? "compare your choice with the baseline alone, to see who gains and who loses, and then audit it."
      : result.spec.metric || result.spec.criterion
        ? result.toSettle
          ? settlingChange(result.toSettle, result)
          : "try other models."
        : msg`name the gap that matters with --metric, since one gap is settled sooner than several.`)
  );
}

/** `picture` stands before the table. */
export function challengersAnswer(result: CompareResult, picture: readonly Block[] = []): Block[] {
  const { spec, clusters, findings, caveats } = result;
  const level = `Brackets hold ${levelText(spec.confidence)} intervals for all the models at once, and assume that none was trained or tuned on these rows.`;
  return [
    title(headline(result)),
    lead(standingText(result)),
    ...gateLine(result),
    ...[...findings.slice(0, 1), ...caveats].map(caution),
    ...picture,
    ...standingsTable(result),
    note(keyText(result)),
    say([level, clustersText(clusters)].filter(Boolean).join(" ")),
    whatNext(nextStep(result)),
  ];
}

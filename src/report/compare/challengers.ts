// Several challengers against one baseline: the answer, its table and its chart.

import type { CompareResult, ModelStanding } from "../../audit/compare/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { msg, type Wording } from "../../spec/message.js";
import { counted, listOf, nameOf, quote } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import {
  type Block,
  caution,
  type Figure,
  lead,
  note,
  say,
  subhead,
  tableOf,
  title,
  whatNext,
} from "../blocks.js";
import { inSentence, pairName, sentences, sureSign, termsText } from "../change-words.js";
import { sharedStep } from "../next-step.js";
import { measureTitle } from "../plain-words.js";
import { fullText, rangesText, shortText, type Unit } from "../wording.js";
import { settlingChange } from "./answer.js";
import { gateText, measureText, showsGate } from "./change-text.js";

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

const namesOf = (models: readonly string[]) => listOf([...new Set(models)].map(quote), "and", 4);
const hasAccuracy = ({ models }: CompareResult) =>
  models.some(({ accuracy }) => accuracy.kind !== "undefined");
const narrowing = (result: CompareResult) =>
  result.models.filter(({ largestGapChange }) => sureSign(largestGapChange, unitsOf(result).none) < 0);

function headline(result: CompareResult): string {
  const winners = result.models[0]?.dominatedBy ?? [];
  const narrower = narrowing(result).map(({ model }) => model);
  const doing = (models: readonly string[], verb: string) =>
    `${namesOf(models)} ${verb}${models.length > 1 ? "" : "s"}`;
  if (winners.length > 0)
    return `${doing(winners, "beat")} the baseline on both accuracy and the largest gap`;
  if (narrower.length > 0) return `${doing(narrower, "narrow")} the largest gap`;
  const { length } = result.models;
  return `${length === 3 ? "Neither challenger" : `None of the ${counted(length - 1, "challenger")}`} is shown to narrow the largest gap`;
}

function standingText(result: CompareResult): string {
  const [baseline] = result.models;
  if (!baseline) return "";
  const { largestGap, largestGapAt: at, model } = baseline;
  const { gap } = unitsOf(result);
  const size = `${gap === "ratio" ? "a factor of " : ""}${sizeText(largestGap, gap)}${gap === "points" ? " points" : ""}`;
  const where = at ? `, in ${inSentence(measureText(at, result))} for ${pairName(at)}` : "";
  const worse = result.spec.predicted ? 1 : -1;
  const costly = narrowing(result).filter(({ accuracyChange }) => sureSign(accuracyChange) === worse);
  return sentences(
    largestGap.kind === "undefined"
      ? `The baseline, ${quote(model)}, has no largest gap: ${largestGap.reason}.`
      : `The largest gap of the baseline, ${quote(model)}, is ${size}${where}.`,
    costly.length > 0 && `The smaller gap costs accuracy for ${namesOf(costly.map((each) => each.model))}.`,
    !hasAccuracy(result) && "Without the true outcome, no model can be shown to be more accurate.",
  );
}

function gateLine(result: CompareResult): Block[] {
  const { gate, changes, decidingPairs } = result;
  if (!gate || !showsGate(result)) return [];
  const stopping = [...changes, ...decidingPairs].filter((change) => change.judged && change.gate === gate);
  const text = gateText(gate, `under ${namesOf(stopping.map(({ model }) => model))}, a gap`, result);
  return [subhead(text, gate)];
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
    ["Largest gap", "r", (each) => sizeText(each.largestGap, gap)],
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
      : sureSign(largestGapChange, none) < 0
        ? ({ text: "smaller gap", verdict: "within" } as const)
        : null,
    marks: [{ series: "true", estimate: largestGap } as const],
  }));
  const axis =
    gap === "ratio"
      ? "The higher group over the lower"
      : `The gap's size${gap === "points" ? ", in points" : ""}`;
  const band = { low: none, high: line, name: "Below the baseline's figure" };
  const legend = { true: "The largest gap, with its interval" };
  const title = `Each model's largest gap${hasAccuracy(result) ? " and accuracy" : ""}`;
  return [{ name: "challengers", title, chart: { kind: "intervals", unit: gap, axis, band, legend, rows } }];
}

function keyText(result: CompareResult): string {
  const judged = result.changes.filter(
    (change) => change.judged && result.gapMetrics.includes(change.metric),
  );
  const measures = listOf(
    [...new Set(judged.map(({ metric }) => inSentence(measureTitle(metric, result.spec))))],
    "or",
  );
  const attributes = listOf([...new Set(judged.map(({ attribute }) => nameOf(attribute)))], "or");
  return sentences(
    judged.length > 0 &&
      `Each model is shown with the size of its largest gap in ${measures}, by ${attributes}.`,
    termsText(judged, result.spec),
    `Changes are from the baseline${unitsOf(result).gap === "points" ? ", in points" : ""}.`,
    result.models.some(({ dominated }) => dominated) &&
      "A model is beaten by one that is surely better on both counts.",
  );
}

function nextStep(result: CompareResult): Wording {
  const { spec, gate, toSettle } = result;
  const shared = sharedStep(result, { again: "compare again", outranksBlanks: gate === "exceeds" });
  if (shared) return shared;
  if (narrowing(result).length > 0)
    return msg`run this again with your choice alone, to see who gains and who loses. Then run fairbound audit on it.`;
  if (spec.metric || spec.criterion) return toSettle ? settlingChange(toSettle, result) : "try other models.";
  return msg`name the gap that matters with --metric, since one gap is settled sooner than several.`;
}

/** `picture` stands before the table. */
export function challengersAnswer(result: CompareResult, picture: readonly Block[] = []): Block[] {
  const { spec, clusters, findings, caveats } = result;
  const level = `${rangesText(spec)} for all the models at once, and assume that none was trained or tuned on these rows.`;
  return [
    title(headline(result)),
    lead(standingText(result)),
    ...gateLine(result),
    ...[...findings.slice(0, 1), ...caveats].map(caution),
    ...picture,
    ...standingsTable(result),
    note(keyText(result)),
    say(sentences(level, clustersText(clusters))),
    whatNext(nextStep(result)),
  ];
}

import type { Forecast } from "../../audit/plan/outlook.js";
import type { PlanResult } from "../../audit/plan/result.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import { msg } from "../../spec/message.js";
import { counted, listOf, quote, thousands } from "../../spec/phrases.js";
import { rowsSection } from "../accounting.js";
import { type Block, command, note, say, section, tableOf, title } from "../blocks.js";
import { sentences } from "../change-words.js";
import { lowerFirst, plain } from "../wording.js";

/** A mean's gap is in its column's own units. */
const widthIn =
  ({ metrics }: PlanResult) =>
  (width: number) =>
    metrics.some(isMean) ? plain(width) : `${(width * 100).toFixed(1)} points`;

export function forecastTable(result: PlanResult): Block[] {
  const [{ forecast }, widthText] = [result, widthIn(result)];
  if (!forecast) return [];
  return tableOf<readonly [string, Forecast]>(
    [
      ["By this plan", forecast.planned],
      ["At random", forecast.random],
    ],
    [
      [`With ${counted(forecast.budget, result.unit)} checked`, "l", ([name]) => name],
      ["Widest interval", "r", ([, { width }]) => widthText(width)],
    ],
  );
}

function targetText(
  { width, planned, random, narrowest }: NonNullable<PlanResult["target"]>,
  result: PlanResult,
): string {
  const widthText = widthIn(result);
  if (planned === null)
    return `No budget reaches a width of ${widthText(width)}: with every row checked it would be ${widthText(narrowest)}. More rows are needed.`;
  return `A width of ${widthText(width)} needs about ${counted(planned, `checked ${result.unit}`)} by plan${random === null ? "" : `, or ${thousands(random)} at random`}.`;
}

function verdictText({ labelsForVerdict: needed, unit }: PlanResult): Block[] {
  if (!needed) return [];
  const { noGap, shownGap, shownBy } = needed;
  const about = (labels: number | null) =>
    labels === null ? `more ${unit}s than the data have` : `about ${counted(labels, `checked ${unit}`)}`;
  const shown = ` If the gap is as the proxy shows, it should take ${about(shownGap)}.`;
  return [say(`If there is no gap, a verdict should take ${about(noGap)}.${shownBy ? shown : ""}`)];
}

/** What a plan that checks until it is sure says when it stops. */
function endBlocks(result: PlanResult, aim: string): Block[] {
  const { settled, verdict, reason, checked, unit, warnings } = result;
  const labels = counted(checked, `checked ${unit}`);
  if (!settled)
    return [
      title(`No verdict on ${aim}, after ${labels}`),
      say(
        msg`Nothing is left to pick within --budget, so no file was written.${reason ? ` There is no verdict, since ${reason}.` : ""}`,
      ),
    ];
  if (warnings.some(({ code }) => code === "exceeds-rests-on-blanks"))
    return [
      title(`Fill in the blanks before you stop checking for ${aim}`),
      say("A gap exceeds the tolerance if the blanks are like the other rows. No file was written."),
    ];
  const finding = verdict === "within" ? "Every gap is within the tolerance" : "A gap exceeds the tolerance";
  return [
    title(`Settled: no more ${unit}s are needed for ${aim}`),
    say(`${finding}, and ${labels} made that sure. No file was written.`),
  ];
}

function waveBlocks(result: PlanResult, aim: string): Block[] {
  const { out, picked, pilot, untilSure, wave, checked, columns, unit, question } = result;
  const isSpent = checked > 0 && checked === result.forecast?.budget;
  const soFar = `Already checked: ${checked > 0 ? counted(checked, unit) : "none"}${isSpent ? ", which uses up the budget" : ""}.`;
  if (out === null)
    return [
      title(`What checking ${unit}s would do for ${aim}`),
      say(msg`No file was written: --out FILE writes the picked ${unit}s, each named by its id. ${soFar}`),
    ];
  const text = sentences(
    `Fill in the ${columns.length > 1 ? "columns" : "column"} ${listOf(columns.map(quote))} of ${out}, and leave the others as they are.`,
    question !== null && `The sheet asks: ${quote(question)}.`,
    unit === "item" && "Each answer serves all the rows of its id.",
    untilSure && `This is wave ${wave}: the plan will then say whether more are needed.`,
    pilot && !untilSure && "This is a pilot: its answers steer the rest of the budget.",
    soFar,
  );
  return [title(`${counted(picked, unit)} to check, for ${aim}`), say(text)];
}

/** The definitions or measures that a plan aims at, for a sentence. */
export function aimTitle({ criteria, metrics }: Pick<PlanResult, "criteria" | "metrics">): string {
  const aims =
    criteria.length > 0 ? criteria.map((name) => CRITERIA[name]) : metrics.map((name) => METRICS[name]);
  return listOf(aims.map(({ title }) => lowerFirst(title)));
}

export function planBlocks(result: PlanResult): Block[] {
  const { out, settled, target, nextCommand, untilSure, checked, forecast } = result;
  const aim = aimTitle(result);
  const isOver =
    untilSure && out === null && (settled || nextCommand !== null || checked === forecast?.budget);
  const widths = [
    ...forecastTable(result),
    ...(target ? [say(targetText(target, result))] : []),
    note("Widths run from one end of the interval to the other."),
  ];
  return [
    ...(isOver ? endBlocks(result, aim) : waveBlocks(result, aim)),
    ...verdictText(result),
    ...(isOver ? [] : widths),
    ...section(isOver ? "For the report" : "Once it is filled in", nextCommand ? [command(nextCommand)] : []),
    ...rowsSection(result),
  ];
}

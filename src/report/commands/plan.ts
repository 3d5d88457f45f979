import type { PlanResult } from "../../audit/plan/result.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import type { Forecast } from "../../proxy/planning/forecast.js";
import { msg } from "../../spec/message.js";
import { counted, listOf, percent, quote, thousands } from "../../spec/phrases.js";
import { rowsSection } from "../accounting.js";
import { type Block, command, note, say, section, tableOf, title } from "../blocks.js";
import { type Format, lowerFirst, plain } from "../wording.js";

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
      [`With ${counted(forecast.budget, "row")} checked`, "l", ([name]) => name],
      ["Widest interval", "r", ([, { width }]) => widthText(width)],
      ["Chance of a verdict", "r", ([, { chanceOfVerdict }]) => percent(chanceOfVerdict, 0)],
    ],
  );
}

function targetText(
  { width, planned, random, narrowest }: NonNullable<PlanResult["target"]>,
  widthText: Format,
): string {
  if (planned === null)
    return `No budget reaches a width of ${widthText(width)}: with every row checked it would be ${widthText(narrowest)}. More rows are needed.`;
  return `A width of ${widthText(width)} needs about ${counted(planned, "checked row")} by plan${random === null ? "" : `, or ${thousands(random)} at random`}.`;
}

export function planBlocks(result: PlanResult): Block[] {
  const { out, picked, pilot, checked, columns, target, nextCommand, criteria, metrics } = result;
  const aim = listOf(
    criteria.length > 0 ? criteria : metrics.map((metric) => lowerFirst(METRICS[metric].title)),
  );
  const task = `Fill in the ${columns.length > 1 ? "columns" : "column"} ${listOf(columns.map(quote))} of ${out}, and leave the others as they are.${pilot ? " This is a pilot: its answers steer the rest of the budget." : ""}`;
  return [
    title(
      out === null
        ? `What checking rows would do for ${aim}`
        : `${counted(picked, "row")} to check, for ${aim}`,
    ),
    say(
      msg`${out === null ? msg`No file was written: --out FILE writes the picked rows, each named by its id.` : task} Already checked: ${counted(checked, "row")}.`,
    ),
    ...forecastTable(result),
    ...(target ? [say(targetText(target, widthIn(result)))] : []),
    note("Widths run from one end of the interval to the other."),
    ...section("Once it is filled in", nextCommand ? [command(nextCommand)] : []),
    ...rowsSection(result),
  ];
}

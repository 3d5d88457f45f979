import {
  ALL_EXCLUDED,
  FOUR_FIFTHS,
  type ImpactCategory,
  type ImpactResult,
  type ImpactTable,
  UNDER_TWO_PERCENT,
} from "../../audit/impact/impact.js";
import { sameName } from "../../counts/cells.js";
import { commandLine } from "../../spec/command-line.js";
import { IMPACT_OPTIONS } from "../../spec/commands/impact.js";
import { counted, listOf, nameOf, quote, thousands } from "../../spec/phrases.js";
import { messages, reproduction, rowsSection } from "../accounting.js";
import {
  type Block,
  caution,
  type Entry,
  figures,
  lead,
  list,
  note,
  type Page,
  section,
  tableOf,
  title,
} from "../blocks.js";
import type { IntervalChart } from "../charts/chart.js";
import { levelText, rangeText, shortText, valueText } from "../wording.js";

const MOST_DRAWN = 6;
const SCREEN = { low: FOUR_FIFTHS, high: Infinity };
const ratioText = ({ impactRatio }: ImpactCategory) => valueText(impactRatio, "impactRatio", SCREEN);
const intervalText = ({ impactRatio }: ImpactCategory) => rangeText(impactRatio, "ratio", SCREEN);
const reasonOf = ({ impactRatio }: ImpactCategory) =>
  impactRatio.kind === "undefined" ? impactRatio.reason : null;

/** Why a table has no ratio at all, or null if it has some. */
function whyNone({ categories }: ImpactTable): string | null {
  const included = categories.find(({ excluded }) => !excluded);
  return included ? reasonOf(included) : ALL_EXCLUDED;
}

function headline({ tables, caveats }: ImpactResult, rated: readonly ImpactCategory[]): string {
  const reasons = [...new Set(tables.flatMap((table) => whyNone(table) ?? []))];
  if (rated.length === 0) return `There is no impact ratio, since ${listOf(reasons, "or")}`;
  const below = rated.filter(({ belowFourFifths }) => belowFourFifths).length;
  if (below > 0)
    return `${below} of ${rated.length} impact ratios ${below === 1 ? "is" : "are"} below four fifths`;
  if (caveats.length > 0) return "Subject to the cautions below, the impact ratios are four fifths or more";
  return reasons.length > 0
    ? "Some tables have no impact ratio, and the others have none below four fifths"
    : "No impact ratio is below four fifths";
}

/** The wordings that counted as unknown in one attribute, with their rows. Blanks alone need no list. */
function wordingsText({ attribute }: ImpactTable, values: ImpactResult["values"]): string {
  const { missing = [] } =
    values.find(({ option, column }) => option === "--group" && sameName([column], attribute)) ?? {};
  if (missing.every(({ value }) => value === "")) return "";
  const items = missing.map(
    ({ value, rows }) => `${value === null ? "others" : value ? quote(value) : "blank"} ${thousands(rows)}`,
  );
  return ` (${items.join(", ")})`;
}

function tableNote(table: ImpactTable, { values }: ImpactResult): string {
  const reason = whyNone(table);
  const ratios = reason
    ? `There is no ratio, since ${reason}.`
    : `Ratios are to ${nameOf(table.highest ?? [])}.`;
  return `${ratios} Unknown: ${counted(table.unknown, "person", "people")}${wordingsText(table, values)}.`;
}

function screenOf(category: ImpactCategory): Entry {
  const { belowFourFifths, interval, excluded } = category;
  if (excluded) return reasonOf(category) === UNDER_TWO_PERCENT ? "excluded, under 2%" : "excluded";
  if (interval === null) return "undefined";
  if (interval === "both-sides")
    return { text: belowFourFifths ? "below, unsure" : "above, unsure", verdict: "inconclusive" };
  return { text: interval, verdict: interval === "below" ? "exceeds" : "within" };
}

export function impactBlocks(result: ImpactResult): Block[] {
  const { tables, measure, median, spec } = result;
  const [rate, chosen] =
    measure === "scoringRate" ? ["Scoring rate", "Above median"] : ["Selection rate", "Selected"];
  const rated = tables
    .flatMap(({ attribute, categories }) => categories.map((category) => ({ ...category, attribute })))
    .filter(({ interval }) => interval !== null)
    .sort((one, other) => (one.impactRatio.value ?? 0) - (other.impactRatio.value ?? 0));
  // The lowest of all is often a handful of people.
  const lowest = rated.find(({ interval }) => interval === "below") ?? rated[0];
  const chart: IntervalChart = {
    kind: "intervals",
    unit: "ratio",
    centre: 1,
    axis: `${rate} over the highest category's`,
    band: { low: FOUR_FIFTHS, high: 1, name: "Four fifths or more" },
    legend: { true: "The impact ratio, with its interval" },
    rows: rated.slice(0, MOST_DRAWN).map((category) => {
      const screen = screenOf(category);
      return {
        label: nameOf(category.group),
        detail: nameOf(category.attribute),
        verdict: typeof screen === "string" ? null : screen,
        marks: [{ series: "true", estimate: category.impactRatio }],
      };
    }),
  };
  return [
    title(headline(result, rated)),
    lead(
      (lowest
        ? `The lowest${lowest === rated[0] ? "" : " whose whole interval is below the line"} is ${ratioText(lowest)} (${intervalText(lowest)}), for ${nameOf(lowest.group)}. `
        : "") +
        (median === null
          ? ""
          : `The scoring rate is the share above the whole sample's median, ${median}. `) +
        "The four-fifths line is a screen, not a legal verdict.",
    ),
    ...messages(result.caveats).map(caution),
    ...figures(lowest ? [{ name: "impact-ratios", title: "The lowest impact ratios", chart }] : []),
    ...tables
      .toSorted((one, other) => one.attribute.length - other.attribute.length)
      .flatMap((table) =>
        section(`By ${listOf(table.attribute)}`, [
          ...tableOf(table.categories, [
            ["Category", "l", ({ group }) => nameOf(group)],
            ["People", "r", ({ size }) => thousands(size)],
            [chosen, "r", ({ selected }) => thousands(selected)],
            ["Rate", "r", (category) => shortText(category.rate, "share")],
            ["Ratio", "r", ratioText],
            ["Interval", "r", intervalText],
            ["Four fifths", "l", screenOf],
          ]),
          note(tableNote(table, result)),
        ]),
      ),
    note(
      `The intervals of each table hold together at ${levelText(spec.confidence)}. "Unsure" means that the interval reaches both sides of 0.8.`,
    ),
    ...rowsSection(result),
  ];
}

export function impactPage(result: ImpactResult): Page {
  const { spec } = result;
  const shown = messages(result.caveats);
  return {
    title: `Impact ratios by ${listOf(spec.group ?? [])}`,
    blocks: [
      ...impactBlocks(result),
      ...section("Warnings", list(messages(result.warnings).filter((message) => !shown.includes(message)))),
      ...reproduction(commandLine("impact", spec.input ?? [], IMPACT_OPTIONS, spec), result),
    ],
  };
}

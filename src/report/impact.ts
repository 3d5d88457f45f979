import { FOUR_FIFTHS, type ImpactCategory, type ImpactResult } from "../audit/impact.js";
import { commandLine } from "../spec/command-line.js";
import { IMPACT_OPTIONS } from "../spec/impact-options.js";
import { counted, listOf, nameOf, thousands } from "../spec/phrases.js";
import { messages, reproduction, rowsSection } from "./accounting.js";
import {
  type Block,
  type Entry,
  figures,
  lead,
  list,
  note,
  type Page,
  section,
  tableOf,
  title,
} from "./blocks.js";
import type { IntervalChart } from "./charts/chart.js";
import { levelText, rangeText, shortText } from "./wording.js";

const MOST_DRAWN = 6;
const ratioText = ({ impactRatio: { value } }: ImpactCategory) => (value === null ? "" : value.toFixed(3));

function screenOf({ belowFourFifths, interval, excluded }: ImpactCategory): Entry {
  if (interval === null) return excluded ? "excluded, under 2%" : "undefined";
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
  const below = rated.filter(({ belowFourFifths }) => belowFourFifths);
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
    title(
      !lowest
        ? "There is no impact ratio, since nobody was selected"
        : below.length > 0
          ? `${below.length} of ${rated.length} impact ratios ${below.length === 1 ? "is" : "are"} below four fifths`
          : "No impact ratio is below four fifths",
    ),
    lead(
      (lowest
        ? `The lowest${lowest === rated[0] ? "" : " whose whole interval is below the line"} is ${ratioText(lowest)} (${rangeText(lowest.impactRatio, "ratio")}), for ${nameOf(lowest.group)}. `
        : "") +
        (median === null
          ? ""
          : `The scoring rate is the share above the whole sample's median, ${median}. `) +
        "The four-fifths line is a screen, not a legal verdict.",
    ),
    ...figures(lowest ? [{ name: "impact-ratios", title: "The lowest impact ratios", chart }] : []),
    ...tables.flatMap(({ attribute, categories, highest, unknown }) =>
      section(`By ${listOf(attribute)}`, [
        ...tableOf(categories, [
          ["Category", "l", ({ group }) => nameOf(group)],
          ["People", "r", ({ size }) => thousands(size)],
          [chosen, "r", ({ selected }) => thousands(selected)],
          ["Rate", "r", (category) => shortText(category.rate, "share")],
          ["Ratio", "r", ratioText],
          ["Interval", "r", ({ impactRatio }) => rangeText(impactRatio, "ratio")],
          ["Four fifths", "l", screenOf],
        ]),
        note(
          `${highest ? `Ratios are to ${nameOf(highest)}. ` : ""}Unknown: ${counted(unknown, "person", "people")}.`,
        ),
      ]),
    ),
    note(
      `The intervals of each table hold together at ${levelText(spec.confidence)}. "Unsure" means that the interval reaches both sides of 0.8.`,
    ),
    ...rowsSection(result.rows, result.cutoffs),
  ];
}

export function impactPage(result: ImpactResult): Page {
  const { spec } = result;
  return {
    title: `Impact ratios by ${listOf(spec.group ?? [])}`,
    blocks: [
      ...impactBlocks(result),
      ...section("Warnings", list(messages(result.warnings))),
      ...reproduction(commandLine("impact", spec.input ?? [], IMPACT_OPTIONS, spec), result),
    ],
  };
}

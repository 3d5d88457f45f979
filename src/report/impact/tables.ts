// The tables of rates and impact ratios.

import {
  ALL_EXCLUDED,
  FOUR_FIFTHS,
  type ImpactCategory,
  type ImpactResult,
  type ImpactTable,
  UNDER_TWO_PERCENT,
} from "../../audit/impact/impact.js";
import { sameName } from "../../counts/cells.js";
import { counted, listOf, nameOf, quote, theGroup, thousands } from "../../spec/phrases.js";
import { type Block, type Entry, note, section, tableOf } from "../blocks.js";
import { levelText, rangeText, shortText, upperFirst, valueText } from "../wording.js";

const SCREEN = { low: FOUR_FIFTHS, high: Infinity };
export const ratioText = ({ impactRatio }: ImpactCategory) => valueText(impactRatio, "impactRatio", SCREEN);
export const intervalText = ({ impactRatio }: ImpactCategory) =>
  rangeText(impactRatio, "impactRatio", SCREEN);
const reasonOf = ({ impactRatio }: ImpactCategory) =>
  impactRatio.kind === "undefined" ? impactRatio.reason : null;

/** Why a table has no ratio at all, or null if it has some. */
export function whyNone({ categories }: ImpactTable): string | null {
  const included = categories.find(({ excluded }) => !excluded);
  return included ? reasonOf(included) : ALL_EXCLUDED;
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
    : `Ratios are to ${table.highest ? `the highest rate, that of ${theGroup(table.highest, table.attribute)}` : "whichever category is truly the highest"}.`;
  return `${ratios} Unknown: ${counted(table.unknown, "person", "people")}${wordingsText(table, values)}.`;
}

export function screenOf(category: ImpactCategory): Entry {
  const { belowFourFifths, interval, excluded } = category;
  if (excluded) return reasonOf(category) === UNDER_TWO_PERCENT ? "excluded, under 2%" : "excluded";
  if (interval === null) return "undefined";
  if (interval === "both-sides") {
    const side = belowFourFifths === null ? "" : belowFourFifths ? "below, " : "above, ";
    return { text: `${side}unsure`, verdict: "inconclusive" };
  }
  return { text: interval, verdict: interval === "below" ? "exceeds" : "within" };
}

export function ratioTables(result: ImpactResult, isShown: (table: ImpactTable) => boolean): Block[] {
  const chosen =
    result.measure === "scoringRate" ? "Above median" : upperFirst(result.spec.yesMeans ?? "selected");
  return result.tables
    .filter(isShown)
    .toSorted((one, other) => one.attribute.length - other.attribute.length)
    .flatMap((table) => {
      const guessed = table.categories.some(({ naiveRatio }) => naiveRatio !== undefined)
        ? " (by guess)"
        : "";
      return section(`By ${listOf(table.attribute)}`, [
        ...tableOf(table.categories, [
          ["Category", "l", ({ group }) => nameOf(group)],
          [`People${guessed}`, "r", ({ size }) => thousands(size)],
          [chosen, "r", ({ selected }) => (guessed ? "" : thousands(selected))],
          ["Rate", "r", ({ rate }) => shortText(rate, "share")],
          ["Ratio by guess", "r", ({ naiveRatio }) => naiveRatio?.toFixed(3) ?? ""],
          ["Ratio", "r", ratioText],
          ["Interval", "r", intervalText],
          ["Four fifths", "l", screenOf],
        ]),
        note(tableNote(table, result)),
      ]);
    });
}

export const intervalsNote = ({ spec }: ImpactResult) =>
  note(
    `The intervals of each table hold together at ${levelText(spec.confidence)}. "Unsure" means that the interval reaches both sides of 0.8.`,
  );

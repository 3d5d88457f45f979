// Which sheet of a workbook holds the data.
import { greatest, sum } from "d3-array";
import type { Sheet } from "hucre/xlsx";
import { type Condition, columnOf } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import { fold } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import { listOf, quote } from "../spec/phrases.js";
import { HEADER_WITHIN, headerAmong, isBlankRow, namedIn } from "./header.js";

export interface Tab {
  readonly name: string;
  readonly hidden: boolean;
}

const namesOf = (tabs: readonly Tab[]) =>
  listOf(tabs.map(({ name, hidden }) => quote(name) + (hidden ? " (hidden)" : "")));

/** Finds a sheet by name or number. Numbers count hidden sheets too, but a hidden sheet can be chosen only by name. */
export function sheetNamed(
  file: string,
  tabs: readonly Tab[],
  asked: string,
): { tab: Tab; warnings: Notice[] } {
  const named = tabs.find(({ name }) => fold(name) === fold(asked));
  if (named) return { tab: named, warnings: [] };
  const tab = tabs[Number(asked) - 1];
  if (!tab)
    throw new InputError(msg`--sheet: ${quote(file)} has no sheet ${quote(asked)}. It has ${namesOf(tabs)}.`);
  if (tab.hidden) {
    throw new InputError(
      msg`--sheet: sheet ${asked} of ${quote(file)} is hidden. Choose by name, among ${namesOf(tabs)}.`,
    );
  }
  const message = `Sheet ${asked} of ${quote(file)} is ${quote(tab.name)}, since hidden sheets are counted too.`;
  const isShifted = tabs.slice(0, Number(asked)).some(({ hidden }) => hidden);
  return { tab, warnings: isShifted ? [{ code: "sheet-chosen", message }] : [] };
}

/** Whether a header shares most names with another, and has one of its own, as next month's export may. */
function isRenamed(header: readonly string[], other: readonly string[]): boolean {
  const [own, others] = [header.map(fold).filter(Boolean), other.map(fold).filter(Boolean)];
  const shared = own.filter((name) => others.includes(name)).length;
  return shared < own.length && 2 * shared > Math.max(own.length, others.length);
}

/** A cover, notes or a list of the columns has fewer cells than the table. Only the first rows are counted. */
export const filledCells = ({ rows }: Sheet) =>
  sum(rows.slice(0, HEADER_WITHIN), (row) => row.filter((value) => (value ?? "") !== "").length);

/** The only visible sheet that holds the named columns or, if none holds any, the largest. */
export function sheetHolding(
  file: string,
  sheets: readonly Sheet[],
  wanted: readonly Condition[],
): { sheet: Sheet; warnings: Notice[] } {
  const all = sheets.map((sheet) => {
    const top = sheet.rows.slice(0, HEADER_WITHIN).map((row) => row.map((value) => String(value ?? "")));
    const header = top[headerAmong(top, wanted)] ?? [];
    const score = isBlankRow(header) ? -1 : namedIn(header, wanted);
    return { sheet, name: sheet.name, hidden: Boolean(sheet.hidden || sheet.veryHidden), header, score };
  });
  const visible = all.filter(({ hidden }) => !hidden);
  const most = Math.max(...visible.map(({ score }) => score));
  const best = visible.filter(({ score }) => score === most);
  const chosen = most > 0 ? best[0] : greatest(best, ({ sheet }) => filledCells(sheet));
  if (!chosen) {
    const others = all.length > 0 ? msg` It has ${namesOf(all)}, which only --sheet NAME reads.` : "";
    throw new InputError(msg`${quote(file)} has no visible sheet of cells.${others}`);
  }
  const betterHidden = all.find(({ score }) => score > Math.max(most, 0));
  if (betterHidden) {
    const lacking = wanted
      .filter((condition) => namedIn(chosen.header, [condition]) === 0)
      .flatMap((condition) => columnOf(condition, betterHidden.header) ?? []);
    const columns = chosen.header.filter((name) => name.trim() !== "").map(quote);
    throw new InputError(
      msg`In ${quote(file)}, the sheet ${quote(chosen.name)} has no column ${listOf(lacking.map(quote), "or")}.
        It has ${listOf(columns, "and", 20) || "no cells"}. The hidden sheet ${quote(betterHidden.name)} fits,
        but may hold old data, and is read only when --sheet names it.`,
    );
  }
  if (best.length > 1 && most > 0) {
    throw new InputError(
      msg`In ${quote(file)}, the sheets ${namesOf(best)} hold the same columns. Choose one with --sheet NAME.`,
    );
  }
  const twin = visible.find(({ header, score }) => score > 0 && isRenamed(header, chosen.header));
  if (twin) {
    throw new InputError(
      msg`In ${quote(file)}, the sheets ${namesOf([chosen, twin])} hold much the same columns, and the rows of one would be left out. Was a column renamed? Choose one with --sheet NAME.`,
    );
  }
  const hidden = all.filter((tab) => tab.hidden);
  const unread = hidden.length > 0 ? ` Not read: ${namesOf(hidden)}.` : "";
  const reason = most > 0 ? "holds the named columns" : "is the largest";
  const message = `Of the sheets in ${quote(file)}, ${quote(chosen.name)} was read, since it ${reason}.${unread}`;
  return { sheet: chosen.sheet, warnings: all.length > 1 ? [{ code: "sheet-chosen", message }] : [] };
}

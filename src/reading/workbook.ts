// The bytes of an .xlsx workbook, as one sheet of text.
import { greatest } from "d3-array";
import { strFromU8, unzipSync } from "fflate";
import { readXlsx, type Sheet } from "hucre/xlsx";
import type { Condition } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import type { ReadingSettings } from "../spec/options.js";
import { quote } from "../spec/phrases.js";
import { HEADER_WITHIN } from "./header.js";
import { filledCells, sheetHolding, sheetNamed, type Tab } from "./sheet-choice.js";
import { sheetText } from "./sheet-text.js";

/** A workbook is read whole, and takes many times its unpacked size in memory. */
const MAX_UNPACKED_MB = 200;
const WORKBOOK_PART = "xl/workbook.xml";

export interface SheetOfText {
  readonly name: string;
  /** From the sheet's first row on, with any title and blank rows. */
  readonly rows: readonly (readonly string[])[];
  readonly warnings: readonly Notice[];
}

/** The sheet that `reading` asks for, or else the only visible one that holds the `wanted` columns. */
export async function readWorkbook(
  file: string,
  bytes: Uint8Array,
  reading: ReadingSettings,
  wanted: readonly Condition[],
): Promise<SheetOfText> {
  const { tabs, from1904, awaitsCalculation } = await readable(file, () => outlineOf(file, bytes));
  const asked = reading.sheet === undefined ? null : sheetNamed(file, tabs, reading.sheet);
  const sheets = await readable(file, () => worksheets(bytes, asked ? [asked.tab] : tabs));
  if (asked && sheets.length === 0) {
    throw new InputError(
      msg`--sheet: ${quote(asked.tab.name)} in ${quote(file)} is no sheet of cells. Is it a chart? Name the sheet that holds the rows.`,
    );
  }
  const { sheet, warnings } =
    asked && sheets[0] ? { ...asked, sheet: sheets[0] } : sheetHolding(file, sheets, wanted);
  const text = sheetText(sheet, { file, from1904, awaitsCalculation }, reading, wanted);
  return { name: sheet.name, rows: text.rows, warnings: [...warnings, ...text.warnings] };
}

/** A workbook's sheets, whether or not any of them can be read as a table. The largest visible one is likely to be it. */
export async function tabsOf(file: string, bytes: Uint8Array): Promise<(Tab & { isLargest: boolean })[]> {
  const { tabs } = await readable(file, () => outlineOf(file, bytes));
  const visible = tabs.filter(({ hidden }) => !hidden);
  // A sheet that cannot be read must not keep the user from choosing another.
  const sheets = visible.length > 1 ? await worksheets(bytes, visible, HEADER_WITHIN).catch(() => []) : [];
  const largest = greatest(sheets, filledCells) ?? visible[0];
  return tabs.map((tab) => ({ ...tab, isLargest: tab.name === largest?.name }));
}

async function outlineOf(file: string, bytes: Uint8Array) {
  let unpacked = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      unpacked += originalSize;
      if (unpacked <= MAX_UNPACKED_MB * 2 ** 20) return name === WORKBOOK_PART;
      throw new InputError(
        `${quote(file)} unpacks to over ${MAX_UNPACKED_MB} MB. Save the sheet as CSV, which has no such limit.`,
      );
    },
  });
  const tabs: Tab[] = [];
  const { dateSystem } = await readXlsx(bytes, {
    sheets({ name, hidden, veryHidden }) {
      tabs.push({ name, hidden: Boolean(hidden || veryHidden) });
      return false;
    },
  });
  const settings = strFromU8(parts[WORKBOOK_PART] ?? new Uint8Array());
  return {
    tabs,
    from1904: dateSystem === "1904",
    awaitsCalculation: /fullCalcOnLoad="(1|true)"/.test(settings),
  };
}

/** The tabs that hold cells. The library throws on a tab that holds a chart, so that tab is dropped and it is asked again. */
async function worksheets(bytes: Uint8Array, tabs: readonly Tab[], maxRows?: number): Promise<Sheet[]> {
  try {
    const sheets = ({ name }: { name: string }) => tabs.some((tab) => tab.name === name);
    // Excel's 1900 calendar has a false leap day. With the 1904 calendar, `cellText` can recover the cell's own number.
    return (await readXlsx(bytes, { sheets, maxRows, readStyles: true, dateSystem: "1904" })).sheets;
  } catch (error) {
    const { message } = error as Error;
    const rest = tabs.filter(({ name }) => !message.endsWith(`missing worksheet file for sheet "${name}"`));
    if (rest.length === tabs.length) throw error;
    return worksheets(bytes, rest, maxRows);
  }
}

/** Turns a failure of the zip or workbook library into an input error. */
async function readable<T>(file: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [reason = ""] = (error as Error).message.split(/\.\s|\n/);
    throw new InputError(
      `${quote(file)} is a zip archive, but no readable .xlsx workbook. Unpack it, or save it again as .xlsx or CSV. The reader stopped at: ${JSON.stringify(reason)}`,
    );
  }
}

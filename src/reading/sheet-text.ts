// A sheet's cells as rows of text, with warnings of formulas, merged cells and hidden rows.
import { cellRef, colToLetter, rangeRef, type Sheet } from "hucre/xlsx";
import type { Condition } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import type { Notice } from "../spec/notice.js";
import type { ReadingSettings } from "../spec/options.js";
import { counted, listOf, quote } from "../spec/phrases.js";
import { cellText } from "./cell-text.js";
import { HEADER_WITHIN, headerAmong, isBlankRow, namedIn } from "./header.js";
import { flattenHeader, spreadMerged } from "./merged-cells.js";

interface Book {
  readonly file: string;
  readonly from1904: boolean;
  /** The program that wrote it asks the spreadsheet to calculate every formula on opening. */
  readonly awaitsCalculation: boolean;
}

export function sheetText(
  sheet: Sheet,
  { file, from1904, awaitsCalculation }: Book,
  { decimal, columns }: ReadingSettings,
  wanted: readonly Condition[],
): { rows: string[][]; warnings: Notice[] } {
  const rows = sheet.rows.map((values, row) =>
    values.map((value, column) => {
      const format = sheet.cells?.get(`${row},${column}`)?.style?.numFmt ?? "";
      return cellText(value, format, from1904, decimal);
    }),
  );
  const uncalculated = uncalculatedIn(sheet, awaitsCalculation);
  for (const { row, column } of uncalculated) rows[row]?.splice(column, 1, "");

  const merges = sheet.merges ?? [];
  const header = columns ? -1 : flattenHeader(rows, merges, headerIn(rows, wanted));
  const names = columns ?? rows[header] ?? [];
  const columnsAt = (indexes: readonly number[]) =>
    listOf(
      [...new Set(indexes)].map((index) => (names[index] ? quote(names[index]) : colToLetter(index))),
      "and",
      5,
    );
  const warnings: Notice[] = [];
  const warn = (code: string, text: string) => warnings.push({ code, message: `In ${quote(file)}, ${text}` });

  const empty = uncalculated.filter(({ row }) => row > header);
  const isNamed = names.map((name) => namedIn([name], wanted) > 0);
  const needed = empty.find(({ column }) => isNamed[column]);
  const cure = "Open the workbook in a spreadsheet program, recalculate it, and save it.";
  if (needed) {
    throw new InputError(
      `In ${quote(file)}, column ${columnsAt([needed.column])} holds formulas that were never calculated, the first in ${cellRef(needed.row, needed.column)}. ${cure}`,
    );
  }
  if (empty.length > 0) {
    const where = columnsAt(empty.map(({ column }) => column));
    warn("formulas-not-calculated", `formulas in ${where} were never calculated, and are blank. ${cure}`);
  }

  const spread = spreadMerged(rows, merges, header);
  if (spread[0]) {
    const { startRow, startCol, endRow, endCol } = spread[0];
    const where = columnsAt(spread.map((range) => range.startCol));
    const example = rangeRef(startRow, startCol, endRow, endCol);
    warn(
      "merged-cells",
      `merged cells in ${where}, such as ${example}, give their value to each cell that they cover.`,
    );
  }

  const hidden = [...(sheet.rowDefs ?? [])].filter(
    ([row, { hidden }]) => hidden && row > header && !isBlankRow(rows[row] ?? []),
  ).length;
  if (hidden > 0) {
    const which = counted(hidden, "hidden or filtered row is", "hidden or filtered rows are");
    warn(
      "hidden-rows",
      `${which} read with the rest. To leave rows out, copy the visible ones to a new sheet.`,
    );
  }
  return { rows, warnings };
}

function headerIn(rows: readonly string[][], wanted: readonly Condition[]): number {
  const first = rows.filter((row) => !isBlankRow(row)).slice(0, HEADER_WITHIN);
  return Math.max(0, rows.indexOf(first[headerAmong(first, wanted)] ?? []));
}

/** A program that writes formulas cannot calculate them. openpyxl stores no result, and XlsxWriter stores 0. */
function uncalculatedIn({ cells }: Sheet, awaitsCalculation: boolean): { row: number; column: number }[] {
  const formulas = [];
  for (const [place, { formula, value }] of cells ?? []) {
    if (formula !== undefined) formulas.push({ place, value });
  }
  const zeroMeansUncalculated =
    awaitsCalculation && formulas.every(({ value }) => value === null || value === 0);
  return formulas
    .filter(({ value }) => zeroMeansUncalculated || value === null)
    .map(({ place }) => {
      const [row = 0, column = 0] = place.split(",").map(Number);
      return { row, column };
    });
}

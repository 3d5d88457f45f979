import { readFile } from "node:fs/promises";
import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { numberText } from "../counts/numbers.js";
import { HEADER_WITHIN, isBlank, namedIn } from "../reading/header.js";
import { InputError } from "../spec/input-error.js";
import { fold } from "../spec/names.js";
import { listOf, quote } from "../spec/phrases.js";
import { cleanCopy } from "./clean-copy.js";
import type { LocalFile, Opening, Part } from "./part.js";

/** A workbook is read whole, into about six times as much memory. */
const MAX_UNPACKED_MB = 200;

interface Sheet {
  readonly name: string;
  readonly rows: readonly string[][];
}

export async function openWorkbook(file: LocalFile, opening: Opening): Promise<Part> {
  const sheets = await sheetsOf(file, opening);
  const { rows, name } = chosen(file, sheets, opening);
  const part = await cleanCopy(
    file.name,
    rows.map((fields, index) => ({ fields, number: index + 1 })),
    opening,
  );
  if (sheets.length === 1 || opening.reading.sheet !== undefined) return part;
  const message = `Of the sheets in ${quote(file.name)}, ${quote(name)} was read, since it holds the named columns.`;
  return { ...part, warnings: [{ code: "sheet-chosen", message }, ...(part.warnings ?? [])] };
}

async function sheetsOf({ name, path }: LocalFile, { reading }: Opening): Promise<Sheet[]> {
  try {
    const bytes = await readFile(path);
    let unpacked = 0;
    unzipSync(bytes, {
      filter({ originalSize }) {
        unpacked += originalSize;
        return false;
      },
    });
    if (unpacked > MAX_UNPACKED_MB * 2 ** 20) {
      throw new InputError(
        `${quote(name)} unpacks to over ${MAX_UNPACKED_MB} MB. Save the sheet as CSV, which has no such limit.`,
      );
    }
    const textOf = (cell: unknown) => {
      if (cell instanceof Date) return (cell.toJSON() ?? "").replace("T00:00:00.000Z", "");
      return typeof cell === "number" ? numberText(cell, reading.decimal) : String(cell ?? "");
    };
    const sheets = await readWorkbook(bytes, { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The reader recurses every few milliseconds, so on a slow machine a large sheet overflows the stack.
    if ((error as Error).cause instanceof RangeError)
      throw new InputError(`${quote(name)} is too large to read as a workbook. Save the sheet as CSV.`);
    throw new InputError(
      `${quote(name)} is a zip archive, but no readable .xlsx workbook. Unpack it, or save it again as .xlsx or CSV.`,
    );
  }
}

/** The sheet asked for, or else the only one that holds the named columns. */
function chosen(file: LocalFile, sheets: readonly Sheet[], { reading: { sheet }, wanted }: Opening): Sheet {
  const names = (list: readonly Sheet[]) => listOf(list.map(({ name }) => quote(name)));
  if (sheet !== undefined) {
    const named = sheets.find(({ name }) => fold(name) === fold(sheet)) ?? sheets[Number(sheet) - 1];
    if (named) return named;
    throw new InputError(
      `--sheet: ${quote(file.name)} has no sheet ${quote(sheet)}. It has ${names(sheets)}.`,
    );
  }
  const scores = sheets.map(({ rows }) =>
    Math.max(-1, ...rows.slice(0, HEADER_WITHIN).map((row) => (isBlank(row) ? -1 : namedIn(row, wanted)))),
  );
  const most = Math.max(...scores);
  const best = sheets.filter((_, index) => scores[index] === most);
  if (best.length > 1 && most > 0) {
    throw new InputError(
      `In ${quote(file.name)}, the sheets ${names(best)} hold the same columns. Choose one with --sheet NAME.`,
    );
  }
  return best[0] ?? { name: "", rows: [] };
}

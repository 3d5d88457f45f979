// Writes rows from any reader as plain CSV, which DuckDB then scans as often as it must.
import { open } from "node:fs/promises";
import { type LineBatches, MAX_LINE_BYTES, readTable } from "../../reading/table.js";
import { literal } from "../sql/dialect.js";
import { TEXT } from "../sql/relation.js";
import type { FileScan, Opening } from "./file-scan.js";

const QUICKEST_BUFFER_BYTES = 16 * 2 ** 20;

interface CsvForm {
  readonly delimiter: string;
  readonly lineBytes: number;
  readonly hasHeader: boolean;
  readonly linesAbove?: number;
  readonly isParallel?: boolean;
}

/** DuckDB's defaults lose rows without an error, so every option is set and nothing is detected. */
export function csvScan(
  path: string,
  names: readonly string[],
  { delimiter, lineBytes, hasHeader, linesAbove = 0, isParallel = true }: CsvForm,
): FileScan {
  const options = [
    "auto_detect = false, hive_partitioning = false, comment = '', compression = 'none'",
    `skip = ${linesAbove}, header = ${hasHeader}, delim = ${literal(delimiter)}, quote = '"', escape = '"'`,
    `max_line_size = ${lineBytes}, buffer_size = ${Math.max(2 * lineBytes, QUICKEST_BUFFER_BYTES)}`,
    `parallel = ${isParallel}, columns = {${names.map((_, index) => `c${index}: '${TEXT}'`).join(", ")}}`,
  ];
  return {
    path,
    delimiter,
    columns: names.map((name) => ({ name, type: TEXT })),
    select: (paths, more = "") => `SELECT *${more} FROM read_csv(${paths}, ${options.join(", ")})`,
  };
}

const csvLine = (fields: readonly string[]) =>
  `${fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(",")}\n`;

export async function cleanCopy(
  name: string,
  lines: LineBatches,
  { reading, wanted, control, scratch }: Opening,
) {
  const path = scratch();
  const file = await open(path, "w");
  try {
    // DuckDB takes the file's line end from the first that it meets, even inside quotes, so a dummy header sets it.
    await file.appendFile("header\n");
    const { names, malformed, warnings } = await readTable(name, lines, reading, wanted, (rows) => {
      control.signal?.throwIfAborted();
      return file.appendFile(rows.map(csvLine).join(""));
    });
    // Quoting can double a line's length.
    const form = { delimiter: ",", lineBytes: 2 * MAX_LINE_BYTES + 2 ** 20, hasHeader: true };
    return { ...csvScan(path, names, form), malformed, warnings };
  } finally {
    await file.close();
  }
}

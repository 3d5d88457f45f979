// The bytes of a CSV file or a workbook as a source, with no need of Node or DuckDB.
import { distinctNames, repeatsIn, trimmedNames } from "../../reading/column-names.js";
import { checkIsText, csvLayout } from "../../reading/csv/layout.js";
import { csvLines } from "../../reading/csv/rows.js";
import { type DecoderFor, decodeText } from "../../reading/encoding.js";
import { checkApplies, formatOf, HEAD_BYTES } from "../../reading/format.js";
import { numberedLines, readTable } from "../../reading/table.js";
import { readWorkbook } from "../../reading/workbook.js";
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { memorySource } from "./memory.js";
import type { Source } from "./source.js";

/** `wanted` are the columns that the user named, by which the header and a workbook's sheet are found. */
export async function sourceFromBytes(
  name: string,
  bytes: Uint8Array,
  reading: ReadingSettings,
  wanted: readonly Condition[],
): Promise<Source> {
  const format = formatOf(name, bytes.subarray(0, HEAD_BYTES));
  if (format !== "delimited" && format !== "workbook")
    throw new InputError(
      `${quote(name)} is a Parquet or JSON file. Save it as CSV, or use the command line.`,
    );
  const { lines, delimiter, warnings } = await READERS[format](name, bytes, reading, wanted);
  const grid: (readonly string[])[] = [];
  const table = await readTable(name, lines, reading, wanted, (rows) => grid.push(...rows));
  checkApplies(reading, new Set([format]));

  const written = trimmedNames(table.names);
  const differs = repeatsIn(written).map(({ first, index }) =>
    grid.some((row) => row[first]?.trim() !== row[index]?.trim()),
  );
  const { names, copies, warnings: repeated } = distinctNames(written, differs, wanted);
  // Several columns may have a blank name. The first one keeps it.
  const places = [...new Set(names)].map((column) => [column, names.indexOf(column)] as const);
  const rows = grid.map((row) => Object.fromEntries(places.map(([column, at]) => [column, row[at] || null])));
  const memory = rows.length > 0 ? memorySource(rows, reading, delimiter) : null;
  return {
    columns: names.filter((_, index) => !copies.has(index)),
    inputs: [{ name, bytes: bytes.length }],
    warnings: () => [...warnings, ...table.warnings, ...repeated],
    async tally(request) {
      return { keys: request.keys, cells: [], ...(await memory?.tally(request)), malformed: table.malformed };
    },
  };
}

const decoderFor: DecoderFor = (encoding) => {
  const decoder = new TextDecoder(encoding);
  return (chunk) => decoder.decode(chunk, { stream: chunk !== undefined });
};

type File = Parameters<typeof readWorkbook>;

const READERS = {
  async workbook(...file: File) {
    const { rows, warnings } = await readWorkbook(...file);
    return { lines: numberedLines(rows), delimiter: null, warnings };
  },
  async delimited(...[name, bytes, reading, wanted]: File) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / HEAD_BYTES) }, (_, index) =>
      bytes.subarray(index * HEAD_BYTES, (index + 1) * HEAD_BYTES),
    );
    const pieces: string[] = [];
    const warnings = await decodeText(
      name,
      () => chunks,
      reading.encoding,
      decoderFor,
      (text) => pieces.push(text),
    );
    // The layout is judged from as many bytes of UTF-8 as it is for a file on disk, so that the two agree.
    const utf8 = new TextEncoder().encode(pieces.slice(0, 3).join(""));
    const head = new TextDecoder().decode(utf8.subarray(0, HEAD_BYTES));
    const layout = csvLayout(head, reading, wanted);
    checkIsText(name, head);
    return { lines: csvLines(name, pieces, layout), delimiter: layout.delimiter, warnings };
  },
};

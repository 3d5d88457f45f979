// The bytes of a file in any format, read into memory with no need of Node or DuckDB.
import { Gunzip } from "fflate";
import type { Condition } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import type { ReadingSettings } from "../spec/options.js";
import { quote } from "../spec/phrases.js";
import { checkIsText, csvLayout } from "./csv/layout.js";
import { csvLines } from "./csv/rows.js";
import { type DecoderFor, decodeText, encodingOf } from "./encoding.js";
import { checkApplies, formatOf, HEAD_BYTES } from "./format.js";
import { jsonTable } from "./records/json.js";
import { parquetTable } from "./records/parquet.js";
import { withPathColumns } from "./records/path-columns.js";
import { type LineBatches, numberedLines, readTable } from "./table.js";
import { checkBytes, checkFields, TextColumn, type TextTable } from "./text-column.js";
import { readWorkbook } from "./workbook.js";

export interface HeldFile extends TextTable {
  readonly name: string;
  readonly bytes: number;
  readonly format: ReturnType<typeof formatOf>;
  readonly delimiter?: string;
  /** The sheet of a workbook that was read. */
  readonly sheet?: string;
}

type Reading = [
  name: string,
  bytes: Uint8Array,
  reading: ReadingSettings,
  wanted: readonly Condition[],
  onProgress?: (share: number) => void,
];

/** `wanted` are the columns that the user named, by which the header and a workbook's sheet are found. */
export async function holdFile(...[name, packed, reading, wanted, onProgress]: Reading): Promise<HeldFile> {
  const bytes = unpacked(name, packed);
  const format = formatOf(name, bytes.subarray(0, HEAD_BYTES));
  const table = await READERS[format](name, bytes, reading, wanted, onProgress);
  checkApplies(reading, new Set([format]));
  return { ...withPathColumns(table, reading, wanted), name, bytes: packed.length, format };
}

const chunksOf = (bytes: Uint8Array) =>
  Array.from({ length: Math.ceil(bytes.length / HEAD_BYTES) }, (_, index) =>
    bytes.subarray(index * HEAD_BYTES, (index + 1) * HEAD_BYTES),
  );

function unpacked(name: string, bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const parts: [at: number, part: Uint8Array][] = [];
  let size = 0;
  const stream = new Gunzip((part) => {
    parts.push([size, part]);
    size += part.length;
    checkBytes(name, size);
  });
  try {
    for (const [index, chunk] of chunksOf(bytes).entries())
      stream.push(chunk, (index + 1) * HEAD_BYTES >= bytes.length);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot read ${quote(name)}: the gzip file is damaged or cut short.`);
  }
  const whole = new Uint8Array(size);
  for (const [at, part] of parts) whole.set(part, at);
  return whole;
}

const decoderFor: DecoderFor = (encoding) => {
  const decoder = new TextDecoder(encoding);
  return (chunk) => decoder.decode(chunk, { stream: chunk !== undefined });
};

async function decoded(...[name, bytes, { encoding }]: Reading) {
  const pieces: string[] = [];
  const keep = (text: string) => pieces.push(text);
  const read = (position: number, length: number) => bytes.subarray(position, position + length);
  return {
    pieces,
    warnings: await decodeText(name, read, await encodingOf(read, encoding), decoderFor, keep),
  };
}

async function columnsUnderHeader(lines: LineBatches, ...[name, , reading, wanted]: Reading) {
  const columns: TextColumn[] = [];
  const table = await readTable(name, lines, reading, wanted, (rows) => {
    for (let at = 0; at < (rows[0]?.length ?? 0); at++) {
      const column = columns[at] ?? new TextColumn();
      columns[at] = column;
      for (const row of rows) column.push(row[at] ?? "");
    }
    checkFields(name, columns.length * (columns[0]?.codes.length ?? 0));
  });
  return { ...table, columns: table.names.map((_, at) => columns[at] ?? new TextColumn()) };
}

function* reporting(pieces: readonly string[], onProgress: Reading[4]) {
  for (const [index, piece] of pieces.entries()) {
    onProgress?.(index / pieces.length);
    yield piece;
  }
}

const READERS = {
  parquet: (...[name, bytes, reading, , onProgress]: Reading) =>
    parquetTable(name, bytes, reading, onProgress),
  async json(...file: Reading) {
    const [name, , reading, wanted] = file;
    const { pieces, warnings } = await decoded(...file);
    const table = jsonTable(name, pieces.join(""), reading, wanted);
    return { ...table, warnings: [...warnings, ...table.warnings] };
  },
  async workbook(...file: Reading) {
    const [name, bytes, reading, wanted] = file;
    const { rows, warnings, name: sheet } = await readWorkbook(name, bytes, reading, wanted);
    const table = await columnsUnderHeader(numberedLines(rows), ...file);
    return { ...table, sheet, warnings: [...warnings, ...table.warnings] };
  },
  async delimited(...file: Reading) {
    const [name, , reading, wanted, onProgress] = file;
    const { pieces, warnings } = await decoded(...file);
    // The layout is judged from as many bytes of UTF-8 as it is for a file on disk, so that the two agree.
    const utf8 = new TextEncoder().encode(pieces.slice(0, 3).join(""));
    const head = new TextDecoder().decode(utf8.subarray(0, HEAD_BYTES));
    const layout = csvLayout(head, reading, wanted);
    checkIsText(name, head);
    const table = await columnsUnderHeader(csvLines(name, reporting(pieces, onProgress), layout), ...file);
    return { ...table, delimiter: layout.delimiter, warnings: [...warnings, ...table.warnings] };
  },
};

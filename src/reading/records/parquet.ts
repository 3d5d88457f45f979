// A Parquet file as columns of text, written as DuckDB writes each type.
import {
  parquetMetadata,
  parquetReadObjects,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from "hyparquet";

import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { checkFields, TextColumn, type TextTable } from "../text-column.js";

/** The shortest decimal that gives the same 32-bit float: 0.7, and not 0.699999988. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 10; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

function numeral(value: number, { type, scale }: SchemaElement): string {
  if (scale) return value.toFixed(scale);
  if (type !== "FLOAT" && type !== "DOUBLE") return `${value}`;
  const exact = type === "FLOAT" ? shortestFloat(value) : value;
  return Number.isInteger(exact) ? exact.toFixed(1) : `${exact}`;
}

const holdsFloats = ({ element, children }: SchemaTree): boolean =>
  element.type === "FLOAT" || children.some(holdsFloats);

function textOfValue(value: unknown, column: SchemaTree, { decimal }: ReadingSettings): string {
  const { element } = column;
  if (typeof value === "number")
    return decimal === "comma" ? numeral(value, element).replace(".", ",") : numeral(value, element);
  if (value instanceof Date) {
    const [day = "", time = ""] = (value.toJSON() ?? "").split("T");
    return element.converted_type === "DATE" ? day : `${day} ${time.replace(/(\.000)?Z/, "")}`;
  }
  if (typeof value !== "object" || value === null) return `${value ?? ""}`;
  const floats = holdsFloats(column);
  return JSON.stringify(value, (_, part) => {
    if (typeof part === "bigint") return `${part}`;
    return floats && typeof part === "number" && !Number.isInteger(part) ? shortestFloat(part) : part;
  });
}

export async function parquetTable(
  name: string,
  bytes: Uint8Array,
  reading: ReadingSettings,
  onProgress?: (share: number) => void,
): Promise<TextTable> {
  // This compiles WebAssembly as it loads, which no other format should wait for.
  const { compressors } = await import("hyparquet-compressors");
  const file = new Uint8Array(bytes).buffer;
  try {
    const metadata = parquetMetadata(file);
    const trees = parquetSchema(metadata).children;
    checkFields(name, Number(metadata.num_rows) * trees.length);
    const columns: TextColumn[] = [];
    for (const tree of trees) {
      const { element } = tree;
      const column = new TextColumn();
      const options = { file, metadata, columns: [element.name], compressors };
      for (const row of await parquetReadObjects(options))
        column.push(textOfValue(row[element.name], tree, reading));
      columns.push(column);
      onProgress?.(columns.length / trees.length);
    }
    return { names: trees.map(({ element }) => element.name), columns, malformed: 0, warnings: [] };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${quote(name)} is no whole Parquet file. Was it cut short? Save or copy it again.`);
  }
}

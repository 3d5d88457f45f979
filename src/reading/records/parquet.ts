// A Parquet file as columns of text.
import { parquetMetadata, parquetReadObjects, parquetSchema } from "hyparquet";
import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { checkFields, TextColumn, type TextTable } from "../text-column.js";
import { jsonField } from "./json-text.js";
import { storedSchema, writtenValue } from "./parquet-values.js";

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
    const stored = { ...metadata, schema: storedSchema(parquetSchema(metadata)) };
    const parsers = { timestampFromNanoseconds: (nanoseconds: bigint) => nanoseconds };
    const columns: TextColumn[] = [];
    for (const tree of trees) {
      const { element } = tree;
      const column = new TextColumn();
      const options = { file, metadata: stored, columns: [element.name], compressors, parsers, utf8: false };
      for (const row of await parquetReadObjects(options))
        column.push(jsonField(writtenValue(row[element.name], tree), reading.decimal));
      columns.push(column);
      onProgress?.(columns.length / trees.length);
    }
    return { names: trees.map(({ element }) => element.name), columns, malformed: 0, warnings: [] };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${quote(name)} is no whole Parquet file. Was it cut short? Save or copy it again.`);
  }
}

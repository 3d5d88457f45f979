// The bytes of a file as a source, with no need of Node or DuckDB.

import { memo } from "../../collections/memo.js";
import { distinctNames, repeatsIn, trimmedNames } from "../../reading/column-names.js";
import { columnReading } from "../../reading/column-reading.js";
import { type HeldFile, holdFile } from "../../reading/held-file.js";
import { TextColumn } from "../../reading/text-column.js";
import type { Condition } from "../../spec/condition.js";
import type { ReadingSettings } from "../../spec/options.js";
import { tallyOver } from "./memory.js";
import type { Read } from "./memory-cells.js";
import type { Source } from "./source.js";

/** `wanted` are the columns that the user named, by which the header and a workbook's sheet are found. */
export async function sourceFromBytes(
  name: string,
  bytes: Uint8Array,
  reading: ReadingSettings,
  wanted: readonly Condition[],
): Promise<Source> {
  return heldSource(await holdFile(name, bytes, reading, wanted), reading, wanted);
}

/** A file's columns, each under a name of its own. */
export function namedColumns({ names: headings, columns }: HeldFile, wanted: readonly Condition[]) {
  const written = trimmedNames(headings);
  const differs = repeatsIn(written).map(({ first, index }) =>
    columns[first]?.codes.some((_, row) => columns[first]?.at(row).trim() !== columns[index]?.at(row).trim()),
  );
  const { names, copies } = distinctNames(written, differs, wanted);
  // Several columns may have a blank name. The first one keeps it.
  const byName = new Map(names.map((name) => [name, columns[names.indexOf(name)] as TextColumn]));
  return { names: names.filter((_, index) => !copies.has(index)), byName };
}

/** A file that has been read once can be a source under any settings of what its values mean. */
export function heldSource(file: HeldFile, reading: ReadingSettings, wanted: readonly Condition[]): Source {
  const { names, byName } = namedColumns(file, wanted);
  const columnNamed = (name: string) => byName.get(name) ?? new TextColumn();
  const texts = (name: string): Read<string | null> => {
    const column = columnNamed(name);
    return (row) => column.at(row) || null;
  };
  const numbers = memo((name: string): Read => {
    const column = columnNamed(name);
    const { mark, missing } = columnReading(name, column.texts, reading, file.delimiter);
    const parsed = column.numbers(mark);
    return (row) => {
      const number = parsed[column.codes[row] ?? -1] ?? Number.NaN;
      return Number.isNaN(number) || missing.includes(number) ? column.at(row) || null : number;
    };
  });
  const isPercentage = (row: number, name: string) => columnNamed(name).at(row).includes("%");
  const tally = tallyOver(
    { size: file.columns[0]?.codes.length ?? 0, texts, numbers, isPercentage },
    reading,
  );
  return {
    columns: names,
    paths: file.paths,
    inputs: [{ name: file.name, bytes: file.bytes }],
    warnings: () => file.warnings,
    tally: async (request) => ({ ...(await tally(request)), malformed: file.malformed }),
  };
}

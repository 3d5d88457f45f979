// The bytes of a file as a source, with no need of Node or DuckDB.
import { distinctNames, repeatsIn, trimmedNames } from "../../reading/column-names.js";
import { type HeldFile, holdFile } from "../../reading/held-file.js";
import type { TextColumn } from "../../reading/text-column.js";
import type { Condition } from "../../spec/condition.js";
import { numberedName } from "../../spec/names.js";
import type { ReadingSettings } from "../../spec/options.js";
import { memorySource } from "./memory.js";
import type { Source, TallyRequest } from "./source.js";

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
  const { names, copies, warnings } = distinctNames(written, differs, wanted);
  // Several columns may have a blank name. The first one keeps it.
  const byName = new Map(names.map((name) => [name, columns[names.indexOf(name)] as TextColumn]));
  return { names: names.filter((_, index) => !copies.has(index)), byName, warnings };
}

/** A file that has been read once can be a source under any settings of what its values mean. */
export function heldSource(file: HeldFile, reading: ReadingSettings, wanted: readonly Condition[]): Source {
  const { names, byName, warnings } = namedColumns(file, wanted);
  const size = file.columns[0]?.codes.length ?? 0;
  const repeats = numberedName("rows", [...byName.keys()]);

  /** Rows that are alike in the columns that a request names are counted once, as one row that stands for them all. */
  function tallyOf(request: TallyRequest) {
    const texts = textsWithin(request);
    const used = [...byName].filter(([name]) => texts.has(name));
    const { firsts, sizes } = rowsAlike(
      size,
      request.count === undefined ? used.map(([, column]) => column) : null,
    );
    const blank = Object.fromEntries([...used.map(([name]) => [name, null]), [repeats, 1]]);
    const rows = firsts.map((first, index) => {
      const row = { ...blank };
      for (const [name, column] of used) row[name] = column.at(first) || null;
      row[repeats] = sizes[index];
      return row;
    });
    return memorySource(rows, reading, file.delimiter).tally({ ...request, count: request.count ?? repeats });
  }

  return {
    columns: names,
    inputs: [{ name: file.name, bytes: file.bytes }],
    warnings: () => [...file.warnings, ...warnings],
    async tally(request) {
      const table = size > 0 ? await tallyOf(request) : { keys: request.keys, cells: [] };
      return { ...table, malformed: file.malformed };
    },
  };
}

/** Every text at any depth, and so every column that a request names. */
function textsWithin(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value === "string") found.add(value);
  else if (typeof value === "object") for (const part of Object.values(value ?? {})) textsWithin(part, found);
  return found;
}

/** The first row of each kind, and how many rows are of that kind. Without `columns`, each row is its own kind. */
function rowsAlike(size: number, columns: readonly TextColumn[] | null) {
  const kinds = new Int32Array(size);
  if (!columns?.every(({ isShared }) => isShared)) kinds.set([...kinds.keys()]);
  else {
    for (const { codes, texts } of columns) {
      const finer = new Map<number, number>();
      for (let row = 0; row < size; row++) {
        const pair = (kinds[row] ?? 0) * texts.length + (codes[row] ?? 0);
        kinds[row] = finer.get(pair) ?? finer.set(pair, finer.size).size - 1;
      }
    }
  }
  const [firsts, sizes]: [number[], number[]] = [[], []];
  kinds.forEach((kind, row) => {
    if (kind === firsts.length) firsts.push(row);
    sizes[kind] = (sizes[kind] ?? 0) + 1;
  });
  return { firsts, sizes };
}

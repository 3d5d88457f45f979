// Opens whatever a user names as data, and clears up afterwards.
import { availableParallelism } from "node:os";
import type { Control } from "../counts/query/control.js";
import { fieldText, keysOfRows, MEMORY_INPUT, memorySource } from "../counts/query/memory.js";
import type { Source } from "../counts/query/source.js";
import { checkApplies, formatOf, forOtherFiles, unusedBy } from "../reading/format.js";
import { numberText } from "../reading/numbers.js";
import { numberedLines } from "../reading/table.js";
import type { Condition } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import type { ReadingSettings } from "../spec/options.js";
import { cleanCopy } from "./duckdb/clean-copy.js";
import { type LocalEngine, startDuckDb } from "./duckdb/engine.js";
import type { Opening } from "./duckdb/file-scan.js";
import { withPaths } from "./duckdb/path-columns.js";
import { withDistinctNames } from "./duckdb/repeated-names.js";
import { settlingSource } from "./duckdb/settling-source.js";
import { unionOf } from "./duckdb/union.js";
import { expandHome, listFiles, onDisk, READERS } from "./files/files.js";
import { sharedDepth, withFolderColumns } from "./files/folder-columns.js";
import { headOf } from "./files/peek.js";
import { temporaryFolder } from "./files/temporary.js";
import { joined, joinsOf } from "./sql/join.js";
import type { Relation } from "./sql/relation.js";
import { type SqlSource, sqlSource } from "./sql/sql-source.js";

/** A file, a folder, `-` for standard input, a `trino://` address, several files, or rows in memory. */
export type Input = string | readonly string[] | readonly object[];

export interface Opener {
  /** Rows in memory are counted without DuckDB, unless a file is joined to them. */
  source(input: Input, reading: ReadingSettings, wanted: readonly Condition[]): Promise<Source>;
  sqlSource(input: Input, reading: ReadingSettings, wanted: readonly Condition[]): Promise<SqlSource>;
  /** The path of the file itself, or of its temporary copy if it is a pipe or gzip. */
  pathOf(name: string): Promise<string>;
}

export function namesIn(input: Input): string[] {
  if (typeof input === "string") return [input];
  const entries: readonly unknown[] = Array.isArray(input) ? input : [];
  return entries.filter((entry) => typeof entry === "string");
}

export const isAddress = (name: string) => /^[a-z][a-z+]+:\/\//i.test(name);

export async function withSources<T>(given: Control, use: (open: Opener) => Promise<T>): Promise<T> {
  // Node warns when many calls listen to one signal, so each gets its own.
  const control = { ...given, signal: given.signal && AbortSignal.any([given.signal]) };
  const folder = temporaryFolder();
  let engine: Promise<LocalEngine> | undefined;
  const located = new Map<string, ReturnType<typeof onDisk>>();
  const shared = {
    control,
    scratch: folder.file,
    engine: () => {
      engine ??= startDuckDb(folder, availableParallelism(), control);
      return engine;
    },
  };
  const locate = (name: string) => {
    const file = located.get(name) ?? onDisk(name, shared);
    located.set(name, file);
    return file;
  };

  async function relationOf(input: Input, opening: Opening, formats: Set<string>): Promise<Relation> {
    if (namesIn(input).length === 0) return rowsRelation(input as readonly object[], opening);
    const { names, warnings } = await listFiles(namesIn(input));
    const depth = sharedDepth(namesIn(input).map(expandHome));
    const scans = [];
    for (const name of names) {
      const file = await locate(name);
      const format = formatOf(file.name, await headOf(file.path));
      formats.add(format);
      const scan = await withPaths(await (await READERS[format]())(file, opening), opening);
      scans.push({ ...file, ...withFolderColumns(scan, name, depth) });
    }
    const union = unionOf(scans, opening);
    return withDistinctNames({ ...union, warnings: [...warnings, ...union.warnings] }, opening);
  }

  async function filesSource(input: Input, opening: Opening): Promise<SqlSource> {
    const { reading } = opening;
    const formats = new Set<string>();
    let relation = await relationOf(input, opening, formats);
    // An option that the data's own format has no use for, such as --sheet with CSV, is meant for the joined files.
    const spare = Object.fromEntries(unusedBy(reading, formats).map((key) => [key, reading[key]]));
    for (const { file, on } of joinsOf(reading)) {
      const theirs = { ...forOtherFiles(reading), ...spare };
      const other = await relationOf(file, { ...opening, reading: theirs }, formats);
      relation = await joined(await shared.engine(), relation, other, on, reading);
    }
    checkApplies(reading, formats);
    return sqlSource(await shared.engine(), relation, reading);
  }

  const open: Opener = {
    pathOf: async (name) => (await locate(name)).path,
    async source(input, reading, wanted) {
      if (namesIn(input).length > 0 || reading.join || reading.on)
        return open.sqlSource(input, reading, wanted);
      checkApplies(reading, new Set());
      return memorySource(input as readonly object[], reading, wanted);
    },
    async sqlSource(input, reading, named) {
      const joins = joinsOf(reading);
      const address = namesIn(input).find(isAddress);
      if (address !== undefined) {
        checkApplies(reading, new Set(["trino"]));
        if (namesIn(input).length > 1 || joins.length > 0) {
          throw new InputError(
            msg`A cluster's table cannot be read together with files. Combine tables there, with --query.`,
          );
        }
        return (await import("./trino/engine.js")).openTrino(address, reading, control);
      }
      const keys = (reading.on ?? []).flatMap((on) => [...on.split("="), ...on.split(/[=,]/)]);
      const wanted = [...named, ...new Set(keys)];
      const opened = (checksEveryRow: boolean) =>
        filesSource(input, { ...shared, reading, wanted, checksEveryRow });
      return reading.skipBadRows ? opened(true) : settlingSource(opened);
    },
  };

  try {
    return await use(open);
  } finally {
    await engine?.then((started) => started.close());
    folder.remove();
    control.signal?.throwIfAborted();
  }
}

async function rowsRelation(rows: readonly object[], opening: Opening): Promise<Relation> {
  const columns = keysOfRows(rows);
  const textOf = (row: object, column: string) => {
    const value: unknown = Reflect.get(row, column);
    return typeof value === "number" ? numberText(value, opening.reading.decimal) : fieldText(row, column);
  };
  // An extra last field keeps a row of only blanks from being dropped as a blank line.
  const lines = numberedLines(
    rows.map((row) => [...columns.map((column) => textOf(row, column) ?? ""), "row"]),
  );
  const copy = await cleanCopy("rows in memory", lines, {
    ...opening,
    reading: { columns: [...columns, ""] },
  });
  const scan = {
    ...copy,
    columns: copy.columns.slice(0, -1),
    select: (paths: string) => `SELECT * EXCLUDE (c${columns.length}) FROM (${copy.select(paths)}) AS r`,
  };
  return unionOf([{ ...(await withPaths(scan, opening)), ...MEMORY_INPUT }]);
}

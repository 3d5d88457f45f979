// Opens whatever a user names as data, and clears up afterwards.
import { availableParallelism } from "node:os";
import type { Control } from "../counts/query/control.js";
import { fieldText, memorySource } from "../counts/query/memory.js";
import type { Source } from "../counts/query/source.js";
import { numberText } from "../reading/numbers.js";
import type { Condition } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { flagOf } from "../spec/option.js";
import type { ReadingSettings } from "../spec/options.js";
import { cleanCopy } from "./duckdb/clean-copy.js";
import { type LocalEngine, startDuckDb, UntidyText } from "./duckdb/engine.js";
import type { Opening } from "./duckdb/file-scan.js";
import { withDistinctNames } from "./duckdb/repeated-names.js";
import { unionOf } from "./duckdb/union.js";
import { expandHome, formatOf, listFiles, onDisk, READERS } from "./files/files.js";
import { sharedDepth, withFolderColumns } from "./files/folder-columns.js";
import { temporaryFolder } from "./files/temporary.js";
import { joined, joinsOf } from "./sql/join.js";
import type { Relation } from "./sql/relation.js";
import { type SqlSource, sqlSource } from "./sql/sql-source.js";

/** A file, a folder, `-` for standard input, a `trino://` address, several files, or rows in memory. */
export type Input = string | readonly string[] | readonly object[];

export interface Opener {
  /** Rows in memory are counted where they are. */
  source(input: Input, reading: ReadingSettings, wanted: readonly Condition[]): Promise<Source>;
  sqlSource(input: Input, reading: ReadingSettings, wanted: readonly Condition[]): Promise<SqlSource>;
  /** Where a named file's plain bytes lie. */
  pathOf(name: string): Promise<string>;
}

export function namesIn(input: Input): string[] {
  return [input].flat().filter((entry) => typeof entry === "string");
}

export const isAddress = (name: string) => /^[a-z][a-z+]+:\/\//i.test(name);

/** The formats for which each option means something. */
const ONLY_FOR = {
  sheet: ["workbook"],
  delimiter: ["delimited"],
  encoding: ["delimited", "json"],
  columns: ["delimited", "workbook"],
  query: ["trino"],
};

/** `use` is run again if a file proves untidy half way through, so it must write nothing until its last step. */
export async function withSources<T>(given: Control, use: (open: Opener) => Promise<T>): Promise<T> {
  // Node warns when many calls listen to one signal, so each gets its own.
  const control = { ...given, signal: given.signal && AbortSignal.any([given.signal]) };
  const folder = temporaryFolder();
  let engine: Promise<LocalEngine> | undefined;
  const refusals: string[] = [];
  const located = new Map<string, ReturnType<typeof onDisk>>();
  const place = {
    control,
    scratch: folder.file,
    engine: () => {
      engine ??= startDuckDb(folder, availableParallelism(), control);
      return engine;
    },
    isUntidy: (path: string) =>
      refusals.some((message) => message.includes(path) || !message.includes("file = ")),
  };
  const locate = (name: string) => {
    const file = located.get(name) ?? onDisk(name, place);
    located.set(name, file);
    return file;
  };

  async function relationOf(input: Input, opening: Opening, formats: Set<string>): Promise<Relation> {
    if (namesIn(input).length === 0) return rowsRelation(input as readonly object[], opening);
    const { names, warnings } = await listFiles(namesIn(input));
    const depth = sharedDepth(namesIn(input).map(expandHome));
    const parts = [];
    for (const name of names) {
      const file = await locate(name);
      const format = await formatOf(file);
      formats.add(format);
      const part = await (await READERS[format]())(file, opening);
      parts.push({ ...file, ...withFolderColumns(part, name, depth) });
    }
    const union = unionOf(parts, opening.wanted);
    return withDistinctNames({ ...union, warnings: [...warnings, ...union.warnings] }, opening);
  }

  const open: Opener = {
    pathOf: async (name) => (await locate(name)).path,
    async source(input, reading, wanted) {
      if (namesIn(input).length > 0 || reading.join || reading.on)
        return open.sqlSource(input, reading, wanted);
      checkApplies(reading, new Set());
      return memorySource(input as readonly object[], reading);
    },
    async sqlSource(input, reading, named) {
      const joins = joinsOf(reading);
      const address = namesIn(input).find(isAddress);
      if (address !== undefined) {
        checkApplies(reading, new Set(["trino"]));
        if (namesIn(input).length > 1 || joins.length > 0) {
          throw new InputError(
            "A cluster's table cannot be read together with files. Combine tables there, with --query.",
          );
        }
        return (await import("./trino/engine.js")).openTrino(address, reading, control);
      }
      const wanted = [...named, ...joins.flatMap(({ on }) => on.split("="))];
      const formats = new Set<string>();
      let relation = await relationOf(input, { ...place, reading, wanted }, formats);
      const spare = Object.fromEntries(unusedBy(reading, formats).map((key) => [key, reading[key]]));
      for (const { file, on } of joins) {
        const theirs = { ...forOtherFiles(reading), ...spare };
        const other = await relationOf(file, { ...place, reading: theirs, wanted }, formats);
        relation = await joined(await place.engine(), relation, other, on, reading);
      }
      checkApplies(reading, formats);
      const columns = relation.columns.flatMap(({ name, isCopy }) => (isCopy ? [] : [name]));
      return { ...sqlSource(await place.engine(), relation, reading), columns };
    },
  };

  try {
    for (;;) {
      try {
        return await use(open);
      } catch (error) {
        if (!(error instanceof UntidyText)) throw error;
        // Each file may be refused twice: as it lies, and decoded.
        if (refusals.includes(error.message) || refusals.length > 2 * located.size) {
          throw new InputError(`Cannot read the data: ${error.message.split("\n")[0]}`);
        }
        refusals.push(error.message);
      }
    }
  } finally {
    await engine?.then((started) => started.close());
    await folder.remove();
    control.signal?.throwIfAborted();
  }
}

/** The settings that also hold for a joined or a validation file. The rest describe the data's own layout. */
export function forOtherFiles(reading: ReadingSettings): ReadingSettings {
  const { missing, alsoMissing, accept, decimal, skipBadRows } = reading;
  return { missing, alsoMissing, accept, decimal, skipBadRows };
}

/** The options that were given, and mean nothing for these formats. They are then for the joined files. */
function unusedBy(reading: ReadingSettings, formats: ReadonlySet<string>) {
  const keys = Object.keys(ONLY_FOR) as (keyof typeof ONLY_FOR)[];
  return keys.filter((key) => reading[key] !== undefined && !ONLY_FOR[key].some((kind) => formats.has(kind)));
}

function checkApplies(reading: ReadingSettings, formats: ReadonlySet<string>): void {
  const [key] = unusedBy(reading, formats);
  if (key) {
    throw new InputError(
      `${flagOf(key)} is only for ${ONLY_FOR[key].join(" or ")} input, which this is not. Leave it out.`,
    );
  }
}

async function rowsRelation(rows: readonly object[], opening: Opening): Promise<Relation> {
  const { columns, inputs } = memorySource(rows);
  const textOf = (row: object, column: string) => {
    const value: unknown = Reflect.get(row, column);
    return typeof value === "number" ? numberText(value, opening.reading.decimal) : fieldText(row, column);
  };
  // A last field of its own keeps a row of only blanks from being dropped as a blank line.
  const lines = rows.map((row, index) => ({
    fields: [...columns.map((column) => textOf(row, column) ?? ""), "row"],
    number: index + 1,
  }));
  const copy = await cleanCopy("rows in memory", lines, {
    ...opening,
    reading: { columns: [...columns, ""] },
  });
  const part = { ...copy, columns: copy.columns.slice(0, -1) };
  return { ...unionOf([{ ...part, name: "", bytes: null }], []), inputs };
}

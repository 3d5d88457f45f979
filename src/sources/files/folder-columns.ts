// Spark, Hive and pandas move a column out of the files, and into folder names such as `year=2024`.
import { dirname, resolve, sep } from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import { fold } from "../../spec/names.js";
import type { FileScan } from "../duckdb/file-scan.js";
import { TEXT } from "../sql/relation.js";

const HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

const foldersOf = (path: string) => resolve(path).split(sep);

/** How many leading folders all the named paths share. Those only locate the table, so they give no column. */
export function sharedDepth(named: readonly string[]): number {
  const [first = [], ...others] = named.map(foldersOf);
  const depth = first.findIndex((folder, index) => others.some((other) => other[index] !== folder));
  return depth < 0 ? first.length : depth;
}

/** Adds a column for each `name=value` folder above `file` and below `depth`, unless the file has that column. */
export function withFolderColumns(scan: FileScan, file: string, depth: number): FileScan {
  const values = new Map<string, string>();
  for (const folder of foldersOf(dirname(file)).slice(depth)) {
    const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(folder)?.map((text) => decodeEscapes(text)) ?? [];
    if (name && !scan.columns.some((column) => fold(column.name) === fold(name))) values.set(name, value);
  }
  if (values.size === 0) return scan;
  return {
    ...scan,
    columns: [...scan.columns, ...[...values.keys()].map((name) => ({ name, type: TEXT }))],
    folderValues: [...values.values()].map((value) => (value === HIVE_NULL || value === "" ? null : value)),
  };
}

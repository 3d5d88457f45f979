// From the names that a user gave to plain files on disk, and from each file to its reader.
import { createReadStream, createWriteStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../spec/input-error.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { listOf, quote } from "../../spec/phrases.js";
import type { FileScan, LocalFile, Opening } from "../duckdb/file-scan.js";
import { headOf } from "./peek.js";
import { refusal } from "./refusal.js";

export { refusal };

const DATA_FILE = /\.(csv|tsv|tab|psv|parquet|jsonl|ndjson|json|xlsx)(\.gz)?$/i;
/** These may hold rows too. A result that left them out would be about a part of the data. */
const OTHER_TABLE =
  /\.(xls[bm]?|ods|numbers|txt|dat|gz|zip|bz2|zst|xz|7z|pq|feather|arrow|orc|avro|sav|dta|sas7bdat)$/i;
const NOTES = /readme|licen[cs]e|notes|requirements/i;

/** Hidden files, Spark's _SUCCESS and Excel's ~$ lock files are not data. */
const isHidden = (entry: string) => entry.split(sep).some((part) => /^([._]|~\$)/.test(part));

/** Whether a file at this path within a folder is read as part of it. */
export const isReadFromFolder = (entry: string) => !isHidden(entry) && DATA_FILE.test(entry);

/** A shell leaves the `~` of `--out=~/rows.csv` as it is. */
export const expandHome = (path: string) => path.replace(/^~(?=$|[/\\])/, homedir);

/** The names with each folder replaced by the data files under it. */
export async function listFiles(names: readonly string[]): Promise<{ names: string[]; warnings: Notice[] }> {
  const files: string[] = [];
  const passed: string[] = [];
  for (const name of names.map(expandHome)) {
    if (!(await stat(name).catch(() => null))?.isDirectory()) {
      files.push(name);
      continue;
    }
    const entries = (await readdir(name, { recursive: true }))
      .filter((entry) => !isHidden(entry))
      .sort(byCodePoint)
      .map((entry) => join(name, entry));
    const before = files.length;
    for (const entry of entries) {
      if (!(await stat(entry).catch(() => null))?.isDirectory())
        (DATA_FILE.test(entry) ? files : passed).push(entry);
    }
    const table = passed.find((entry) => OTHER_TABLE.test(entry) && !NOTES.test(basename(entry)));
    if (files.length === before) {
      throw new InputError(
        `The folder ${quote(name)} holds no .csv, .tsv, .parquet, .json, .jsonl or .xlsx file.`,
      );
    }
    if (table) {
      throw new InputError(
        `${quote(table)} may hold rows, but a folder's file with that ending is not read. Save it as CSV, move it out of the folder, or name the files one by one.`,
      );
    }
  }
  const real = await Promise.all(files.map((name) => realpath(name).catch(() => name)));
  const twice = files.find((_, index) => real.indexOf(real[index] ?? "") < index);
  if (twice)
    throw new InputError(`${quote(twice)} is named twice, so its rows would count twice. Name it once.`);
  const message = `Not read, since their names do not end as data files do: ${listOf(passed.map(quote), "and", 5)}.`;
  return { names: files, warnings: passed.length > 0 ? [{ code: "files-not-read", message }] : [] };
}

/** A plain file that can be read many times. A pipe is saved to a temporary file, and gzip is unpacked into one. */
export async function onDisk(
  name: string,
  { scratch, control: { signal } }: Pick<Opening, "scratch" | "control">,
): Promise<LocalFile & { bytes: number }> {
  try {
    const isInput = name === "-" || name === "/dev/stdin";
    const isFile = !isInput && (await stat(name)).isFile();

    let path = isFile ? await realpath(name) : scratch();
    if (!isFile)
      await pipeline(isInput ? process.stdin : createReadStream(name), createWriteStream(path), { signal });
    const { size: bytes } = await stat(path);
    if ((await headOf(path)).toString("hex", 0, 2) === "1f8b") {
      const packed = path;
      path = scratch();
      const { createGunzip } = await import("node:zlib");
      await pipeline(createReadStream(packed), createGunzip(), createWriteStream(path), { signal });
    }
    return { name: isInput ? "standard input" : name, path, bytes };
  } catch (error) {
    throw refusal("read", name, error);
  }
}

export const READERS = {
  delimited: async () => (await import("../duckdb/delimited.js")).openDelimited,
  parquet: async () => (await import("../duckdb/parquet.js")).openParquet,
  json: async () => (await import("../duckdb/json.js")).openJson,
  workbook: async () => (await import("../duckdb/workbook.js")).openWorkbook,
} satisfies Record<string, () => Promise<(file: LocalFile, opening: Opening) => Promise<FileScan>>>;

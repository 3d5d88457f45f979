// Which format a file has, and which options apply to it.
import { InputError } from "../spec/input-error.js";
import { mention, msg } from "../spec/message.js";
import type { ReadingSettings } from "../spec/options.js";
import { quote } from "../spec/phrases.js";

/** A file's format and layout are judged from this many bytes. */
export const HEAD_BYTES = 2 ** 16;

/** Files that people give by mistake, by their first bytes. */
const NOT_TABLES = {
  "a PDF": /^%PDF-/,
  "an image":
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|\0.{3}ftyp(hei|mif|avi))/s,
};

/** The first bytes decide, since a pipe has no name and a file's name may mislead. */
export function formatOf(name: string, head: Uint8Array): "delimited" | "json" | "parquet" | "workbook" {
  const start = String.fromCharCode(...head.subarray(0, 12));
  const [kind] = Object.entries(NOT_TABLES).find(([, mark]) => mark.test(start)) ?? [];
  if (kind)
    throw new InputError(`${quote(name)}: This is ${kind}, not a table. Export the rows as CSV or .xlsx.`);
  if (start.startsWith("PAR1")) return "parquet";
  if (start.startsWith("PK\x03\x04")) return "workbook";
  if (start.startsWith("\xd0\xcf\x11\xe0")) {
    throw new InputError(
      `${quote(name)} is an old or password-protected Excel file. Save it as a plain .xlsx or as CSV.`,
    );
  }
  return /\.(json|jsonl|ndjson)(\.gz)?$/i.test(name) ||
    /^\s*(\[\s*)?\{\s*"/.test(new TextDecoder().decode(head))
    ? "json"
    : "delimited";
}

/** The formats for which each option means something. */
const ONLY_FOR = {
  sheet: ["workbook"],
  records: ["json"],
  delimiter: ["delimited"],
  encoding: ["delimited", "json"],
  columns: ["delimited", "workbook"],
  query: ["trino"],
};

/** The options that were given, and mean nothing for these formats. */
export function unusedBy(reading: ReadingSettings, formats: ReadonlySet<string>) {
  const keys = Object.keys(ONLY_FOR) as (keyof typeof ONLY_FOR)[];
  return keys.filter((key) => reading[key] !== undefined && !ONLY_FOR[key].some((kind) => formats.has(kind)));
}

export function checkApplies(reading: ReadingSettings, formats: ReadonlySet<string>): void {
  const [key] = unusedBy(reading, formats);
  if (key) {
    throw new InputError(
      msg`${mention(key)} is only for ${ONLY_FOR[key].join(" or ")} input, which this is not. Leave it out.`,
    );
  }
}

/** The settings that also hold for a joined or a validation file. The rest describe the data's own layout. */
export function forOtherFiles(reading: ReadingSettings): ReadingSettings {
  const { missing, alsoMissing, accept, decimal, skipBadRows } = reading;
  return { missing, alsoMissing, accept, decimal, skipBadRows };
}

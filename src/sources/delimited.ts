// CSV and its kin. DuckDB reads a tidy file where it lies; any other goes through a clean copy.
import Papa from "papaparse";
import { InputError } from "../spec/input-error.js";
import { quote } from "../spec/phrases.js";
import { csvPart } from "./clean-copy.js";
import { headOf } from "./head.js";
import { HEADER_WITHIN, headerAmong, likelyHeaders } from "./header.js";
import type { LocalFile, Opening, Part } from "./part.js";

/** DuckDB's buffers grow with the longest line allowed. A file with a longer one takes the clean copy. */
const QUICK_LINE_BYTES = 2 ** 21;

function delimiterOf(text: string, { reading: { delimiter, columns }, wanted }: Opening): string {
  if (delimiter === undefined) {
    const lines = text.split(/[\r\n]+/, HEADER_WITHIN).filter((line) => line.trim() !== "");
    const sample = likelyHeaders(lines, columns ? [] : wanted).join("\n");
    return Papa.parse(sample, { delimitersToGuess: [";", "\t", "|", ","], preview: 1 }).meta.delimiter;
  }
  if (delimiter === "\\t" || delimiter === "tab") return "\t";
  if (delimiter.length === 1 && !/["\r\n]/.test(delimiter)) return delimiter;
  throw new InputError(`--delimiter must be one character, or "tab", not ${quote(delimiter)}.`);
}

export async function openDelimited(file: LocalFile, opening: Opening): Promise<Part> {
  const { reading, wanted } = opening;
  const text = (await headOf(file.path)).toString();
  const delimiter = delimiterOf(text, opening);
  const { data: rows, errors } = Papa.parse<string[]>(text, { delimiter, preview: 20 });
  const [first = [], second] = rows;
  const tidy =
    reading.encoding === undefined &&
    !opening.isUntidy(file.path) &&
    errors.length === 0 &&
    second !== undefined &&
    first.length > 1 &&
    rows.slice(0, -1).every((row) => row.length === first.length) &&
    !first.some((field) => /^\s|[\ufffd"\r\n\0]/.test(field)) &&
    (reading.columns ? reading.columns.length === first.length : headerAmong(rows, wanted) === 0);
  if (tidy) {
    const part = csvPart(file.path, reading.columns ?? first, delimiter, QUICK_LINE_BYTES, !reading.columns);
    return { ...part, mayHoldBlankRows: true };
  }
  const { copyUntidy } = await import("./untidy.js");
  return copyUntidy(file, opening, (decodedText) => delimiterOf(decodedText, opening));
}

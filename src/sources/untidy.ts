// The slow and forgiving reader of delimited text, which also finds the line at fault.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { InputError } from "../spec/input-error.js";
import { quote, thousands } from "../spec/phrases.js";
import { cleanCopy, type Line, MAX_LINE_BYTES } from "./clean-copy.js";
import { decoded } from "./decoding.js";
import { headOf } from "./head.js";
import type { LocalFile, Opening, Part } from "./part.js";

export async function copyUntidy(
  file: LocalFile,
  opening: Opening,
  delimiterOf: (text: string) => string,
): Promise<Part> {
  const { path, warnings } = await decoded(file, opening);
  const delimiter = delimiterOf((await headOf(path)).toString());
  const { size } = await stat(path);
  let line = 0;
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    // A quote inside a field, as in 5'10", is text.
    relax_quotes: true,
    ltrim: true,
    max_record_size: MAX_LINE_BYTES,
    on_record(fields: string[], { bytes }: { bytes: number }): Line {
      const breaks = fields.join("").match(/\r\n|\r|\n/g)?.length ?? 0;
      // Where a stray quote ran on into later lines, the parser gives up on it and leaves it in the field.
      const runaway = fields.find(
        (field) => /^".*[\r\n].*[^"]$/s.test(field) && field.split('"').length === 3,
      );
      if (runaway?.includes(delimiter) && !/"\s/.test(runaway)) throw unclosed(file, line + 1);
      line += 1 + breaks;
      if (line % 2 ** 14 === 0) opening.control.onProgress?.(bytes / size);
      return { fields, number: line };
    },
  } as object);
  try {
    const part = await cleanCopy(
      file.name,
      pipeline(createReadStream(path), parser, () => {}),
      opening,
    );
    return { ...part, delimiter, warnings: [...warnings, ...(part.warnings ?? [])] };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code !== "CSV_MAX_RECORD_SIZE") throw unclosed(file, line + 1);
    throw new InputError(
      `Line ${thousands(line + 1)} of ${quote(file.name)} is over ${MAX_LINE_BYTES / 2 ** 20} MB long. Is a quote left open there, or is it no CSV file?`,
    );
  }
}

function unclosed({ name }: LocalFile, line: number): InputError {
  return new InputError(
    `Line ${thousands(line)} of ${quote(name)} opens a quote that is not properly closed, so it is unclear where the row ends. Close or remove the quote.`,
  );
}

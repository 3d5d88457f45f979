// A stray quote that starts a field, and a later one that ends a field, turn the rows between them into one value.
// That is valid CSV, so no parser objects. Unlike real text of several lines, such a value has lines that look like rows.
import { InputError } from "../../spec/input-error.js";
import { quote, thousands } from "../../spec/phrases.js";

export const LINE_END = /\r\n|\r|\n/;

/** What a file's ordinary rows look like. */
export interface RowSample {
  readonly delimiter: string;
  readonly width: number;
  /** The field with every digit made 0, so that numbers, dates and ids of one length are alike. */
  readonly shapeOf: (field: string) => string;
  /** The shapes that each column has in the first rows. */
  readonly shapes: readonly ReadonlySet<string>[];
}

export function sampleOfRows(
  rows: readonly string[][],
  names: number,
  delimiter: string,
  isPadded: boolean,
): RowSample {
  const shapeOf = (field: string) => (isPadded ? field.trim() : field).replace(/\d/g, "0");
  const shapes = Array.from({ length: names }, (_, at) => new Set(rows.map((row) => shapeOf(row[at] ?? ""))));
  return { delimiter, width: Math.min(names, rows[0]?.length ?? names), shapeOf, shapes };
}

/** Whether most lines of some value are as wide as the row, with fields like those of their columns in other rows. */
export function holdsRows(
  fields: readonly string[],
  { delimiter, width, shapeOf, shapes }: RowSample,
): boolean {
  if (fields.length < width) return false;
  const isFamiliar = (field: string, column: number) =>
    field.trim() !== "" &&
    (shapes[column]?.has(shapeOf(field)) || shapeOf(field) === shapeOf(fields[column] ?? ""));
  return fields.some((value, at) => {
    const lines = value.split(LINE_END).map((line) => line.split(delimiter));
    if (lines.length === 1) return false;
    lines[0]?.unshift(...fields.slice(0, at));
    lines.at(-1)?.push(...fields.slice(at + 1));
    const filled = lines.filter((line) => line.length > 1 || line[0] !== "");
    const rows = filled.filter(
      (line) =>
        line.length === fields.length &&
        line.filter((field, column) => column !== at && isFamiliar(field, column)).length >=
          (fields.length > 3 ? 2 : 1),
    );
    return rows.length > 1 && 2 * rows.length > filled.length;
  });
}

export function swallowedRows(name: string, line: number, row: string): InputError {
  const lines = row.split(LINE_END);
  return new InputError(
    `Line ${thousands(line)} of ${quote(name)} opens a quote that closes only on line ${thousands(line + lines.length - 1)}, ` +
      `and the lines that it takes in look like rows, which would be lost: ${quote(lines[1] ?? "")}. ` +
      "Remove the stray quotes. If those lines really are one value, save the data as Parquet, JSON or .xlsx.",
  );
}

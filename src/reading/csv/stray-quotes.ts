// A stray quote that starts a field, and a later one that ends a field, turn the rows between them into one value.
// That is valid CSV, so no parser objects. Unlike real text of several lines, such a value has lines that look like rows.
import { InputError } from "../../spec/input-error.js";
import { quote, thousands } from "../../spec/phrases.js";
import type { RowSample } from "./row-sample.js";

export const LINE_END = /\r\n|\r|\n/;

/**
 * Whether most lines of some value are as wide as the row, with fields like those of their columns in other rows. Only
 * text inside the value is evidence, since the fields around it are a row's in any case.
 */
export function hasSwallowedRows(
  fields: readonly string[],
  { delimiter, width, shapeOf, shapes }: RowSample & { readonly delimiter: string },
): boolean {
  if (fields.length < width) return false;
  const isFamiliar = (field: string, column: number) =>
    field.trim() !== "" &&
    (shapes[column]?.has(shapeOf(field)) || shapeOf(field) === shapeOf(fields[column] ?? ""));
  return fields.some((value, at) => {
    const [first = [], ...inner] = value.split(LINE_END).map((line) => line.split(delimiter));
    const last = inner.pop();
    if (!last) return false;
    // If rows were swallowed, the value's last line starts a row and its first line ends one, so together they look like a row.
    const ends = last.length === at + 1 ? [...last, ...first.slice(1)] : [];
    const lines = [ends, ...inner.filter((line) => line.length > 1 || line[0] !== "")];
    const enough = fields.length > 3 || inner.length === 0 ? 2 : 1;
    const rows = lines.filter(
      (line) =>
        line.length === fields.length &&
        line.filter((field, column) => column !== at && isFamiliar(field, column)).length >= enough,
    );
    return 2 * rows.length > lines.length;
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

// The header is the first row that holds the columns which the user named. Any rows above it are a title.
import { median } from "d3-array";
import { type Condition, columnOf, conditionText } from "../spec/condition.js";
import { fold } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import { counted, quote } from "../spec/phrases.js";
import { isLikeRows, sampleOfRows } from "./csv/row-sample.js";

/** A header further down than this is not found. */
export const HEADER_WITHIN = 200;

export const isBlankRow = (fields: readonly string[]) => fields.every((field) => field.trim() === "");

/** How many of the `wanted` columns are among these fields. */
export function namedIn(fields: readonly string[], wanted: readonly Condition[]): number {
  const distinct = [...new Set(fields.map(fold))];
  return wanted.filter((condition) => columnOf(condition, distinct) !== undefined).length;
}

type Rows = readonly (readonly string[])[];

/** The header's index. Where no row has any of the columns, it is found by its shape. */
export function headerAmong(rows: Rows, wanted: readonly Condition[]): number {
  const scores = rows.map((fields) => {
    const filled = fields.filter((field) => field.trim() !== "").length;
    return filled === 0 ? 0 : 1 + 2 * namedIn(fields, wanted) + Number(filled > 1);
  });
  const first = scores.indexOf(Math.max(...scores));
  return first < 0 || namedIn(rows[first] ?? [], wanted) > 0 ? first : first + titleLines(rows.slice(first));
}

/** A title may have several fields, as "Prepared by" and a name do. But a header reaches as far as the rows, and names most columns. */
function titleLines(rows: Rows): number {
  const reach = (fields: readonly string[]) => fields.findLastIndex((field) => field.trim() !== "") + 1;
  const width = Math.floor(median(rows.map(reach).filter(Boolean)) ?? 0);
  const place = rows.findIndex(
    (fields) => reach(fields) >= width && 2 * new Set(fields.filter((field) => field.trim())).size > width,
  );
  if (place <= 0) return 0;
  // Under a header whose last names are blank, the first line to reach that far is a row.
  const sample = sampleOfRows(rows.slice(place + 1), width, true);
  return rows.slice(1, place + 1).some((fields) => isLikeRows(fields, sample)) ? 0 : place;
}

export function titleNotices(name: string, rows: number): Notice[] {
  const message = `In ${quote(name)}, ${counted(rows, "row")} above the header ${rows === 1 ? "is" : "are"} read as a title, not as data.`;
  return rows > 0 ? [{ code: "title-rows", message }] : [];
}

/** The lines that hold the most of the named columns, for use while the delimiter is not yet known. */
export function likelyHeaders(lines: readonly string[], wanted: readonly Condition[]): string[] {
  const separated = (text: string) => `,${text.split(/[,;|\t"!<>=]/).map(fold)},`;
  const stem = (text: string) => text.split(/["!<>=]/)[0] ?? "";
  const names = wanted.map((condition) => separated(stem(conditionText(condition))));
  const scores = lines.map(separated).map((line) => names.filter((name) => line.includes(name)).length);
  const most = Math.max(...scores);
  return lines.filter((_, index) => scores[index] === most).slice(0, most > 0 ? 2 : 10);
}

// A workbook's cell as text: its unrounded value. The cell's format matters only for dates, times and zero-padded codes.
import type { CellValue } from "hucre/xlsx";
import { type DecimalMark, numberText } from "./numbers.js";

const DAY_MS = 86_400_000;
const START_1904 = Date.UTC(1904, 0, 1);
/** Day 1 is 1 January 1900, but Excel counts a 29 February in that year as day 60. */
const start1900 = (elapsed: number) => Date.UTC(1899, 11, elapsed < 60 * DAY_MS ? 31 : 30);

/** Formats for codes, such as 00000 and 000-00-0000. */
const DIGIT_MASK = /^0[0-]*0$/;

/** A `Date` must have been read with the 1904 calendar. `from1904` says which calendar the workbook really uses. */
export function cellText(
  value: CellValue | undefined,
  format: string,
  from1904: boolean,
  decimal: DecimalMark | undefined,
): string {
  if (value instanceof Date) return timeText(value.getTime() - START_1904, format, from1904);
  if (typeof value !== "number") return String(value ?? "");
  const mask = format.replace(/[\\"]|;@$/g, "");
  return DIGIT_MASK.test(mask) && /^\d+$/.test(`${value}`)
    ? masked(`${value}`, mask)
    : numberText(value, decimal);
}

function masked(number: string, mask: string): string {
  const digits = [...number];
  const filled = [...mask].reverse().map((sign) => (sign === "0" ? (digits.pop() ?? "0") : sign));
  return [...digits, ...filled.reverse()].join("");
}

function timeText(exact: number, format: string, from1904: boolean): string {
  // Excel shows #### for a number that is past every date.
  if (Number.isNaN(exact)) return "#NUM!";
  const codes = format.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]/gi, "");
  // A time is stored as a fraction of a day, so 10:00 is often a fraction of a second early.
  const elapsed = /s\]?\.0/i.test(codes) ? exact : Math.round(exact / 1000) * 1000;
  const isDuration = codes.includes("[");
  if (isDuration || (Math.abs(elapsed) < DAY_MS && !/[dy]/i.test(codes))) {
    const hours = `${Math.floor(Math.abs(elapsed) / 3_600_000)}`.padStart(2, "0");
    const rest = new Date(Math.abs(elapsed)).toISOString().replace(/^.*T\d\d|(\.000)?Z$/g, "");
    return (elapsed < 0 ? "-" : "") + hours + (/s/i.test(codes) ? rest : rest.replace(/:00$/, ""));
  }
  return new Date((from1904 ? START_1904 : start1900(elapsed)) + elapsed)
    .toISOString()
    .replace(/(T00:00:00\.000|\.000)?Z$/, "")
    .replace("T", " ");
}

import type { CheckSheet } from "../../audit/plan/sheet.js";
import { csvText } from "./csv.js";

/** A plan's sheet as CSV. */
export function checkSheetText({ header, rows }: CheckSheet): string {
  const text = csvText(header, rows);
  // Without a byte-order mark, Excel misreads anything but ASCII.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}

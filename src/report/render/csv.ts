import Papa from "papaparse";
import { printable } from "../../spec/printable.js";

export type CsvValue = string | number | boolean | null;

/** Tabs and line breaks are ordinary in a field, and cannot drive a terminal. */
const harmless = (value: CsvValue) =>
  typeof value === "string" ? value.replace(/[^\t\r\n]+|\r(?!\n)/g, printable) : value;

/** CSV in which no text can run as a spreadsheet formula: such text gets a leading apostrophe. */
export function csvText(header: readonly string[], rows: readonly (readonly CsvValue[])[]): string {
  const lines = [header, ...rows].map((row) => row.map(harmless));
  return `${Papa.unparse(lines, { escapeFormulae: /^(?!-[\d.]+$)\s*[=+\-@]|^[\t\r]/, newline: "\n" })}\n`;
}

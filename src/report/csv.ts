import Papa from "papaparse";

export type CsvValue = string | number | boolean | null;

/** CSV in which no text can run as a spreadsheet formula: such text gets a leading apostrophe. */
export function csvText(header: readonly string[], rows: readonly (readonly CsvValue[])[]): string {
  const lines = [header, ...rows].map((row) => [...row]);
  return `${Papa.unparse(lines, { escapeFormulae: /^(?!-[\d.]+$)\s*[=+\-@]|^[\t\r]/, newline: "\n" })}\n`;
}

// The study's figures, as results.csv holds them: a row for each world. docs/study.md explains the columns.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import Papa from "papaparse";
import { overPowered } from "./summary.mjs";

export const titleOf = ({ kind, name }) => `${kind}: ${name}`;

const rounded = (value) => value?.toFixed(3) ?? "";
const scoreOf = (method, score) => ({
  [`${method}_coverage`]: rounded(score?.coverage),
  [`${method}_width`]: rounded(score?.width),
});

export function rowOf(result, repeats) {
  const { kind, name, tag = "", shortcuts = {}, figures = {} } = result;
  return {
    kind,
    name,
    tag,
    repeats,
    coverage: rounded(result.ours?.coverage),
    width: rounded(result.ours?.width),
    false_passes: rounded(result.falsePasses),
    undefined: result.undefined >= 0.0005 ? rounded(result.undefined) : "",
    forecast: rounded(result.forecast),
    ...scoreOf("naive", result.naive),
    ...scoreOf("checked_alone", result.checkedOnly),
    ...scoreOf("ppi", result.powered),
    width_over_ppi: result.powered?.width > 0 ? overPowered(result).toFixed(2) : "",
    ...scoreOf("guess", shortcuts.naive),
    ...scoreOf("weighted", shortcuts.weighted),
    ...scoreOf("regression", shortcuts.regression),
    findings: Object.entries(figures)
      .map(([figure, value]) => `${figure} = ${value}`)
      .join(" | "),
  };
}

export const readRows = (path) =>
  existsSync(path) ? Papa.parse(readFileSync(path, "utf8"), { header: true, skipEmptyLines: true }).data : [];

/** Replaces the rows whose title holds `only`. Each world keeps its place, and a new one comes last. */
export function saveRows(path, rows, only) {
  const byTitle = new Map(
    readRows(path).map((row) => [titleOf(row), titleOf(row).includes(only) ? null : row]),
  );
  for (const row of rows) byTitle.set(titleOf(row), row);
  writeFileSync(path, `${Papa.unparse([...byTitle.values()].filter(Boolean), { newline: "\n" })}\n`);
}

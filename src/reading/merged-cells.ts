// A merged cell's value is stored once, and stands for every cell that it covers.
import type { MergeRange } from "hucre/xlsx";
import { isBlankRow } from "./header.js";

/**
 * Turns a header of several merged rows into one row, in which each column has its lowest name. It changes
 * `rows`, and returns the header's new index.
 */
export function flattenHeader(rows: string[][], merges: readonly MergeRange[], header: number): number {
  const tall = merges.filter(
    ({ startRow, endRow, startCol }) => startRow <= header && header <= endRow && rows[startRow]?.[startCol],
  );
  const last = Math.min(rows.length - 1, Math.max(header, ...tall.map(({ endRow }) => endRow)));
  const names = [...(rows[header] ?? [])];
  for (const { startRow, startCol } of tall) names[startCol] = rows[startRow]?.[startCol] ?? "";
  for (const row of rows.slice(header + 1, last + 1)) {
    for (const [column, name] of row.entries()) names[column] = name || (names[column] ?? "");
  }
  rows.fill([], Math.min(header, ...tall.map(({ startRow }) => startRow)), last);
  rows[last] = names;
  return last;
}

/** Copies each merged value under the header into the cells that it covers. It changes `rows`, and returns the ranges that it spread. */
export function spreadMerged(rows: string[][], merges: readonly MergeRange[], header: number): MergeRange[] {
  const filled = rows.map((row) => row.filter((text) => text.trim() !== "").length);
  const spread = merges.filter(({ startRow, startCol, endCol }) => {
    // A merged cell that spans columns and is alone in its row is a heading or a footnote.
    const isNote = endCol > startCol && filled[startRow] === 1;
    return startRow > header && rows[startRow]?.[startCol] && !isNote;
  });
  for (const { startRow, endRow, startCol, endCol } of spread) {
    const text = rows[startRow]?.[startCol] ?? "";
    for (const row of rows.slice(startRow, endRow + 1)) row.fill(text, startCol, endCol + 1);
  }
  // A record whose every cell is merged over two rows is still one record.
  let record: readonly string[] = [];
  for (const [index, row] of rows.entries()) {
    if (filled[index]) record = row;
    else if (!isBlankRow(row) && row.every((text, column) => text === record[column])) rows[index] = [];
  }
  return spread;
}

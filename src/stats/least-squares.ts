/** A pivot this small, next to the matrix's trace, is rounding: its column is a combination of the earlier ones. */
const DEPENDENT = 1e-9;

/**
 * Solves the normal equations `sums · v = contrast` by Gauss–Jordan elimination, where `sums` is X′X. Columns that
 * depend on earlier ones get 0. Null where the data do not determine the contrast.
 */
export function solveNormalEquations(
  sums: readonly (readonly number[])[],
  contrast: readonly number[],
): number[] | null {
  const noise = DEPENDENT * sums.reduce((trace, row, index) => trace + (row[index] ?? 0), 0);
  let rows = sums.map((row, index) => [...row, contrast[index] ?? 0]);
  const solved = sums.map((_, column) => {
    const pivotRow = rows[column] ?? [];
    const pivot = pivotRow[column] ?? 0;
    if (pivot <= noise) return false;
    rows = rows.map((row, index) =>
      index === column
        ? row.map((value) => value / pivot)
        : row.map((value, place) => value - ((row[column] ?? 0) * (pivotRow[place] ?? 0)) / pivot),
    );
    return true;
  });
  const solution = rows.map((row) => row.at(-1) ?? 0);
  if (solution.some((value, index) => !solved[index] && Math.abs(value) > 1e-4)) return null;
  return solution.map((value, index) => (solved[index] ? value : 0));
}

// A textbook simplex method, so that bounds are tested against a solver that the product does not use.

const EPSILON = 1e-9;

/** Pivots until no cost is negative. Bland's rule, the lowest index first, keeps it from cycling. */
function minimise(rows, basis, costs, columns) {
  const reduced = (column) =>
    costs[column] - rows.reduce((sum, row, index) => sum + costs[basis[index]] * row[column], 0);
  for (;;) {
    const entering = costs.findIndex((_, column) => column < columns && reduced(column) < -EPSILON);
    if (entering < 0) return rows.reduce((sum, row, index) => sum + costs[basis[index]] * row.at(-1), 0);
    const room = rows.map((row) => (row[entering] > EPSILON ? row.at(-1) / row[entering] : Infinity));
    const least = Math.min(...room);
    if (least === Infinity) throw new Error("The program is unbounded");
    const leaving = Math.min(...basis.filter((_, index) => room[index] <= least + EPSILON));
    pivot(rows, basis, basis.indexOf(leaving), entering);
  }
}

function pivot(rows, basis, at, column) {
  const unit = rows[at].map((value) => value / rows[at][column]);
  for (const [index, row] of rows.entries())
    rows[index] = index === at ? unit : row.map((value, place) => value - row[column] * unit[place]);
  basis[at] = column;
}

/** The range of objective · x over x ≥ 0, where each equation is [coefficients, value] and no value is negative. */
export function simplexRange(objective, equations) {
  const size = objective.length;
  const rows = equations.map(([terms, value], index) => [
    ...terms,
    ...equations.map((_, other) => Number(other === index)),
    value,
  ]);
  const basis = equations.map((_, index) => size + index);
  const withArtificial = (costs, cost) => [...costs, ...equations.map(() => cost)];
  if (minimise(rows, basis, withArtificial(Array(size).fill(0), 1), size) > 1e-7)
    throw new Error("The program is infeasible");
  for (const index of basis.keys()) {
    const column = rows[index].findIndex((value, place) => place < size && Math.abs(value) > EPSILON);
    if (basis[index] >= size && column >= 0) pivot(rows, basis, index, column);
  }
  const least = (sign) =>
    minimise(
      rows,
      basis,
      withArtificial(
        objective.map((cost) => sign * cost),
        0,
      ),
      size,
    );
  return { low: least(1), high: -least(-1) };
}

// Linear and logistic regression with a ridge, on rows in which most terms are 0.

/** Row i's terms are `values` from `starts[i]` up to `ends[i]`, in ascending `columns`. Column 0 is the intercept. */
export interface SparseRows {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float64Array;
  readonly width: number;
}

/** `fill` puts each of a row's terms, of which there are at most `most`. */
export function sparseRows<Row>(
  rows: readonly Row[],
  { width, most }: { readonly width: number; readonly most: number },
  fill: (row: Row, put: (column: number, value: number) => void) => void,
): SparseRows {
  const bounds = new Int32Array(rows.length + 1);
  const [columns, values] = [new Int32Array(rows.length * most), new Float64Array(rows.length * most)];
  let size = 0;
  const put = (column: number, value: number) => {
    columns[size] = column;
    values[size++] = value;
  };
  rows.forEach((row, index) => {
    fill(row, put);
    bounds[index + 1] = size;
  });
  return { starts: bounds.subarray(0, -1), ends: bounds.subarray(1), columns, values, width };
}

/** Each row's terms, times their coefficients. */
export function linearValues(
  { starts, ends, columns, values }: SparseRows,
  coefficients: Float64Array,
): Float64Array {
  const totals = new Float64Array(starts.length);
  for (let row = 0; row < starts.length; row++) {
    let total = 0;
    for (let at = starts[row] as number, end = ends[row] as number; at < end; at++)
      total += (values[at] as number) * (coefficients[columns[at] as number] as number);
    totals[row] = total;
  }
  return totals;
}

/** Each term's total over the rows, each row times its factor. */
export function termTotals(
  { starts, ends, columns, values, width }: SparseRows,
  factors: Float64Array,
): Float64Array {
  const totals = new Float64Array(width);
  for (let row = 0; row < starts.length; row++) {
    const factor = factors[row] as number;
    for (let at = starts[row] as number, end = ends[row] as number; at < end; at++)
      add(totals, columns[at] as number, factor * (values[at] as number));
  }
  return totals;
}

function add(sums: Float64Array, index: number, amount: number): void {
  sums[index] = (sums[index] as number) + amount;
}

/** The lower triangle of X′WX. */
function crossProducts(
  { starts, ends, columns, values, width }: SparseRows,
  weights: Float64Array,
): Float64Array {
  const sums = new Float64Array(width * width);
  for (let row = 0; row < starts.length; row++) {
    const start = starts[row] as number;
    for (let one = start, end = ends[row] as number; one < end; one++) {
      const factor = (weights[row] as number) * (values[one] as number);
      const line = (columns[one] as number) * width;
      for (let other = start; other <= one; other++)
        add(sums, line + (columns[other] as number), factor * (values[other] as number));
    }
  }
  return sums;
}

/** Keeps the intercept finite where every outcome is the same, and a pivot above 0 where terms repeat each other. */
const LEAST_RIDGE = 1e-8;

/** Solves (`sums` + ridge) · x = b, by Cholesky's factors, which overwrite `sums`. */
function solverOf(sums: Float64Array, ridges: Float64Array): (right: Float64Array) => Float64Array {
  const width = ridges.length;
  const at = (row: number, column: number) => sums[row * width + column] as number;
  for (let row = 0; row < width; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = at(row, column);
      for (let inner = 0; inner < column; inner++) rest -= at(row, inner) * at(column, inner);
      sums[row * width + column] =
        column < row ? rest / at(column, column) : Math.sqrt(Math.max(0, rest) + (ridges[row] as number));
    }
  }
  return (right) => {
    const solution = right.slice();
    for (let row = 0; row < width; row++) {
      for (let inner = 0; inner < row; inner++)
        add(solution, row, -at(row, inner) * (solution[inner] as number));
      solution[row] = (solution[row] as number) / at(row, row);
    }
    for (let row = width - 1; row >= 0; row--) {
      solution[row] = (solution[row] as number) / at(row, row);
      for (let inner = 0; inner < row; inner++)
        add(solution, inner, -at(row, inner) * (solution[row] as number));
    }
    return solution;
  };
}

export interface RegressionData {
  readonly rows: SparseRows;
  readonly outcomes: Float64Array;
  readonly weights: Float64Array;
  /** The penalty on each coefficient but the intercept. */
  readonly ridge: number;
}

const ridgesOf = ({ rows, ridge }: RegressionData) =>
  new Float64Array(rows.width).fill(ridge + LEAST_RIDGE).fill(LEAST_RIDGE, 0, 1);

export const sumOfProducts = (one: Float64Array, other: Float64Array) =>
  one.reduce((total, value, index) => total + value * (other[index] as number), 0);

export function fitLinear(regression: RegressionData): Float64Array {
  const { rows, outcomes, weights } = regression;
  const weighted = outcomes.map((outcome, row) => outcome * (weights[row] as number));
  return solverOf(crossProducts(rows, weights), ridgesOf(regression))(termTotals(rows, weighted));
}

/** Multiplies by the inverse of a logistic regression's information, where the rows have these chances. */
export function inverseInformation(regression: RegressionData, chances: Float64Array) {
  const spread = chances.map((chance, row) => chance * (1 - chance) * (regression.weights[row] as number));
  return solverOf(crossProducts(regression.rows, spread), ridgesOf(regression));
}

const MOST_STEPS = 60;
const MOST_HALVINGS = 30;

/**
 * Newton's method, until a step would gain under `tolerance` in log likelihood. Outcomes are shares. The information
 * takes most of the work, so it is kept for as long as the steps shrink quickly.
 */
export function fitLogistic(regression: RegressionData, tolerance: number) {
  const { rows, outcomes, weights } = regression;
  const ridges = ridgesOf(regression);
  const stateAt = (coefficients: Float64Array) => {
    const chances = linearValues(rows, coefficients);
    const misses = new Float64Array(chances.length);
    const pulls = coefficients.map((value, term) => value * (ridges[term] as number));
    let loss = sumOfProducts(pulls, coefficients) / 2;
    for (let row = 0; row < chances.length; row++) {
      const [logOdds, outcome, weight] = [
        chances[row] as number,
        outcomes[row] as number,
        weights[row] as number,
      ];
      const odds = Math.exp(-Math.abs(logOdds));
      loss += weight * (Math.max(0, logOdds) + Math.log(1 + odds) - outcome * logOdds);
      chances[row] = (logOdds > 0 ? 1 : odds) / (1 + odds);
      misses[row] = weight * (outcome - (chances[row] as number));
    }
    const slope = termTotals(rows, misses).map((value, term) => value - (pulls[term] as number));
    return { coefficients, chances, loss, slope };
  };
  const yes = sumOfProducts(outcomes, weights);
  const no = weights.reduce((total, weight) => total + weight, -yes);
  let state = stateAt(new Float64Array(rows.width).fill(Math.log((yes + 0.5) / (no + 0.5)), 0, 1));
  let solve = inverseInformation(regression, state.chances);
  let before = Infinity;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { coefficients, chances, loss, slope } = state;
    if (sumOfProducts(solve(slope), slope) > before / 4) solve = inverseInformation(regression, chances);
    const step = solve(slope);
    before = sumOfProducts(step, slope);
    if (before < 2 * tolerance) break;
    for (let halvings = 0; halvings < MOST_HALVINGS && !(state.loss < loss); halvings++)
      state = stateAt(coefficients.map((value, term) => value + (step[term] as number) / 2 ** halvings));
  }
  return { coefficients: state.coefficients, chances: state.chances };
}

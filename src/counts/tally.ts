/** Sums over a numeric column x, with each row's weight w. */
export interface Moments {
  /** Σwx */
  readonly sum: number;
  /** Σwx² */
  readonly squares: number;
  /** Σw²x. This and `weightedSquares` give the variance of a weighted mean. */
  readonly weightedSum: number;
  /** Σw²x² */
  readonly weightedSquares: number;
}

/** The rows that have one score, or whose scores lie in one narrow bin that starts there. */
export interface ScoreBin {
  readonly score: number;
  readonly weight: number;
  readonly weightSquared: number;
}

export interface BinnedScores {
  /** Each bin is one score. */
  readonly exact: boolean;
  readonly bins: readonly ScoreBin[];
}

/** There may be thousands of bins, so adding or weighting them is put off until `binsIn` reads them. */
type Scores = BinnedScores | { readonly factor: number; readonly parts: readonly (Scores | undefined)[] };

/** What is measured of a set of rows. A row that stands for n rows adds everything n times. */
export interface Tally {
  readonly rows: number;
  /** Σw. Without weights w is 1. */
  readonly weight: number;
  /** Σw² */
  readonly weightSquared: number;
  /** The greatest w of any one row. */
  readonly heaviest: number;
  /** One entry for each column that was summed. */
  readonly moments: readonly Moments[];
  /** Where rows have group probabilities. Read it with `productSum`. */
  readonly products?: Products;
  /** Where a score is judged against labels. Read it with `binsIn`. */
  readonly scores?: Scores;
}

/** Σw·z·z′ and Σw²·z·z′ for z = (1, p₁, p₂, …), each as a lower triangle, row by row. */
export interface Products {
  readonly weighted: readonly number[];
  readonly squared: readonly number[];
}

/**
 * Σw·zᵢ·zⱼ, or with "squared" Σw²·zᵢ·zⱼ, over the rows that have probabilities. z₀ is 1, and z₁ is the first group's
 * probability. So (0, 0) is those rows' weight, and (0, 1) the first group's expected part of it.
 */
export function productSum(
  { products }: Tally,
  one: number,
  other: number,
  by: keyof Products = "weighted",
): number {
  const [row, column] = one > other ? [one, other] : [other, one];
  return products?.[by][(row * (row + 1)) / 2 + column] ?? 0;
}

/** Without weights the two lists are one, which is added up once. */
function totalProducts(all: readonly Products[]): Products {
  const added = (by: keyof Products) => {
    const sums = (all[0]?.[by] ?? []).map(() => 0);
    for (const { [by]: values } of all)
      for (let index = 0; index < sums.length; index++)
        sums[index] = (sums[index] ?? 0) + (values[index] ?? 0);
    return sums;
  };
  const weighted = added("weighted");
  return {
    weighted,
    squared: all.every((each) => each.squared === each.weighted) ? weighted : added("squared"),
  };
}

function addProducts(first?: Products, second?: Products): Products | undefined {
  return first && second ? totalProducts([first, second]) : (first ?? second);
}

export const NO_MOMENTS: Moments = { sum: 0, squares: 0, weightedSum: 0, weightedSquares: 0 };
export const NO_ROWS: Tally = { rows: 0, weight: 0, weightSquared: 0, heaviest: 0, moments: [] };

export function unweighted(rows: number): Tally {
  return { rows, weight: rows, weightSquared: rows, heaviest: Math.sign(rows), moments: [] };
}

export function addTallies(first: Tally, second: Tally): Tally {
  const tally = {
    rows: first.rows + second.rows,
    weight: first.weight + second.weight,
    weightSquared: first.weightSquared + second.weightSquared,
    heaviest: Math.max(first.heaviest, second.heaviest),
    moments: addAllMoments(first.moments, second.moments),
  };
  const products = addProducts(first.products, second.products);
  const scores = (first.scores ?? second.scores) && { factor: 1, parts: [first.scores, second.scores] };
  return products || scores ? { ...tally, ...(products && { products }), ...(scores && { scores }) } : tally;
}

function addAllMoments(first: readonly Moments[], second: readonly Moments[]): readonly Moments[] {
  if (first.length === 0) return second;
  return first.map((moments, index) => addMoments(moments, second[index] ?? NO_MOMENTS));
}

function addMoments(first: Moments, second: Moments): Moments {
  return {
    sum: first.sum + second.sum,
    squares: first.squares + second.squares,
    weightedSum: first.weightedSum + second.weightedSum,
    weightedSquares: first.weightedSquares + second.weightedSquares,
  };
}

/** As `addTallies` over them all, less their scores, and with no tally between: a table of probabilities has many thousands of cells. */
export function totalOf(cells: Iterable<{ readonly tally: Tally }>): Tally {
  let { rows, weight, weightSquared, heaviest, moments } = NO_ROWS;
  const products: Products[] = [];
  for (const { tally } of cells) {
    rows += tally.rows;
    weight += tally.weight;
    weightSquared += tally.weightSquared;
    heaviest = Math.max(heaviest, tally.heaviest);
    moments = addAllMoments(moments, tally.moments);
    if (tally.products) products.push(tally.products);
  }
  if (products.length === 0) return { rows, weight, weightSquared, heaviest, moments };
  return { rows, weight, weightSquared, heaviest, moments, products: totalProducts(products) };
}

/** The rows' scores, in which one score may come several times. Null unless every row is accounted for. */
export function binsIn({ scores, weight }: Tally): BinnedScores | null {
  const bins: ScoreBin[] = [];
  let [exact, found] = [true, 0];
  const waiting = [{ part: scores, times: 1 }];
  for (const { part, times } of waiting) {
    if (!part) continue;
    if ("parts" in part) {
      for (const inner of part.parts) waiting.push({ part: inner, times: times * part.factor });
      continue;
    }
    exact &&= part.exact;
    for (const bin of part.bins) {
      bins.push({
        score: bin.score,
        weight: bin.weight * times,
        weightSquared: bin.weightSquared * times ** 2,
      });
      found += bin.weight * times;
    }
  }
  return bins.length > 0 && Math.abs(found - weight) <= 1e-6 * weight ? { exact, bins } : null;
}

/** The same rows, each with its weight multiplied by `factor`. */
export function reweigh(tally: Tally, factor: number): Tally {
  return {
    rows: tally.rows,
    weight: tally.weight * factor,
    weightSquared: tally.weightSquared * factor ** 2,
    heaviest: tally.heaviest * factor,
    moments: tally.moments.map((moments) => ({
      sum: moments.sum * factor,
      squares: moments.squares * factor,
      weightedSum: moments.weightedSum * factor ** 2,
      weightedSquares: moments.weightedSquares * factor ** 2,
    })),
    ...(tally.scores && { scores: { factor, parts: [tally.scores] } }),
    ...(tally.products && {
      products: {
        weighted: tally.products.weighted.map((value) => value * factor),
        squared: tally.products.squared.map((value) => value * factor ** 2),
      },
    }),
  };
}

/** The sums of a number that all the rows share. */
export const momentsAt = (value: number, { weight, weightSquared }: Tally): Moments => ({
  sum: weight * value,
  squares: weight * value ** 2,
  weightedSum: weightSquared * value,
  weightedSquares: weightSquared * value ** 2,
});

/** The same rows, this many times over. */
export function repeated({ rows, weight, weightSquared, heaviest, moments }: Tally, times: number): Tally {
  return {
    rows: rows * times,
    weight: weight * times,
    weightSquared: weightSquared * times,
    heaviest,
    moments: moments.map(({ sum, squares, weightedSum, weightedSquares }) => ({
      sum: sum * times,
      squares: squares * times,
      weightedSum: weightedSum * times,
      weightedSquares: weightedSquares * times,
    })),
  };
}

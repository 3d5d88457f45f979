// What a plan expects the checkers to find in a sampling stratum. It steers the plan, and never enters an audit.

import { sum } from "../../collections/sum.js";
import { isChecked } from "../../counts/cells.js";
import { inRole } from "../../counts/layout/roles.js";
import type { Cell, Counts, ProxyDescription, ProxyValue, Summed, Table } from "../../counts/table.js";
import { productSum } from "../../counts/tally.js";
import { rowsOf } from "../corrected/post-stratify.js";

/** One possible answer, with a true value for each of the table's proxies. */
export interface PossibleAnswer {
  readonly truths: readonly ProxyValue[];
  /** The independent checks that have already found it. */
  readonly found: number;
  /** Its parameter in a Dirichlet distribution over the answers' shares. */
  readonly belief: number;
}

/** With nothing checked or stated, a guess is taken to be right this often. */
export const GUESSED_AGREEMENT = 0.9;
/** The same for each band of a score. Its middle bands are the unsure ones. */
const AGREEMENT_BY_SCORE_BAND = [0.97, 0.7, 0.7, 0.97];
/** Before any row is checked, the expected answers carry the weight of this many rows. */
const GUESS_WORTH_ROWS = 10;
/**
 * Once rows are checked, the prior adds this many rows. Jeffreys' prior adds 1, which makes forecasts too wide,
 * because a stratum that shows no error usually has almost none.
 */
export const PRIOR_ROWS = 0.4;

/** Stands for every true group that the table does not name. */
const ANOTHER_GROUP = "";

/** A true rating is imagined on this many steps, and to miss the judge's by about this share of the scale. */
const RATING = { steps: 8, miss: 0.15 };

function ratingsOf({ numeric, groups }: Table): ProxyValue[] {
  const { least = 0, greatest = 0 } = numeric?.prediction?.extremes ?? {};
  const steps = Array.from(
    { length: RATING.steps + 1 },
    (_, step) => least + (step / RATING.steps) * (greatest - least),
  );
  const found = groups.flatMap(({ checked }) =>
    checked.flatMap(({ proxies }) => inRole(proxies, "prediction")?.truth ?? []),
  );
  return [...new Set([...found, ...steps.map(String)])];
}

function ratingChances(
  { tally }: Cell,
  { index, extremes }: Summed,
  values: readonly ProxyValue[],
): number[] {
  const mean = (tally.moments[index]?.sum ?? 0) / tally.weight;
  const miss = RATING.miss * (extremes.greatest - extremes.least) || 1;
  const odds = values.map((value) => 1 / (1 + ((Number(value) - mean) / miss) ** 4) || 1);
  return odds.map((each) => each / sum(odds, Number));
}

function trueValuesOf({ of, isRating }: ProxyDescription, table: Table, { strata }: Counts): ProxyValue[] {
  if (isRating) return ratingsOf(table);
  if (of === "group")
    return [...new Set(table.groups.flatMap(({ name }) => name.slice(0, 1))), ANOTHER_GROUP];
  const named = strata.flatMap(({ truth }) => (of === "given" && typeof truth === "string" ? [truth] : []));
  return named.length > 0 ? [...new Set(named)] : [true, false];
}

/** The chance of each true value, going by the proxy at `place` alone. */
function chancesOf(
  cell: Cell,
  place: number,
  { kind, probabilities }: ProxyDescription,
  values: readonly ProxyValue[],
  statedAgreement: number | null,
): number[] {
  const weight = productSum(cell.tally, 0, 0);
  if (probabilities && weight > 0) {
    const means = probabilities.groups.map((_, index) => productSum(cell.tally, 0, index + 1) / weight);
    const meanOf = (value: ProxyValue) => means[probabilities.groups.indexOf(String(value))];
    const rest =
      Math.max(0, 1 - sum(means, Number)) / values.filter((value) => meanOf(value) === undefined).length;
    // Probabilities are often too sure, so part of the chance is spread evenly.
    return values.map(
      (value) => GUESSED_AGREEMENT * (meanOf(value) ?? rest) + (1 - GUESSED_AGREEMENT) / values.length,
    );
  }
  const { reading = null, grade = -1 } = cell.proxies[place] ?? {};
  // With no proxy, the best guess at the label is the prediction.
  const guess = kind === "none" ? cell.prediction : reading;
  if (guess === null || guess === ANOTHER_GROUP) return values.map(() => 1 / values.length);
  const byBand = kind === "score" ? AGREEMENT_BY_SCORE_BAND[grade] : undefined;
  const right = statedAgreement ?? byBand ?? GUESSED_AGREEMENT;
  return values.map((value) => (value === guess ? right : (1 - right) / (values.length - 1)));
}

/**
 * Every answer that a checker could give in one sampling stratum, whose rows `cell` holds. Rows that were checked for
 * only some of the proxies are ignored.
 */
export function answersIn(
  { table, counts }: { table: Table; counts: Counts },
  cell: Cell,
  checked: readonly Cell[],
  statedAgreement: number | null,
  checksPerRow: number,
): PossibleAnswer[] {
  let possible = [{ truths: [] as ProxyValue[], chance: 1 }];
  for (const [place, proxy] of table.proxies.entries()) {
    const values = trueValuesOf(proxy, table, counts);
    const chances =
      proxy.isRating && table.rating
        ? ratingChances(cell, table.rating, values)
        : chancesOf(cell, place, proxy, values, statedAgreement);
    possible = possible.flatMap(({ truths, chance }) =>
      values.map((value, index) => ({ truths: [...truths, value], chance: chance * (chances[index] ?? 0) })),
    );
  }
  const answered = checked.filter(isChecked);
  return possible.map(({ truths, chance }) => {
    const found =
      checksPerRow *
      rowsOf(answered.filter(({ proxies }) => proxies.every(({ truth }, at) => truth === truths[at])));
    const belief = answered.length > 0 ? found + PRIOR_ROWS / possible.length : GUESS_WORTH_ROWS * chance;
    return { truths, found, belief };
  });
}

/** The cell's rows, had they been checked and given this answer. */
export const withAnswer = (cell: Cell, { truths }: PossibleAnswer): Cell => ({
  ...cell,
  proxies: cell.proxies.map((value, place) => ({ ...value, truth: truths[place] ?? null })),
});

// Numbers that an engine works out from several fields of a row. `sources/sql/formula.ts` says the same in SQL.
import { sum } from "../../collections/sum.js";
import { controlsOf, type FittedFormula } from "./fitted.js";

/** Each cluster is hashed to one of this many buckets, so that memory stays flat and saved counts still add up. */
export const BUCKETS = 256;

export const NUMERIC_MEASURES = ["prediction", "error", "absoluteError", "squaredError"] as const;
export type NumericMeasure = (typeof NUMERIC_MEASURES)[number];

export interface ProbabilityColumns {
  readonly columns: readonly string[];
  /** The number of equal bands that each probability is cut into. */
  readonly bands: number;
  /** 100 where the probabilities are bare percentages, and otherwise 1. */
  readonly scale: number;
}

/** A measure of a numeric model, less the same measure of `baseline` if that is given. */
interface NumericFormula {
  readonly kind: NumericMeasure;
  readonly predicted: string;
  readonly actual: string | null;
  readonly baseline?: string;
}

/** Each is null where a field that it needs is missing. */
export type Formula =
  /** The first four bytes, little-endian, of the MD5 of the columns' ids; or that number's remainder by `BUCKETS`. */
  | { readonly kind: "hash" | "bucket"; readonly columns: readonly string[]; readonly anyCase?: true }
  | NumericFormula
  /** The likeliest group and every probability's band in one number, or one of `BAD_PROBABILITIES`. */
  | ({ readonly kind: "probabilities" } & ProbabilityColumns)
  | FittedFormula<string | NumericFormula>;

/** A column's number, or a formula's. */
export type Measure = string | Formula;

export const isFitted = (measure: Measure): measure is FittedFormula<string | NumericFormula> =>
  typeof measure !== "string" && ("controls" in measure || "models" in measure);

export const HASHES = 2 ** 32;
export const ID_SEPARATOR = "\u001f";

/** Probabilities are counted in these units, as whole numbers, so that their sums are exact. */
export const PROBABILITY_UNIT = 1e7;
export const BAD_PROBABILITIES = { negative: -1, overOne: -2, sumOverOne: -3 } as const;

/** The most that a row's probabilities may add up to, in units: each may have been rounded to the nearest 0.05. */
export const greatestSum = (columns: number) =>
  Math.round(PROBABILITY_UNIT * (1 + Math.max(0.1, 0.025 * columns)));

/**
 * Where a row's other probabilities add up to this many units, its missing ones share what is left. Census tables
 * suppress their smallest shares, and this is how they are usually filled in.
 */
export const NEARLY_WHOLE = 0.9 * PROBABILITY_UNIT;

/** The columns whose numbers a measure needs. */
export function numericColumnsOf(measure: Measure): readonly string[] {
  if (typeof measure === "string") return [measure];
  if (isFitted(measure)) {
    const own = "amount" in measure ? measure.amount : "weight" in measure ? measure.weight : null;
    const controls = controlsOf(measure).flatMap(({ column, levels }) => (levels ? [] : [column]));
    return [...controls, ...(own === null ? [] : numericColumnsOf(own))];
  }
  if ("predicted" in measure)
    return [measure.predicted, measure.actual, measure.baseline].filter(
      (column) => typeof column === "string",
    );
  return measure.kind === "probabilities" ? measure.columns : [];
}

/** The columns whose text a measure needs. */
export function textColumnsOf(measure: Measure): readonly string[] {
  if (isFitted(measure)) {
    const side = "isGroup" in measure && typeof measure.isGroup === "object" ? [measure.isGroup] : [];
    return [...controlsOf(measure), ...side].flatMap(({ column, levels }) => (levels ? [column] : []));
  }
  return typeof measure !== "string" && (measure.kind === "hash" || measure.kind === "bucket")
    ? measure.columns
    : [];
}

/**
 * Packs a row's probabilities, in units, into one number to group by. Its last digit is the likeliest group, which is
 * `units.length` for a tie or "none of these". Each other digit is one probability's band.
 */
export function probabilityCode(units: readonly number[], bands: number): number {
  const total = sum(units, Number);
  const most = Math.max(...units);
  if (units.some((unit) => unit < 0)) return BAD_PROBABILITIES.negative;
  if (most > greatestSum(units.length)) return BAD_PROBABILITIES.overOne;
  if (total > greatestSum(units.length)) return BAD_PROBABILITIES.sumOverOne;
  const isAlone = units.indexOf(most) === units.lastIndexOf(most);
  const likeliest = isAlone && most >= PROBABILITY_UNIT - total ? units.indexOf(most) : units.length;
  const digits = sum(
    units.entries(),
    ([index, unit]) => Math.min(bands - 1, Math.floor((unit * bands) / PROBABILITY_UNIT)) * bands ** index,
  );
  return likeliest + (units.length + 1) * digits;
}

export function decodeProbabilities(
  code: number,
  { columns, bands }: ProbabilityColumns,
): { likeliest: number; bands: number[] } {
  const digits = Math.floor(code / (columns.length + 1));
  return {
    likeliest: code % (columns.length + 1),
    bands: columns.map((_, index) => Math.floor(digits / bands ** index) % bands),
  };
}

/** The code that the same rows would have if every two bands were one. */
export function withHalfTheBands(code: number, formula: ProbabilityColumns): number {
  if (code < 0) return code;
  const { likeliest, bands } = decodeProbabilities(code, formula);
  const digits = sum(bands.entries(), ([index, band]) => Math.floor(band / 2) * (formula.bands / 2) ** index);
  return likeliest + (bands.length + 1) * digits;
}

/** Every pair of the factors, each also with itself, in the order in which `Products` holds their sums. */
export function pairsOf<T>(factors: readonly T[]): (readonly [T, T])[] {
  return factors.flatMap((one, row) => factors.slice(0, row + 1).map((other) => [one, other] as const));
}

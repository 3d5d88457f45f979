// Sorts rows into numbered sampling strata by the values of some keys, inside the engine.
import type { Key, RawValue } from "../../counts/query/source.js";
import { tagged, taggedSql } from "./expressions.js";
import type { Scanner } from "./scan.js";

export interface SamplingStratum {
  /** The values of the keys in each cell that belongs to the sampling stratum. */
  readonly cells: readonly (readonly RawValue[])[];
}

/**
 * A FROM clause that gives each of `rows` the number of its `samplingStratum`, and a field for each of the `facts` about
 * that. They are null for a row in none. Some sampling stratum must have a cell.
 */
export async function withSamplingStrata<L extends SamplingStratum>(
  scanner: Scanner,
  rows: string,
  keys: readonly Key[],
  samplingStrata: readonly L[],
  facts: Readonly<Record<string, (samplingStratum: L) => string>>,
): Promise<string> {
  const values = samplingStrata.flatMap((samplingStratum, index) =>
    samplingStratum.cells.map(
      (cell) =>
        `(${[index, ...Object.values(facts).map((of) => of(samplingStratum)), ...cell.map(tagged)].join(", ")})`,
    ),
  );
  const names = ["samplingStratum", ...Object.keys(facts), ...keys.map((_, index) => `k${index}`)];
  const tags = keys.map((key, index) => `${taggedSql(scanner.key(key))} AS t${index}`);
  const same = keys.map((_, index) => `r.t${index} = l.k${index}`);
  return (
    `(SELECT *, ${tags.join(", ")} FROM (${await scanner.over(rows, keys)}) AS r) AS r ` +
    `LEFT JOIN (VALUES ${values.join(", ")}) AS l(${names.join(", ")}) ON ${same.join(" AND ")}`
  );
}

// Writes a request as one GROUP BY that every engine can run, and reads each row of its answer as a cell.
import { memo } from "../../collections/memo.js";
import type { Measure } from "../../counts/query/formula.js";
import { PROBABILITY_UNIT, pairsOf } from "../../counts/query/formula.js";
import { MAX_CELLS, type RawCell, type RawValue, type TallyRequest } from "../../counts/query/source.js";
import { double } from "./dialect.js";
import { asText, filterSql, RULES } from "./expressions.js";
import { probabilityNames } from "./formula.js";
import type { Scanner } from "./scan.js";

type Row = readonly unknown[];

/** The columns whose numbers are multiplied together in a sum that need not be whole. */
export function factorsOf({ count, weight, moments = [], products }: TallyRequest): Measure[] {
  if (weight === undefined && moments.length === 0 && !products) return [];
  return [count, weight, ...moments].filter((column) => column !== undefined);
}

// A sum of doubles depends on the order of the rows, which differs from run to run. So each term is scaled
// until the largest is near 2^20, and its whole part and the next 52 bits are summed as integers.
const TOP = 2 ** 20;
const FRACTION = 2 ** 52;

/** `sizes` maps the SQL of each of the request's factors to a power of two near its largest value. */
export async function tallyQuery(
  scanner: Scanner,
  rows: string,
  request: TallyRequest,
  sizes: ReadonlyMap<string, number>,
): Promise<{ sql: string; cellOf: (row: Row) => RawCell }> {
  const { dialect } = scanner.engine;
  const { keys, filters = [], count, weight, moments = [], extremes = [] } = request;
  // The inner SELECT works out each row's values, and the outer one adds them up. An expression is written only once.
  const inner = ["1 AS one"];
  const outer: string[] = [];
  const groups = new Set<string>();
  const named = memo((expression: string) => {
    inner.push(`${expression} AS v${inner.length}`);
    return `v${inner.length - 1}`;
  });
  const selected = memo((expression: string) => {
    const index = outer.push(expression) - 1;
    return (row: Row) => row[index] ?? null;
  });
  const grouped = (expression: string, shown: (name: string) => string = String) => {
    const name = named(expression);
    groups.add(name);
    return selected(shown(name));
  };

  const values = keys.map((key) => {
    const sql = scanner.key(key);
    const text = grouped(sql.text, asText);
    const number = sql.number === null ? () => null : grouped(sql.number);
    return (row: Row): RawValue =>
      number(row) === null ? (text(row) as string | null) : Number(number(row));
  });

  const factor = (column: Measure | undefined, rule: keyof typeof RULES, otherwise: number) => {
    if (column === undefined) return [];
    const x = scanner.number(column);
    return [
      {
        sql: `CASE WHEN ${RULES[rule](x)} THEN ${x} ELSE ${double(otherwise)} END`,
        size: sizes.get(x) ?? 1,
      },
    ];
  };
  const [n, w] = [factor(count, "count", 1), factor(weight, "weight", 0)];
  const rowsOf = selected(n[0] ? dialect.wholeSum(named(n[0].sql)) : "count(*)");
  const sums = new Map<string, (row: Row) => number>([["", (row) => Number(rowsOf(row))]]);
  const sumOf = (...factors: typeof n) => {
    const id = factors.map(({ sql }) => sql).join();
    const known = sums.get(id);
    if (known) return known;
    const all = [...n, ...factors];
    const term = named(
      [double(TOP), ...all.map(({ sql, size }) => `(${sql} / ${double(size)})`)].join(" * "),
    );
    const whole = selected(dialect.wholeSum(`round(${term})`));
    const rest = selected(dialect.wholeSum(`(${term} - round(${term})) * ${double(FRACTION)}`));
    const unit = all.reduce((product, { size }) => product * size, 1 / TOP);
    const total = (row: Row) => (Number(whole(row)) + Number(rest(row)) / FRACTION) * unit;
    sums.set(id, total);
    return total;
  };
  const [weights, squares] = [sumOf(...w), sumOf(...w, ...w)];
  const heaviest = w[0]
    ? selected(`max(${named(n[0] ? `sign(${n[0].sql}) * ${w[0].sql}` : w[0].sql)})`)
    : (row: Row) => Math.sign(Number(rowsOf(row)));
  const summed = moments.map((column) => {
    const x = factor(column, "number", 0);
    const parts = {
      sum: sumOf(...w, ...x),
      squares: sumOf(...w, ...x, ...x),
      weightedSum: sumOf(...w, ...w, ...x),
      weightedSquares: sumOf(...w, ...w, ...x, ...x),
    };
    return (row: Row) => ({
      sum: parts.sum(row),
      squares: parts.squares(row),
      weightedSum: parts.weightedSum(row),
      weightedSquares: parts.weightedSquares(row),
    });
  });
  // A probability that does not fit an integer will be refused. Till then it is null, so that no sum overflows.
  const units = (request.products ? probabilityNames(request.products, scanner.number).units : []).map(
    (unit) => `TRY_CAST(${unit} AS INTEGER)`,
  );
  const wholeUnits = n[0] || w[0] ? [] : units.map((unit) => named(`CAST(${unit} AS BIGINT)`));
  const products = pairsOf([null, ...units.keys()]).map((pair) => {
    const places = pair.filter((place) => place !== null);
    if (wholeUnits.length > 0 && places.length > 0) {
      // Products of whole numbers need no splitting, which makes the usual case several times quicker.
      const whole = selected(dialect.wholeSum(places.map((place) => wholeUnits[place]).join(" * ")));
      const read = (row: Row) => Number(whole(row)) / PROBABILITY_UNIT ** places.length;
      return { weighted: read, squared: read };
    }
    const chances = places.map((place) => ({
      sql: `(${units[place]} / ${double(PROBABILITY_UNIT)})`,
      size: 1,
    }));
    return { weighted: sumOf(...w, ...chances), squared: sumOf(...w, ...w, ...chances) };
  });
  const productsAt = keys.findIndex((key) => key.kind === "formula" && key.formula.kind === "probabilities");
  const productsOf = (row: Row) => {
    if (!request.products || typeof values[productsAt]?.(row) !== "number") return null;
    const weighted = products.map((each) => each.weighted(row));
    return { products: { weighted, squared: w[0] ? products.map((each) => each.squared(row)) : weighted } };
  };
  const ranges = extremes.map((column) => {
    const x = named(scanner.number(column));
    const [least, greatest] = [selected(`min(${x})`), selected(`max(${x})`)];
    return (row: Row) =>
      least(row) === null ? null : { least: Number(least(row)), greatest: Number(greatest(row)) };
  });

  const numeric = [count, weight, ...moments, ...extremes].filter((column) => column !== undefined);
  const from = await scanner.over(rows, [...keys, ...filters.map(({ key }) => key)], numeric);
  const where = [
    "TRUE",
    ...filters.map((filter) => filterSql(dialect, scanner.key(filter.key), filter.values)),
  ];
  return {
    sql:
      `SELECT ${outer.join(", ")} FROM (SELECT ${inner.join(", ")} FROM (${from}) AS r WHERE ${where.join(" AND ")}) AS r ` +
      `GROUP BY ${[...groups].join(", ") || "one"} LIMIT ${(request.maxCells ?? MAX_CELLS) + 1}`,
    cellOf: (row) => ({
      values: values.map((value) => value(row)),
      tally: {
        rows: Number(rowsOf(row)),
        weight: weights(row),
        weightSquared: squares(row),
        heaviest: Number(heaviest(row)),
        moments: summed.map((read) => read(row)),
        ...productsOf(row),
      },
      extremes: ranges.map((read) => read(row)),
    }),
  };
}

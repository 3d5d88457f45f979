import type { Measure } from "../../counts/query/formula.js";
import { numericColumnsOf } from "../../counts/query/formula.js";
import type { RawTable } from "../../counts/query/source.js";
import { checkLimits, type RawCell, type Source, type TallyRequest } from "../../counts/query/source.js";
import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { listOf, quote } from "../../spec/phrases.js";
import { type Engine, Overflow, type Relation } from "./relation.js";
import { firstRows, type Scanner, scannerOf } from "./scan.js";
import { factorsOf, tallyQuery } from "./tally-query.js";

/** A source behind an engine, from which rows can also be picked or rewritten. */
export interface SqlSource extends Source {
  readonly scanner: Scanner;
}

/** The fourth power of a number must still be a double. */
const LARGEST = 1e60;
/** Fewer rows than this could not show that a column has too many values. */
const LEAST_GLANCE = 5000;

const namesIn = (measures: readonly Measure[]) =>
  listOf([...new Set(measures.flatMap(numericColumnsOf))].map(quote));

export function sqlSource(engine: Engine, relation: Relation, reading: ReadingSettings): SqlSource {
  const scanner = scannerOf(engine, relation, reading);
  const sizes = new Map<string, number>();
  let rows = relation.sql;

  async function measure(columns: readonly Measure[], among: string): Promise<void> {
    if (columns.length === 0) return;
    const largest = columns.map((column) => `max(abs(${scanner.number(column)}))`);
    const from = await scanner.over(among, [], columns);
    const [found = []] = await engine.query(`SELECT ${largest.join(", ")} FROM (${from}) AS r`);
    for (const [index, column] of columns.entries()) {
      const size = Number(found[index]) || 1;
      if (size > LARGEST) {
        throw new InputError(
          `Column ${namesIn([column])} holds ${size}, too large to sum. Correct it, or rescale the column.`,
        );
      }
      sizes.set(scanner.number(column), 2 ** Math.ceil(Math.log2(size)));
    }
  }

  async function cellsOf(request: TallyRequest, among: string): Promise<RawCell[]> {
    const { sql, cellOf } = await tallyQuery(scanner, among, request, sizes);
    const cells = (await engine.query(sql)).map(cellOf);
    checkLimits(request, cells);
    return cells;
  }

  async function everyCell(request: TallyRequest): Promise<RawCell[]> {
    const factors = factorsOf(request);
    await measure(
      factors.filter((column) => !sizes.has(scanner.number(column))),
      firstRows(rows),
    );
    try {
      return await cellsOf(request, rows);
    } catch (error) {
      if (!(error instanceof Overflow)) throw error;
      await measure(factors, rows);
      return cellsOf(request, rows).catch((again) => {
        throw again instanceof Overflow
          ? new InputError(`${namesIn(factors)} cannot be summed: ${again.message}`)
          : again;
      });
    }
  }

  async function tally(request: TallyRequest): Promise<RawTable> {
    const { keys, filters, maxCells, maxValues } = request;
    // A LIMIT does not stop a GROUP BY of an id column, so the first rows get a look of their own.
    const glance = Math.max(relation.glance, 2 * (maxCells ?? 0));
    if (maxCells !== undefined || (maxValues && glance > LEAST_GLANCE)) {
      await cellsOf({ keys, filters, maxCells, maxValues }, firstRows(rows, glance));
    }
    let cells = await everyCell(request);
    const blank = ({ values }: RawCell) => values.every((value) => String(value ?? "").trim() === "");
    if (rows !== relation.withoutBlankRows && cells.some(blank)) {
      rows = relation.withoutBlankRows;
      cells = await everyCell(request);
    }
    return { keys, cells, malformed: relation.malformed };
  }

  return {
    scanner,
    columns: relation.columns.map(({ name }) => name),
    inputs: relation.inputs,
    warnings: () => relation.warnings,
    tally: (request) => scanner.settling(() => tally(request)),
  };
}

import type { Measure } from "../../counts/query/formula.js";
import { isFitted, numericColumnsOf } from "../../counts/query/formula.js";
import type { CaseRequest, RawCase, RawTable } from "../../counts/query/source.js";
import {
  checkLimits,
  MAX_CELLS,
  type RawCell,
  type Source,
  type TallyRequest,
  TooMany,
} from "../../counts/query/source.js";
import { missingValues } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import type { ReadingSettings } from "../../spec/options.js";
import { listOf, quote } from "../../spec/phrases.js";
import { casesQuery } from "./cases-query.js";
import { checkFirstRows } from "./limits-query.js";
import { type NarrowCopy, narrowCopy, type ScannedRows } from "./narrow-copy.js";
import { type Engine, Overflow, type Relation, UntidyText } from "./relation.js";
import { firstRows, type Scanner, scannerOf } from "./scan.js";
import { factorsOf, tallyQuery } from "./tally-query.js";

/** A source behind an engine, from which rows can also be picked or rewritten. */
export interface SqlSource extends Source {
  readonly scanner: Scanner;
  /** The rows, from wherever this request's columns are quickest to read. */
  rowsFor(request: TallyRequest): ScannedRows;
  /** The first rows alone. */
  glance(rows: number): Source;
}

/** The fourth power of a number must still be a double. */
const LARGEST = 1e60;

/** A fitted formula is slow to work out and keeps to a narrow range, so this many rows set the scale of its sums. */
const FITTED_ROWS = 2048;

const namesIn = (measures: readonly Measure[]) =>
  listOf([...new Set(measures.flatMap(numericColumnsOf))].map(quote));

const isBlank = ({ values }: RawCell) => values.every((value) => String(value ?? "").trim() === "");

/** For a step that only saves time. The disk may be too full for it, and any fault in the data is met again in the next pass. */
const doWithout =
  <T>(otherwise: T) =>
  (error: unknown) =>
    error instanceof InputError && !(error instanceof UntidyText) ? otherwise : Promise.reject(error);

export function sqlSource(engine: Engine, relation: Relation, reading: ReadingSettings): SqlSource {
  const scanner = scannerOf(engine, relation, reading);
  const sizes = new Map<string, number>();
  let original: ScannedRows = { scanner, sql: relation.sql };
  let mayHoldBlankRows = relation.sql !== relation.withoutBlankRows;
  let kept: { request: TallyRequest; copy: NarrowCopy | null } | undefined;

  const rowsFor = (request: TallyRequest) => (kept?.copy?.serves(request) ? kept.copy : original);
  const firstOf = (rows: ScannedRows, most?: number) => ({ ...rows, sql: firstRows(rows.sql, most) });

  /** Notes the size of each column's largest number, by which its sums are scaled. */
  async function measure(columns: readonly Measure[], among: ScannedRows): Promise<void> {
    if (columns.length === 0) return;
    const largest = columns.map((column) => `max(abs(${scanner.number(column)}))`);
    const from = await among.scanner.over(among.sql, [], columns);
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

  async function cellsOf(request: TallyRequest, among: ScannedRows): Promise<RawCell[]> {
    const { sql, cellOf } = await tallyQuery(among.scanner, among.sql, request, sizes);
    const cells = (await engine.query(sql)).map(cellOf);
    checkLimits(request, cells);
    return cells;
  }

  /** The sums are scaled by the first rows. If a later row overflows them, they are scaled by all rows and made again. */
  async function everyCell(request: TallyRequest): Promise<RawCell[]> {
    const rows = rowsFor(request);
    const factors = factorsOf(request);
    const unsized = factors.filter((column) => !sizes.has(scanner.number(column)));
    await measure(unsized, firstOf(rows, unsized.every(isFitted) ? FITTED_ROWS : undefined));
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

  async function refuseEarly(request: TallyRequest): Promise<void> {
    if (request.isGlanced) return;
    if (relation.isLarge || request.maxCells !== undefined) await checkFirstRows(rowsFor(request), request);
  }

  async function keep(request: TallyRequest): Promise<void> {
    const copy = await scanner.settling(() => narrowCopy(original, request)).catch(doWithout(null));
    kept = { request, copy };
  }

  /** Listing every value takes a third of the time that hashing them does. Repeats usually show in the first rows. */
  async function isUnique(column: string): Promise<boolean> {
    const rows = rowsFor({ keys: [{ kind: "text", column }] });
    const text = scanner.column(column);
    for (const { sql } of relation.isLarge ? [firstOf(rows), rows] : [rows]) {
      const [[repeats] = []] = await engine.query(
        `SELECT count(${text}) - count(DISTINCT ${text}) FROM (${sql}) AS r`,
      );
      if (Number(repeats) > 0) return false;
    }
    return true;
  }

  async function everyCase(request: TallyRequest, asked: CaseRequest): Promise<RawCase[]> {
    const rows = rowsFor({ ...request, keys: [...request.keys, { kind: "text", column: asked.column }] });
    const { sql, caseOf } = await casesQuery(rows.scanner, rows.sql, request, asked, missingValues(reading));
    const found = await engine.query(sql);
    if (found.length > (request.maxCells ?? MAX_CELLS)) throw new TooMany(null);
    return found.map(caseOf);
  }

  async function tally(request: TallyRequest): Promise<RawTable> {
    if (request.cases)
      return { keys: request.keys, cells: [], cases: await everyCase(request, request.cases), malformed: 0 };
    await refuseEarly(request);
    let cells = await everyCell(request);
    // Leaving out rows of only separators means reading every column, so it is done only if some cell is all blank.
    if (mayHoldBlankRows && cells.some(isBlank)) {
      original = { scanner, sql: relation.withoutBlankRows };
      mayHoldBlankRows = false;
      if (kept) await keep(kept.request);
      cells = await everyCell(request);
    }
    if (!request.filters?.length) mayHoldBlankRows = false;
    return { keys: request.keys, cells, malformed: relation.malformed };
  }

  return {
    scanner,
    rowsFor,
    glance(rows) {
      const sql = firstRows(relation.sql, rows);
      return sqlSource(engine, { ...relation, sql, withoutBlankRows: sql, isLarge: false }, reading);
    },
    columns: relation.columns.flatMap(({ name, isCopy }) => (isCopy ? [] : [name])),
    paths: relation.columns.flatMap(({ name, isPath }) => (isPath ? [name] : [])),
    inputs: relation.inputs,
    warnings: () => relation.warnings,
    tally: (request) => scanner.settling(() => tally(request)),
    // A cluster may not have the memory for it.
    ...(engine.store && { isUnique: (column: string) => isUnique(column).catch(doWithout(false)) }),
    async keep(request) {
      if (!engine.store || relation.isColumnar) return;
      await scanner.settling(() => refuseEarly(request));
      await keep(request);
    },
  };
}

import { wantedBy } from "../../audit/inputs/opening.js";
import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { byIntersection } from "../../counts/assemble/by-intersection.js";
import { readCells } from "../../counts/clean/read-cells.js";
import { tallyLayout } from "../../counts/layout/request.js";
import { numbersIn, resolveLayout } from "../../counts/layout/resolve.js";
import { tallyBreakdown } from "../../counts/passes/breakdown.js";
import { keepColumns } from "../../counts/passes/keep.js";
import { defaultBands, scoreBins } from "../../counts/passes/score-bins.js";
import type { Control } from "../../counts/query/control.js";
import { type Key, showsColumn, TooMany } from "../../counts/query/source.js";
import {
  numbersTheRows,
  type StandIn,
  type StandInResult,
  standInOf,
  unmeasured,
} from "../../remedies/stand-ins.js";
import { type Input, withSources } from "../../sources/open.js";
import { STAND_IN_OPTIONS, type StandInOptions } from "../../spec/commands/command-options.js";
import { byCodePoint } from "../../spec/names.js";
import { listOf, quote } from "../../spec/phrases.js";
import { parseOptions } from "../../spec/schema.js";
import { checkHoldsRows } from "../shared/count-mark.js";
import { checkInput, NEED_GROUP, need } from "../shared/inputs.js";

/** Past this many values a column of numbers is cut into bands inside the engine. */
const MOST_VALUES = 50_000;
/** Dates and money are banded here, so more of their values are fetched. Past this many, text is not measured. */
const MOST_TEXTS = 250_000;
/** Each column takes a pass or more, so this many are parsed together and kept for their passes. */
const COLUMNS_AT_ONCE = 50;

/**
 * Ranks the other columns by how much each, alone, reveals about the group. Columns that reveal it only together are not found.
 *
 * @example
 * const [strongest] = (await standIns("loans.csv", { group: "race" })).standIns;
 */
export async function standIns(
  input: Input,
  options: StandInOptions,
  control: Control = {},
): Promise<StandInResult> {
  checkInput(input);
  await checkHoldsRows(input, "stand-ins");
  const spec = parseOptions(STAND_IN_OPTIONS, options);
  need(spec.group, NEED_GROUP);
  return withSources(control, async (open) => {
    const source = await open.source(input, spec, wantedBy(spec));
    const layout = await resolveLayout(source, spec);
    const whole = readCells(layout, await tallyLayout(source, layout), spec);
    const { attribute, rows } = byIntersection(layout, whole);

    async function measured(key: Key, most = MOST_VALUES): Promise<StandIn | null> {
      try {
        const { read, partsOf } = await tallyBreakdown(source, layout, key, spec, most);
        const { groups } = byIntersection(layout, read);
        const entries = groups.flatMap(({ cells }, group) =>
          cells.flatMap(partsOf).map((part) => ({ ...part, group })),
        );
        return standInOf(key.column, entries, groups.length, spec);
      } catch (error) {
        if (error instanceof TooMany) return null;
        throw error;
      }
    }

    async function inBands(column: string): Promise<StandIn | null> {
      const { bins } = await scoreBins(await numbersIn(source, layout, column, spec));
      const isSerial = numbersTheRows(
        bins[0]?.least ?? 0,
        bins.at(-1)?.greatest ?? 0,
        sum(bins, (bin) => bin.rows),
      );
      if (bins.length === 0) return null;
      return isSerial
        ? unmeasured(column)
        : measured({ kind: "position", column, edges: defaultBands(bins).edges });
    }

    const others = source.columns.filter(
      (column) => !attribute.some((name) => showsColumn(source, column, name)) && column !== layout.count,
    );
    const repeated = new Set(
      [...groupBy(others, String)].flatMap(([name, { length }]) => (length > 1 ? [name] : [])),
    );
    const found: StandIn[] = [];
    const ranked = others.filter((name) => !repeated.has(name));
    for (const [place, column] of ranked.entries()) {
      if (place % COLUMNS_AT_ONCE === 0) {
        const next = ranked.slice(place, place + COLUMNS_AT_ONCE);
        await keepColumns(
          source,
          layout,
          next.map((name) => ({ kind: "text", column: name })),
        );
      }
      found.push(
        (await measured({ kind: "text", column })) ??
          (await inBands(column)) ??
          (await measured({ kind: "text", column }, MOST_TEXTS)) ??
          unmeasured(column),
      );
    }
    found.sort((one, other) => other.strength - one.strength || byCodePoint(one.column, other.column));
    const message = `Not ranked, since several columns have the name: ${listOf([...repeated].map(quote))}.`;
    const warnings = [
      ...source.warnings(),
      ...whole.warnings,
      ...(repeated.size > 0 ? [{ code: "repeated-columns", message }] : []),
    ];
    return { schemaVersion: 1, attribute, standIns: found, rows, values: whole.values, warnings };
  });
}

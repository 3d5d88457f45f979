// Cleans a raw table, and accounts for every row in it.

import { permute, range } from "d3-array";
import { groupBy } from "../../collections/group-by.js";
import type { ValueSettings } from "../../reading/values.js";
import { distinctNotices, type Notice } from "../../spec/notice.js";
import { checkCuts } from "../conditions/cuts.js";
import { attributesOf } from "../layout/attributes.js";
import { type Field, fieldsOf, keyOf, type Layout } from "../layout/layout.js";
import { validKeysOf } from "../layout/request.js";
import { ROLES } from "../layout/roles.js";
import type { Key, RawCell, RawTable } from "../query/source.js";
import type { Cutoff, RowAccount, ValueAccount } from "../table.js";
import { type Tally, totalOf } from "../tally.js";
import { distinctValues, specimensOf } from "./distinct-values.js";
import { doubtNotices, GUESSED_GROUPS } from "./doubts.js";
import type { TableContext } from "./field-reader.js";
import { fieldReader } from "./field-reader.js";
import { checkNoHeader, checkNoTotal } from "./headers-and-totals.js";
import type { ReadCell } from "./meaning.js";
import { cellReader } from "./meaning.js";
import { neededColumns, nothingLeft, unknownRows } from "./missing-rows.js";
import { checkNumbers } from "./read-field.js";
import {
  doubtsOf,
  giantClusterNotices,
  missingGroupNotices,
  missingValueNotices,
  unexpectedAnswers,
} from "./table-notices.js";
import { valueAccount } from "./value-account.js";

export interface ReadTable {
  readonly keys: readonly Key[];
  /** The used rows, in a fixed order. A value can be null only in a group, a truth, or a column named in `lacks`. */
  readonly cells: readonly ReadCell[];
  /** Rows that were skipped only because none of their attributes is known. */
  readonly unplaced: readonly ReadCell[];
  /** Rows that were skipped for a missing value in `column`. */
  readonly lost: readonly (ReadCell & { readonly column: string })[];
  /** The rows among which those of unknown group are counted. */
  readonly people: readonly ReadCell[];
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
  readonly cutoffs: readonly Cutoff[];
  readonly warnings: readonly Notice[];
}

export interface ReadOptions {
  /**
   * The audited data, where the table being read is a validation file's. Its rows then need only their proxy and
   * truth, and it may have no usable row.
   */
  readonly data?: RawTable;
  /** Keeps a row that lacks a label, an outcome or some of the models' outputs, for the metrics that can do without. */
  readonly keepIncomplete?: boolean;
  /** Attributes that the table is known to lack, so that no warning is given for them. */
  readonly absent?: readonly Field[];
}

type Skipped = RowAccount["skipped"];

export function readCells(
  layout: Layout,
  table: RawTable,
  settings: ValueSettings & { readonly groupsAre?: "guessed" },
  options: ReadOptions = {},
): ReadTable {
  const context = { layout, table, settings, data: options.data };
  const all = sorted(table);
  checkNoHeader(table.keys, all);

  const filters = layout.where.map((field) => fieldReader(field, all, context));
  const filtered = groupBy(all, (cell) => filters.find(({ read }) => read(cell) === false));
  const unfiltered = filtered.get(undefined) ?? [];
  checkNoTotal(unfiltered, context);
  for (const key of validKeysOf(layout))
    checkNumbers(key, distinctValues({ ...table, cells: unfiltered }, key, settings));

  const readers = new Map(filters.map((reader) => [reader.field, reader]));
  for (const field of fieldsOf(layout))
    readers.set(field, readers.get(field) ?? fieldReader(field, unfiltered, context));
  // Most columns lack nothing, and need not be looked at in every cell.
  const specimens = specimensOf(unfiltered);
  const needed = neededColumns(readers, context, options.keepIncomplete).filter(({ isMissing }) =>
    specimens.some(isMissing),
  );
  const meaningOf = cellReader(layout, readers, needed);

  const lacking = groupBy(unfiltered, (cell) =>
    needed.find((each) => each.isMissing(cell) && each.required(cell)),
  );
  const kept = (lacking.get(undefined) ?? []).map(meaningOf);
  const isInferred = layout.proxies.some(({ role }) => ROLES[role].makesGroups);
  const placed = groupBy(
    kept,
    ({ groups }) => isInferred || groups.length === 0 || groups.some((name) => name !== null),
  );
  const [cells = [], unplaced = []] = [placed.get(true), placed.get(false)];
  const lost = needed.flatMap((each) =>
    (lacking.get(each) ?? []).map((raw) => ({ ...meaningOf(raw), column: each.column })),
  );
  // Everybody whose group is unknown is counted, whatever else they lack.
  const people = [...kept, ...lost];

  const entry = (
    reason: "filtered" | "missing",
    column: string | null,
    left: readonly { tally: Tally }[] = [],
  ): Skipped => (left.length > 0 ? [{ reason, column, count: totalOf(left).rows }] : []);
  const rows: RowAccount = {
    read: totalOf(all).rows + table.malformed,
    used: totalOf(cells).rows,
    skipped: [
      ...(table.malformed > 0
        ? [{ reason: "malformed", column: null, count: table.malformed } as const]
        : []),
      ...filters.flatMap((filter) => entry("filtered", filter.field.column, filtered.get(filter))),
      ...needed.flatMap((each) => entry("missing", each.column, lacking.get(each))),
      ...entry("missing", layout.groups[0]?.column ?? null, unplaced),
    ],
    unknown: unknownRows(attributesOf(layout.groups, false), people),
  };
  if (rows.used === 0 && !options.data) throw nothingLeft(rows);

  // These fields read a column that another field reads too, so it must not be reported twice.
  const repeated = [
    ...(isInferred ? layout.groups.slice(0, 1) : []),
    ...layout.proxies.map(({ guess, grades }) => (guess?.column === grades?.column ? grades : null)),
  ];
  const inNoGroup = kept.filter(({ groups }) => groups.includes(null));
  const doubts = doubtsOf(readers, unfiltered, context);
  const warnings = [
    ...[...readers.values()].flatMap((reader) => reader.warnings),
    ...missingValueNotices(needed, lacking, cells),
    ...checkCuts(context),
    ...unexpectedAnswers(context),
    ...layout.groups.flatMap((field, place) =>
      options.absent?.includes(field)
        ? []
        : missingGroupNotices(readers.get(field), inNoGroup, isInferred && place === 0),
    ),
    ...(layout.cluster && !options.data ? giantClusterNotices(cells) : []),
    ...doubtNotices(doubts),
    ...(settings.groupsAre === "guessed" && !isInferred ? [GUESSED_GROUPS] : []),
  ];
  return {
    keys: table.keys,
    cells,
    unplaced,
    lost,
    people,
    rows,
    values: [...readers.values()]
      .filter(({ field }) => !repeated.includes(field))
      .map((reader) =>
        valueAccount(reader, { ...table, cells: filters.includes(reader) ? all : unfiltered }, doubts),
      ),
    cutoffs: cutoffsOf(all, cells, context),
    warnings: distinctNotices(warnings),
  };
}

function cutoffsOf(
  all: readonly RawCell[],
  used: readonly ReadCell[],
  { layout, table, settings }: TableContext,
): Cutoff[] {
  return fieldsOf(layout).flatMap((field) => {
    if (field.kind !== "compare") return [];
    const cells = layout.where.includes(field) ? all : used.map(({ raw }) => raw);
    const { text: condition, column, operator, cutoff: value } = field;
    return [
      {
        condition,
        column,
        operator,
        value,
        ties: distinctValues({ ...table, cells }, keyOf(field), settings).get(1) ?? 0,
      },
    ];
  });
}

/** Sums of fractions depend on their order, and an engine may return its cells in any order. */
function sorted({ cells }: RawTable): RawCell[] {
  const filled = cells.filter(({ tally }) => tally.rows > 0);
  const ids = filled.map(({ values }) => JSON.stringify(values));
  const order = range(ids.length).sort((first, second) =>
    (ids[first] ?? "") < (ids[second] ?? "") ? -1 : 1,
  );
  return permute(filled, order);
}

// The pass behind `--pair`: which of the main pass's cells each case has its rows in.

import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { requireColumn } from "../../spec/names.js";
import { counted } from "../../spec/phrases.js";
import type { ReadTable } from "../clean/read-cells.js";
import { keyOf, type Layout } from "../layout/layout.js";
import { indexOfKey, summedMeasures } from "../layout/request.js";
import { type Key, MAX_CELLS, type RawCell, type Source, TooMany } from "../query/source.js";
import { momentsAt, type Tally, unweighted } from "../tally.js";
import { someDifferInCase } from "./id-case.js";

/** The most ids of flipped cases that are given, each way. */
export const MOST_FLIPPED_IDS = 1000;

/** `count` cases that are alike. Each member's tally is that of one case's rows in one raw cell. */
export interface CountedCase {
  readonly count: number;
  readonly ids: readonly string[];
  readonly members: readonly { readonly raw: RawCell; readonly tally: Tally }[];
}

/** Ids are rows' own text, so they are brought back only `withIds`. `units` multiply the summed measures. */
export async function countCases(
  source: Source,
  layout: Layout,
  read: ReadTable,
  {
    pair,
    withIds,
    units,
  }: { readonly pair: string; readonly withIds: boolean; readonly units: readonly number[] },
): Promise<CountedCase[]> {
  const column = requireColumn(pair, source.columns, "--pair");
  const raws = [...read.cells, ...read.unplaced, ...read.lost].map(({ raw }) => raw);
  const byValues = new Map(raws.map((raw) => [JSON.stringify(raw.values), raw]));
  const amounts = summedMeasures(layout).map(
    (measure): Key =>
      typeof measure === "string"
        ? { kind: "number", column: measure }
        : { kind: "formula", column, formula: measure },
  );
  const filters = layout.where.map(keyOf).map((key) => {
    const index = indexOfKey(read.keys, key);
    return { key, values: [...new Set(raws.map(({ values }) => values[index] ?? null))] };
  });
  const { cluster } = layout;
  const isCluster = cluster?.kind === "cluster" && cluster.columns.length === 1 && cluster.column === column;
  const request = {
    keys: [...read.keys, ...amounts],
    filters,
    cases: {
      column,
      anyCase: isCluster ? cluster.anyCase === true : await someDifferInCase(source, [column]),
      mostIds: withIds ? MOST_FLIPPED_IDS : 0,
    },
  };
  const { cases = [] } = await source.tally(request).catch((error) => {
    if (!(error instanceof TooMany)) throw error;
    throw new InputError(
      msg`--pair finds over ${counted(MAX_CELLS, "kind")} of case. Audit fewer columns or variants in one run, or name the cases with --cluster instead.`,
    );
  });
  // Sums of fractions depend on their order, and an engine may return its cases in any order.
  const ordered = <T>(list: readonly T[], keyFor: (each: T) => unknown) =>
    list
      .map((each) => ({ each, key: JSON.stringify(keyFor(each)) }))
      .sort((one, other) => (one.key < other.key ? -1 : 1))
      .map(({ each }) => each);
  return ordered(
    cases.map((each) => ({ ...each, members: ordered(each.members, ({ values }) => values) })),
    ({ members }) => members,
  ).map(({ count, ids, members }) => ({
    count,
    ids,
    members: members.flatMap(({ values, rows }) => {
      const raw = byValues.get(JSON.stringify(values.slice(0, read.keys.length)));
      const tally = unweighted(rows);
      const moments = values
        .slice(read.keys.length)
        .map((amount, index) =>
          momentsAt(typeof amount === "number" ? amount * (units[index] ?? 1) : 0, tally),
        );
      return raw ? [{ raw, tally: { ...tally, moments } }] : [];
    }),
  }));
}

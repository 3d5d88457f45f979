// Picks rows at random within each sampling stratum. Here it is done in memory; an SQL engine picks the same rows itself.

import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { groupBy } from "../../collections/group-by.js";
import { byCodePoint } from "../../spec/names.js";
import type { Key, RawValue, Source } from "../query/source.js";

/** How many of one sampling stratum's rows to pick. */
export interface Draw {
  /** The values of the keys in each cell that belongs to the sampling stratum. */
  readonly cells: readonly (readonly RawValue[])[];
  readonly rows: number;
  readonly take: number;
}

export interface PickRequest {
  readonly keys: readonly Key[];
  readonly draws: readonly Draw[];
  readonly id: string;
  readonly keep: readonly string[];
  /** Each salt puts the ids in another random order, the same on every engine. */
  readonly salt: string;
}

export interface PickedRow {
  /** Its place in the request's `draws`. */
  readonly samplingStratum: number;
  readonly id: string;
  readonly kept: readonly (string | null)[];
}

/** Takes the rows whose salted ids have the lowest MD5, in that order. It holds a cell for every row of the source. */
export async function pickInMemory(
  source: Source,
  { keys, draws, id, keep, salt }: PickRequest,
): Promise<PickedRow[]> {
  const places = new Map(
    draws.flatMap(({ cells }, place) => cells.map((cell) => [JSON.stringify(cell), place])),
  );
  const { cells } = await source.tally({
    keys: [...keys, ...[id, ...keep].map((column): Key => ({ kind: "text", column }))],
    maxCells: Number.POSITIVE_INFINITY,
  });
  const candidates = cells.flatMap(({ values }) => {
    const samplingStratum = places.get(JSON.stringify(values.slice(0, keys.length)));
    if (samplingStratum === undefined) return [];
    const [written, ...kept] = values
      .slice(keys.length)
      .map((value) => (value === null ? null : String(value)));
    const row = { samplingStratum, id: written?.trim() ?? "", kept };
    return [{ row, hash: bytesToHex(md5(utf8ToBytes(`${salt}:${row.id}`))) }];
  });
  const byHash = (first: { hash: string }, second: { hash: string }) => byCodePoint(first.hash, second.hash);
  return [...groupBy(candidates, ({ row }) => row.samplingStratum)]
    .flatMap(([place, alike]) => alike.sort(byHash).slice(0, draws[place]?.take))
    .sort(byHash)
    .map(({ row }) => row);
}

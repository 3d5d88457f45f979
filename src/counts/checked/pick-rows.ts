// Picks rows at random within each sampling stratum. Here it is done in memory; an SQL engine picks the same rows itself.

import { md5 } from "@noble/hashes/legacy.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { groupBy } from "../../collections/group-by.js";
import { byCodePoint } from "../../spec/names.js";
import type { Key, RawValue, Source, TallyRequest } from "../query/source.js";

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

const hashOf = (salt: string, id: string) => bytesToHex(md5(utf8ToBytes(`${salt}:${id}`)));
const byHash = (first: { hash: string }, second: { hash: string }) => byCodePoint(first.hash, second.hash);
const textOf = (value: RawValue) => (value === null ? null : String(value));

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
    const [written, ...kept] = values.slice(keys.length).map(textOf);
    const row = { samplingStratum, id: written?.trim() ?? "", kept };
    return [{ row, hash: hashOf(salt, row.id) }];
  });
  return [...groupBy(candidates, ({ row }) => row.samplingStratum)]
    .flatMap(([place, alike]) => alike.sort(byHash).slice(0, draws[place]?.take))
    .sort(byHash)
    .map(({ row }) => row);
}

interface ItemRequest extends Pick<PickRequest, "id" | "keep" | "salt">, Pick<TallyRequest, "filters"> {
  readonly draws: readonly { readonly ids: readonly string[]; readonly take: number }[];
}

/** The same for whole items, whose ids are known. Where an item's rows differ in what is kept, one of them is shown. */
export async function pickItems(
  source: Source,
  { draws, filters = [], id: column, keep, salt }: ItemRequest,
): Promise<PickedRow[]> {
  const picked = draws.flatMap(({ ids, take }, samplingStratum) =>
    ids
      .map((id) => ({ samplingStratum, id, hash: hashOf(salt, id) }))
      .sort(byHash)
      .slice(0, take),
  );
  const key = { kind: "listed", column, values: picked.map(({ id }) => id) } as const;
  const { cells } = await source.tally({
    keys: [key, ...keep.map((name): Key => ({ kind: "text", column: name }))],
    filters: [...filters, { key, values: key.values }],
    maxCells: Number.MAX_SAFE_INTEGER,
  });
  const rows = new Map(
    cells
      .map(({ values }) => ({ values, hash: JSON.stringify(values) }))
      .sort(byHash)
      .reverse()
      .map(({ values: [id, ...kept] }) => [id, kept.map(textOf)]),
  );
  return picked.sort(byHash).flatMap(({ samplingStratum, id }) => {
    const kept = rows.get(id);
    return kept ? [{ samplingStratum, id, kept }] : [];
  });
}

// How a planned row was drawn. This is written in a column of the plan's file, masked so that it cannot sway the checker.

import type { Notice } from "../../spec/notice.js";

export const RECORD_COLUMN = "fairbound_draw";

/** The record is read only from validation files. In the data's own columns, it shows that a sheet was joined to them. */
export function joinedSheetNotices(columns: readonly string[]): Notice[] {
  if (!columns.includes(RECORD_COLUMN)) return [];
  const message = `The data hold a plan's answers (column "${RECORD_COLUMN}"), which are not a simple random sample. Read this way, they are right only with a proxy, and for the plan's own groups, prediction and strata. Pass the sheet as --validation instead.`;
  return [{ code: "plan-sheet-in-data", message }];
}

export interface DrawRecord {
  /** The id is kept here too, since spreadsheets rewrite ids such as 007. */
  readonly id: string;
  readonly idColumn: string;
  /** A fingerprint of the plan's sampling strata and their sizes, which its waves share. */
  readonly design: number;
  readonly byBand: boolean;
  readonly samplingStratum: number;
  /** The rows that could be drawn from this row's sampling stratum. Those checked earlier are not among them. */
  readonly stratumRows: number;
  /** The same over all sampling strata. */
  readonly allRows: number;
  /** The rows that had already been checked, outside this design. */
  readonly before: number;
  /** A fingerprint of each `where` condition. */
  readonly where: readonly number[];
}

/** The order is part of the file format. */
const FIELDS = [
  "id",
  "idColumn",
  "design",
  "byBand",
  "samplingStratum",
  "stratumRows",
  "allRows",
  "before",
  "where",
] as const;

/** 32-bit FNV-1a. */
export function fingerprint(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** XORs the bytes with pseudo-random ones. That hides any pattern from a reader's eye, but it is not encryption. */
function masked(bytes: Uint8Array, key: number): Uint8Array {
  let state = key;
  return bytes.map((byte) => {
    state = Math.imul(state, 1664525) + 1013904223;
    return byte ^ (state >>> 24);
  });
}

export function recordText(record: DrawRecord): string {
  const plain = JSON.stringify(FIELDS.map((field) => record[field]));
  const key = fingerprint(plain);
  return `v1_${key.toString(36)}_${btoa(String.fromCharCode(...masked(new TextEncoder().encode(plain), key)))}`;
}

/** Null if the text was altered. */
export function parseRecord(text: string): DrawRecord | null {
  const [, written, body = ""] =
    /^v1_([0-9a-z]+)_((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?)$/.exec(text.trim()) ?? [];
  if (written === undefined) return null;
  const key = Number.parseInt(written, 36);
  const plain = new TextDecoder().decode(
    masked(
      Uint8Array.from(atob(body), (character) => character.charCodeAt(0)),
      key,
    ),
  );
  if (fingerprint(plain) !== key) return null;
  const values: unknown[] = JSON.parse(plain);
  return Object.fromEntries(FIELDS.map((field, index) => [field, values[index]])) as unknown as DrawRecord;
}

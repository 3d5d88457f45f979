// How a planned row was drawn. This is written in a column of the plan's file, masked so that it cannot sway the checker.

export const RECORD_COLUMN = "fairbound_draw";

/** One sheet of a plan. */
export interface Wave {
  /** From 1, among the waves of its design. */
  readonly number: number;
  /** A fingerprint of the draw, which tells apart two sheets of one number. */
  readonly sheet: number;
  /** The plan's --budget when this wave was drawn. */
  readonly budget: number;
  /** The rows that it drew from this row's sampling stratum, and from all. They show when rows were deleted. */
  readonly drawn: number;
  readonly allDrawn: number;
  /** The share of the chance of error that the look after this wave spends, and what it leaves for later looks. */
  readonly share?: number;
  readonly rest?: number;
  /** This wave uses up the budget. */
  readonly isLast?: boolean;
  readonly untilSure?: boolean;
}

/** Sampling strata whose rows share items, which are therefore drawn at one rate. */
export interface LinkedStrata {
  readonly samplingStrata: readonly number[];
  /** The items that could be drawn. */
  readonly items: number;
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
  /** Version 1 of the record lacks this and `marks`. */
  readonly wave?: Wave;
  /** What the row held, as `marksOf` writes it. */
  readonly marks?: string;
  /** Where whole items were drawn. Then the wave counts items, and `samplingStratum` and `stratumRows` tell of the block. */
  readonly block?: LinkedStrata | null;
}

/** The orders are part of the file format. A later field goes at the end of its list, and older records lack it. */
const WAVE_FIELDS = [
  "number",
  "sheet",
  "budget",
  "drawn",
  "allDrawn",
  "share",
  "rest",
  "isLast",
  "untilSure",
] as const;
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
  "wave",
  "marks",
  "block",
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

export function recordText(record: DrawRecord & { readonly wave: Required<Wave> }): string {
  const wave = WAVE_FIELDS.map((field) => record.wave[field]);
  const plain = JSON.stringify(FIELDS.map((field) => (field === "wave" ? wave : record[field])));
  const key = fingerprint(plain);
  return `v2_${key.toString(36)}_${btoa(String.fromCharCode(...masked(new TextEncoder().encode(plain), key)))}`;
}

/** Null if the text was altered. */
export function parseRecord(text: string): DrawRecord | null {
  const [, written, body = ""] =
    /^v[12]_([0-9a-z]+)_((?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?)$/.exec(text.trim()) ?? [];
  if (written === undefined) return null;
  const key = Number.parseInt(written, 36);
  const plain = new TextDecoder().decode(
    masked(
      Uint8Array.from(atob(body), (character) => character.charCodeAt(0)),
      key,
    ),
  );
  if (fingerprint(plain) !== key) return null;
  const named = (fields: readonly string[], values: unknown[]) =>
    Object.fromEntries(fields.map((field, index) => [field, values[index]]));
  const { wave, ...record } = named(FIELDS, JSON.parse(plain));
  return { ...record, wave: Array.isArray(wave) ? named(WAVE_FIELDS, wave) : undefined } as DrawRecord;
}

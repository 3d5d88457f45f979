// A file's fields, held in memory by column.
import { memo } from "../collections/memo.js";
import { InputError } from "../spec/input-error.js";
import type { Notice } from "../spec/notice.js";
import { quote } from "../spec/phrases.js";
import { parseAmount } from "./amounts.js";
import type { DecimalMark } from "./numbers.js";

/** A browser's worker runs out of memory not far past these. */
export const HELD_LIMITS = { megabytes: 200, fields: 50_000_000 };

/** The input is too large to hold in memory. The command line can read it. */
export class TooLargeToHold extends InputError {}

export function checkFields(name: string, fields: number): void {
  if (fields > HELD_LIMITS.fields)
    throw new TooLargeToHold(`${quote(name)} has over ${HELD_LIMITS.fields / 1e6} million cells.`);
}

export function checkBytes(name: string, bytes: number): void {
  if (bytes > HELD_LIMITS.megabytes * 2 ** 20)
    throw new TooLargeToHold(`${quote(name)} holds over ${HELD_LIMITS.megabytes} MB.`);
}

/** Past this many different texts, as in a column of ids, looking each one up costs more than it saves. */
const MOST_SHARED = 2 ** 16;

/** Each row holds a code, which is the index of its text. A blank is the empty text. */
export class TextColumn {
  readonly texts: string[] = [];
  readonly codes: number[] = [];
  private readonly known = new Map<string, number>();

  /** No text is listed twice. */
  private get isShared(): boolean {
    return this.texts.length < MOST_SHARED;
  }

  push(text: string): void {
    let code = this.isShared ? this.known.get(text) : undefined;
    if (code === undefined) {
      code = this.texts.push(text) - 1;
      if (this.isShared) this.known.set(text, code);
    }
    this.codes.push(code);
  }

  padTo(rows: number): void {
    while (this.codes.length < rows) this.push("");
  }

  /** Each text's number, or NaN. They are kept, since the same column is counted again whenever a choice changes. */
  readonly numbers = memo((mark: DecimalMark | null) =>
    Float64Array.from(this.texts, (text) => parseAmount(text, mark) ?? Number.NaN),
  );

  at(row: number): string {
    return this.texts[this.codes[row] ?? -1] ?? "";
  }
}

export interface TextTable {
  /** As the file writes them, with any repeats. */
  readonly names: readonly string[];
  readonly columns: readonly TextColumn[];
  /** Those of the names that are paths into another column. */
  readonly paths?: readonly string[];
  readonly malformed: number;
  readonly warnings: readonly Notice[];
}

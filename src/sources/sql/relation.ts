import type { InputDescription } from "../../counts/query/source.js";
import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import type { Dialect } from "./dialect.js";

export interface Engine {
  readonly dialect: Dialect;
  query(sql: string): Promise<unknown[][]>;
  /** Saves a query's rows in order, and gives a query of them. A cluster saves nothing. */
  store?(sql: string, columns: number): Promise<string>;
  /** Readies the engine for queries that carry this many columns from start to end. */
  makeRoomFor?(columns: number): Promise<void>;
}

/** A number did not fit the range of an exact sum. */
export class Overflow extends InputError {}

/** The engine's strict reader refused a text file. */
export class UntidyText extends InputError {}

export interface SqlColumn {
  readonly name: string;
  /** The name as the file has it, with any padding. */
  readonly heading?: string;
  /** It repeats an earlier column's name and values, so it is only written again, and never offered. */
  readonly isCopy?: boolean;
  /** It lies inside another column, so it is never written again. */
  readonly isPath?: boolean;
  /** What the engine cannot keep when it writes the column again. */
  readonly loss?: string;
  /** The engine's name for its type, in upper case. */
  readonly type: string;
  /** SQL for its text and its number, for a type that plain casts would misread or read slowly. */
  readonly read?: { readonly text: string; readonly number: string };
}

export const TEXT = "VARCHAR";

/** Rows as an engine sees them. Users' column names stay out of later SQL: the columns are c0, c1 and so on. */
export interface Relation {
  readonly columns: readonly SqlColumn[];
  readonly sql: string;
  /** The rows of `sql`, less any that hold only separators. It reads every column, so it is slower. */
  readonly withoutBlankRows: string;
  /** The rows of `withoutBlankRows` in the input's order. It is given only after a join, which loses that order. */
  readonly inOrder?: string;
  /** A pass takes long enough to be worth a look at the first rows, which may show that it is bound to fail. */
  readonly isLarge: boolean;
  /** A query reads only the columns that it names, as in Parquet. */
  readonly isColumnar?: boolean;
  /** The character between fields, for rows that were text. */
  readonly delimiter: string | null;
  readonly malformed: number;
  readonly inputs: readonly InputDescription[];
  readonly warnings: readonly Notice[];
}

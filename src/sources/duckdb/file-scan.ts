import type { Control } from "../../counts/query/control.js";
import type { Condition } from "../../spec/condition.js";
import type { Notice } from "../../spec/notice.js";
import type { ReadingSettings } from "../../spec/options.js";
import type { Engine, SqlColumn } from "../sql/relation.js";

/** A file on disk, under the name that the user gave it. */
export interface LocalFile {
  readonly name: string;
  readonly path: string;
}

/** One file, ready for the engine. */
export interface FileScan {
  readonly columns: readonly SqlColumn[];
  readonly path: string;
  /**
   * A query of the files at `paths`, with the columns c0, c1 and so on, and then the fields in `more`. Files that give
   * the same query are read in one scan.
   */
  readonly select: (paths: string, more?: string) => string;
  /** The values of the last columns, which come from the names of its folders and not from `select`. */
  readonly folderValues?: readonly (string | null)[];
  /** Rows of only delimiters may still be in it. */
  readonly mayHoldBlankRows?: true;
  /** A query reads only the columns that it names. */
  readonly isColumnar?: true;
  readonly delimiter?: string;
  readonly malformed?: number;
  readonly warnings?: readonly Notice[];
}

/** What a reader of one format is given. */
export interface Opening {
  readonly reading: ReadingSettings;
  /** The columns that the user named, by which the header is found. */
  readonly wanted: readonly Condition[];
  readonly control: Control;
  readonly engine: () => Promise<Engine>;
  /** A new path in the temporary folder. */
  readonly scratch: () => string;
  /** Whether each row of a CSV file is checked before DuckDB sees it. If not, DuckDB may refuse the file. */
  readonly checksEveryRow: boolean;
}

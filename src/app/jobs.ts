// The options of a job, as the page holds them.
import { type OptionTable, pick } from "../spec/option.js";
import { READING_OPTIONS } from "../spec/options.js";

/** Options as a spec file writes them. */
export type SpecKeys = Readonly<Record<string, unknown>>;

/** These say where a command finds its data and puts its result, which the page settles in its own way. */
export const TERMINAL_KEYS = ["formatVersion", "input", "format", "report", "charts", "gate"];

/** These need DuckDB or a cluster. */
export const ENGINE_KEYS = ["join", "on", "query"];

/** These decide how a file's bytes become rows, so changing one means reading it again. */
export const LAYOUT_OPTIONS = pick(READING_OPTIONS, [
  "sheet",
  "records",
  "delimiter",
  "encoding",
  "columns",
  "skipBadRows",
  "decimal",
]);

export const valuesOf = <T = string>(value: unknown): T[] =>
  (value === undefined ? [] : [value].flat()) as T[];

/** A control that has been opened but not filled in holds a blank or an empty list. */
export const isAnswered = (value: unknown) =>
  valuesOf<unknown>(value).some((each) => each !== "" && each !== false);

/** Whether a tolerance is in the units of a number or a score, and not a difference of rates. */
export function hasOwnUnits({ predicted, criterion, metric }: SpecKeys): boolean {
  const names = valuesOf(isAnswered(criterion) ? criterion : metric);
  return (
    isAnswered(predicted) || (names.length > 0 && names.every((name) => /^(balance-|meanScore)/.test(name)))
  );
}

export const inPoints = (share: number) => Number((share * 100).toPrecision(12));

/** The answered options that a table has. One job may take a list where another takes one value. */
export function keysWithin(options: SpecKeys, table: OptionTable): SpecKeys {
  const entries = Object.entries(options)
    // An empty list of missing values says that only blanks are missing.
    .filter(([key, value]) => key in table && (isAnswered(value) || (key === "missing" && value)))
    .map(([key, value]) => {
      const values = valuesOf<unknown>(value).filter((each) => each !== "");
      return [key, Array.isArray(value) && (table[key]?.many || values.length > 1) ? values : values[0]];
    });
  return Object.fromEntries(entries);
}

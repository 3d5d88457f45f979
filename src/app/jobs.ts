// The questions that the app can answer. Each is a command of the same name, and takes that command's options.
import { AUDIT_OPTIONS } from "../spec/commands/audit.js";
import { COMPARE_OPTIONS } from "../spec/commands/compare.js";
import { IMPACT_OPTIONS } from "../spec/commands/impact.js";
import { SUBGROUP_OPTIONS, UNSEARCHABLE_OPTIONS } from "../spec/commands/subgroups.js";
import { TREND_OPTIONS } from "../spec/commands/trend.js";
import { type OptionTable, pick } from "../spec/option.js";
import { READING_OPTIONS } from "../spec/options.js";

/** Options as a spec file writes them. */
export type SpecKeys = Readonly<Record<string, unknown>>;

interface Job {
  readonly question: string;
  readonly name: string;
  readonly about: string;
  readonly table: OptionTable;
  /** Options that would change the answer's meaning. They are passed on so that the job refuses them by name. */
  readonly refuses?: OptionTable;
}

export type JobName = "audit" | "impact" | "compare" | "trend" | "subgroups";

export const JOBS: Readonly<Record<JobName, Job>> = {
  audit: {
    question: "Are the groups treated alike?",
    name: "An audit",
    about: "The gaps between groups, and how sure each one is.",
    table: AUDIT_OPTIONS,
  },
  impact: {
    question: "What are the impact ratios?",
    name: "A hiring audit",
    about: "The tables that New York City's Local Law 144 asks for.",
    table: IMPACT_OPTIONS,
  },
  compare: {
    question: "Did a new model narrow the gap?",
    name: "A comparison",
    about: "Two models' decisions on the same rows.",
    table: COMPARE_OPTIONS,
  },
  trend: {
    question: "Has the gap moved?",
    name: "A trend",
    about: "The gap in each period, for rows that have a date.",
    table: TREND_OPTIONS,
  },
  subgroups: {
    question: "Who is worst off?",
    name: "A subgroup search",
    about: "Every combination of several columns, against everyone else.",
    table: SUBGROUP_OPTIONS,
    refuses: UNSEARCHABLE_OPTIONS,
  },
};

export const JOB_NAMES = Object.keys(JOBS) as JobName[];

/** These say where a command finds its data and puts its result, which the page settles in its own way. */
export const TERMINAL_KEYS = ["formatVersion", "input", "format", "full", "report", "charts", "gate"];

/** These need DuckDB or a cluster. */
export const ENGINE_KEYS = ["join", "on", "query"];

/** These decide how a file's bytes become rows, so changing one means reading it again. */
export const LAYOUT_OPTIONS = pick(READING_OPTIONS, [
  "sheet",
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

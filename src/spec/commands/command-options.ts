// The options of the smaller commands, and the pieces that commands share.
import { type OptionsOf, type OptionTable, pick } from "../option.js";
import {
  GROUP_OPTIONS,
  MODEL_OPTIONS,
  PAIR_OPTION,
  PROXY_OPTIONS,
  QUALITY_OPTIONS,
  READING_OPTIONS,
  REPORT_OPTIONS,
  ROW_OPTIONS,
  VERDICT_OPTIONS,
} from "../options.js";
import { ADJUST_OPTION } from "./audit.js";

export const SEED = pick(VERDICT_OPTIONS, ["seed"]);
export const CONFIDENCE = pick(VERDICT_OPTIONS, ["confidence"]);
export const CLUSTER_ID = {
  id: { ...PROXY_OPTIONS.id, help: "a column of ids; the rows that share one are a cluster" },
} as const;
const twoShares = { type: "number", takes: "REF,GROUP", many: true, commas: true, min: 0, max: 1 } as const;
export const out = (help: string) => ({ out: { type: "text", takes: "FILE", help } }) as const;
export const oneGroup = {
  group: { ...GROUP_OPTIONS.group, help: "a protected attribute; with several, their intersection" },
} as const;

export const BOUND_OPTIONS = {
  precision: { ...twoShares, help: "the proxy's precision in the reference, then in the group" },
  recall: { ...twoShares, help: "its recall, in the same order" },
  ...pick(QUALITY_OPTIONS, ["diagonal", "closeness", "independence"]),
} as const satisfies OptionTable;
export type BoundOptions = OptionsOf<typeof BOUND_OPTIONS>;

export const SIMULATE_OPTIONS = {
  ...BOUND_OPTIONS,
  runs: {
    type: "number",
    takes: "N",
    whole: true,
    min: 1,
    max: 10_000_000,
    default: 100_000,
    help: "worlds to draw",
  },
  ...SEED,
} as const satisfies OptionTable;
export type SimulateOptions = OptionsOf<typeof SIMULATE_OPTIONS>;

export const SIMULATE_FILE_OPTIONS = {
  ...SIMULATE_OPTIONS,
  figures: { type: "text", takes: "DIR", help: "redraw the paper's Figures 4, 5 and 6 here, as SVG" },
} as const satisfies OptionTable;
export type SimulateFileOptions = OptionsOf<typeof SIMULATE_FILE_OPTIONS>;

export const BUDGET_OPTIONS = {
  budget: {
    type: "number",
    takes: "N",
    whole: true,
    min: 1,
    max: 100_000,
    help: "rows or items to check in all, counting those already checked",
  },
  targetWidth: {
    type: "number",
    takes: "W",
    min: 0,
    open: true,
    help: "find the budget for an interval this wide",
  },
  untilSure: { type: "flag", help: "check in waves, and stop at the first sure verdict or at the budget" },
  singleWave: { type: "flag", help: "spend the whole budget now, with no pilot" },
  keep: { type: "text", takes: "COL", many: true, help: "a column that the checker needs to see" },
  question: { type: "text", takes: "TEXT", help: "what the checker is asked, as a column of the sheet" },
  ...out("the CSV file of rows to check; without it, only the forecast is printed"),
} as const satisfies OptionTable;

/** What an audit is of, apart from how it is judged. */
const SUBJECT_OPTIONS = {
  ...GROUP_OPTIONS,
  ...MODEL_OPTIONS,
  ...ROW_OPTIONS,
  ...PAIR_OPTION,
  ...PROXY_OPTIONS,
} as const;

/** The user's own words. A plan hands them on to the audit command that it prints. */
export const WORD_OPTIONS = pick(REPORT_OPTIONS, ["yesMeans", "yesIs", "labelMeans"]);

export const PLAN_OPTIONS = {
  ...SUBJECT_OPTIONS,
  ...ADJUST_OPTION,
  ...WORD_OPTIONS,
  ...QUALITY_OPTIONS,
  ...VERDICT_OPTIONS,
  ...READING_OPTIONS,
  ...BUDGET_OPTIONS,
} as const;
export type PlanOptions = OptionsOf<typeof PLAN_OPTIONS>;

export const COUNT_OUT = {
  ...out("the count file to write, such as day.counts.json"),
  date: { type: "text", takes: "COL", help: "keep each day's counts apart, for `trend`" },
} as const;
export const COUNT_OPTIONS = {
  ...SUBJECT_OPTIONS,
  ...QUALITY_OPTIONS,
  ...VERDICT_OPTIONS,
  ...READING_OPTIONS,
  ...COUNT_OUT,
} as const;
export type CountOptions = OptionsOf<typeof COUNT_OPTIONS>;

const { query: _, ...FILE_OPTIONS } = READING_OPTIONS;

export { FILE_OPTIONS };

export const REBALANCE_OWN = {
  ...oneGroup,
  ...pick(GROUP_OPTIONS, ["bands"]),
  ...pick(MODEL_OPTIONS, ["label"]),
  to: {
    type: "choice",
    takes: "GOAL",
    choices: ["independence", "groups", "classes"],
    default: "independence",
    help: "make group and label independent, or even out the sizes",
  },
  method: {
    type: "choice",
    takes: "HOW",
    choices: ["weight", "oversample", "undersample"],
    default: "weight",
    help: "how to get there",
  },
  column: { type: "text", takes: "NAME", help: "the name of the new column (default: weight)" },
  targetWidth: {
    ...BUDGET_OPTIONS.targetWidth,
    max: 2,
    default: 0.1,
    help: "say how many more rows each group needs for intervals this wide",
  },
  ...CONFIDENCE,
  ...SEED,
  ...out("the rebalanced rows: .csv, .tsv or .parquet"),
} as const satisfies OptionTable;
export const REBALANCE_OPTIONS = { ...REBALANCE_OWN, ...FILE_OPTIONS } as const;
export type RebalanceOptions = OptionsOf<typeof REBALANCE_OPTIONS>;

export const STAND_IN_OWN = {
  ...oneGroup,
  ...pick(GROUP_OPTIONS, ["bands"]),
  ...pick(ROW_OPTIONS, ["where", "count"]),
} as const satisfies OptionTable;
export const STAND_IN_OPTIONS = { ...STAND_IN_OWN, ...FILE_OPTIONS } as const;
export type StandInOptions = OptionsOf<typeof STAND_IN_OPTIONS>;

export const COMPASS_OWN = {
  answer: { type: "text", takes: "NODE=ANSWER", many: true, help: "answer a question without a prompt" },
  ...out("write the definition and the reasoning into this spec file"),
} as const satisfies OptionTable;
export const COMPASS_DATA = {
  ...pick(GROUP_OPTIONS, ["group", "bands", "reference"]),
  ...pick(MODEL_OPTIONS, ["prediction", "score", "threshold", "label", "given"]),
  ...ROW_OPTIONS,
  ...PROXY_OPTIONS,
  ...pick(VERDICT_OPTIONS, ["tolerance"]),
} as const satisfies OptionTable;
export const COMPASS_OPTIONS = { ...COMPASS_OWN, ...COMPASS_DATA, ...READING_OPTIONS } as const;
export type CompassOptions = OptionsOf<typeof COMPASS_OPTIONS>;

export const DEMO_OPTIONS = {
  out: { type: "text", takes: "DIR", default: "fairbound-demo", help: "the folder for the demo's files" },
  report: { type: "text", takes: "FILE.html", help: "where to write the report (default: in that folder)" },
  ...SEED,
} as const satisfies OptionTable;
export type DemoOptions = OptionsOf<typeof DEMO_OPTIONS>;

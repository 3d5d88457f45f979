// The options of `thresholds` and `apply`.

import { msg } from "../message.js";
import { type OptionsOf, type OptionTable, pick } from "../option.js";
import {
  GROUP_OPTIONS,
  MODEL_OPTIONS,
  READING_OPTIONS,
  ROW_OPTIONS,
  SELECTION_REPORT_OPTIONS,
  VERDICT_OPTIONS,
} from "../options.js";
import { CLUSTER_ID, CONFIDENCE, FILE_OPTIONS, oneGroup, out, SEED } from "./command-options.js";

const cost = { type: "number", takes: "C", min: 0 } as const;
export const THRESHOLD_OWN = {
  ...oneGroup,
  ...pick(GROUP_OPTIONS, ["bands", "reference", "minGroup"]),
  ...pick(MODEL_OPTIONS, ["score", "scoreDirection", "label"]),
  threshold: { ...MODEL_OPTIONS.threshold, help: "the cut in use today, to compare the rules with" },
  ...pick(ROW_OPTIONS, ["where", "count", "weight", "cluster"]),
  ...CLUSTER_ID,
  objective: {
    type: "choice",
    takes: "NAME",
    choices: ["accuracy", "f-beta", "cost"],
    help: "what to make best (default: accuracy)",
  },
  beta: {
    type: "number",
    takes: "B",
    min: 0,
    open: true,
    help: "for f-beta, recall counts B times as much as precision (default: 1)",
  },
  falsePositiveCost: { ...cost, help: "for cost, the price of a false positive (default: 1)" },
  falseNegativeCost: { ...cost, help: "for cost, the price of a false negative (default: 1)" },
  criterion: {
    type: "choice",
    takes: "NAME",
    many: true,
    choices: ["demographic-parity", "equal-opportunity", "predictive-equality", "equalized-odds"],
    help: "the definition that the thresholds must meet",
  },
  tolerance: {
    ...VERDICT_OPTIONS.tolerance,
    max: 1,
    help: "the largest gap allowed between any two groups (default: 0.05)",
  },
  minRatio: {
    ...VERDICT_OPTIONS.minRatio,
    help: "limit ratios instead: no group's rate is under R times another's",
  },
  ...pick(VERDICT_OPTIONS, ["missingAtRandom"]),
  holdout: {
    type: "number",
    takes: "SHARE",
    min: 0,
    max: 0.9,
    default: 0.5,
    help: "the share of rows kept back to report on",
  },
  ...CONFIDENCE,
  ...SEED,
  ...out("save the chosen rule as JSON"),
  rule: {
    type: "choice",
    takes: "KIND",
    choices: ["single", "per-group"],
    help: msg`the rule that --out saves (default: one shown to help, or else the plain threshold)`,
  },
} as const satisfies OptionTable;
export const THRESHOLD_OPTIONS = {
  ...THRESHOLD_OWN,
  ...READING_OPTIONS,
  ...SELECTION_REPORT_OPTIONS,
} as const;
export type ThresholdOptions = OptionsOf<typeof THRESHOLD_OPTIONS>;

export const APPLY_OWN = {
  rule: { type: "text", takes: "FILE", help: msg`the rule that \`thresholds --out\` saved` },
  column: { type: "text", takes: "NAME", default: "decision", help: "the name of the new column" },
  ...out("the rows with their decisions: .csv, .tsv or .parquet"),
} as const satisfies OptionTable;
export const APPLY_OPTIONS = { ...APPLY_OWN, ...FILE_OPTIONS } as const;
export type ApplyOptions = OptionsOf<typeof APPLY_OPTIONS>;

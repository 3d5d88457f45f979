// The options of `trend`.

import type { OptionsOf, OptionTable, SettingsOf } from "../option.js";
import { FULL_OPTION, REPORT_OPTIONS } from "../options.js";
import { AUDIT_OPTIONS, OUTPUT_OPTIONS } from "./audit.js";

export const PERIOD_UNITS = ["day", "week", "month", "quarter", "year"] as const;
export type PeriodUnit = (typeof PERIOD_UNITS)[number];

export const PERIOD_OPTIONS = {
  date: { type: "text", takes: "COL", help: "each row's date; count files need none" },
  every: {
    type: "choice",
    takes: "PERIOD",
    choices: PERIOD_UNITS,
    help: "the length of a period (default: month, or what the dates or file names suggest)",
  },
  steadyPrecision: {
    type: "flag",
    help: "assume that what the proxy says is right equally often in every period, so that all checked rows speak for each",
  },
} as const satisfies OptionTable;

export const TREND_OUTPUT = {
  format: { ...OUTPUT_OPTIONS.format, choices: ["text", "json", "markdown"] },
  ...FULL_OPTION,
  ...REPORT_OPTIONS,
  gate: {
    type: "flag",
    help: "let the latest period set the exit status: 0 within, 1 exceeds, 3 otherwise; safe to run every period",
  },
} as const satisfies OptionTable;

const {
  adjust: _adjust,
  outcome: _outcome,
  pair: _pair,
  theorems: _theorems,
  ...SHARED_WITH_AUDIT
} = AUDIT_OPTIONS;

export const TREND_OPTIONS = { ...PERIOD_OPTIONS, ...SHARED_WITH_AUDIT, ...TREND_OUTPUT } as const;

/** An audit's options, with the dates and the periods. Each key is a flag of `fairbound trend` in camel case. */
export type TrendOptions = OptionsOf<typeof TREND_OPTIONS>;
export type TrendSpec = SettingsOf<typeof TREND_OPTIONS>;

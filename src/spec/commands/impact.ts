// The options of `impact`.

import { msg } from "../message.js";
import type { SettingsOf } from "../option.js";
import { type OptionsOf, type OptionTable, pick } from "../option.js";
import {
  GROUP_OPTIONS,
  PROXY_OPTIONS,
  QUALITY_OPTIONS,
  READING_OPTIONS,
  ROW_OPTIONS,
  SELECTION_REPORT_OPTIONS,
  UNKNOWN_OPTION,
  VERDICT_OPTIONS,
} from "../options.js";
import { CONFIDENCE } from "./command-options.js";

export const IMPACT_OWN = {
  ...pick(GROUP_OPTIONS, ["group", "merge", "bands"]),
  ...UNKNOWN_OPTION,
  prediction: { type: "condition", takes: "COND", help: "the person was selected" },
  score: {
    type: "text",
    takes: "COL",
    help: "a score: the rate is then the share above the whole sample's median",
  },
  selected: {
    type: "text",
    takes: "COL",
    help: msg`in a table of totals, how many of each row's --count were selected`,
  },
  exclude: {
    type: "text",
    takes: "CATEGORY",
    many: true,
    help: "leave this category, or ATTRIBUTE:CATEGORY, out of the ratios; it is still listed",
  },
  excludeSmall: { type: "flag", help: "leave categories under 2% out of the ratios; they are still listed" },
  ...pick(ROW_OPTIONS, ["where", "count", "cluster"]),
  ...pick(VERDICT_OPTIONS, ["missingAtRandom"]),
  ...CONFIDENCE,
} as const satisfies OptionTable;
export const IMPACT_PROXY = {
  ...pick(PROXY_OPTIONS, ["groupProxy", "groupProbability", "validation", "id"]),
  ...pick(QUALITY_OPTIONS, ["precision", "recall", "quality", "calibrated", "residual", "independence"]),
} as const satisfies OptionTable;
/** What 6 RCNY 5-301(d) and 5-303(a) ask a published summary to state, beside its tables. */
export const IMPACT_SUMMARY = {
  auditDate: { type: "text", takes: "DATE", help: "the date of this bias audit" },
  distributionDate: {
    type: "text",
    takes: "DATE",
    help: "the date on which the employer began to use the tool",
  },
  dataSource: { type: "text", takes: "TEXT", help: "where the data came from" },
  dataExplanation: {
    type: "text",
    takes: "TEXT",
    help: "what the data are; for test data, also why they were used and how they were made",
  },
  exclusionReason: {
    type: "text",
    takes: "TEXT",
    many: true,
    help: "the auditor's justification for excluding categories, or CATEGORY=TEXT for one",
  },
} as const satisfies OptionTable;
export const IMPACT_OPTIONS = {
  ...IMPACT_OWN,
  ...IMPACT_PROXY,
  ...IMPACT_SUMMARY,
  ...READING_OPTIONS,
  ...SELECTION_REPORT_OPTIONS,
} as const;
export type ImpactOptions = OptionsOf<typeof IMPACT_OPTIONS>;
export type ImpactSettings = SettingsOf<typeof IMPACT_OPTIONS> & { readonly input?: readonly string[] };

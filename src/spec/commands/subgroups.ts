import { msg } from "../message.js";
import { type OptionsOf, type OptionTable, pick, type SettingsOf } from "../option.js";
import {
  GROUP_OPTIONS,
  MODEL_OPTIONS,
  READING_OPTIONS,
  REPORT_OPTIONS,
  ROW_OPTIONS,
  VERDICT_OPTIONS,
} from "../options.js";
import { OUTPUT_OPTIONS } from "./audit.js";
import { CLUSTER_ID } from "./command-options.js";

export const LEAST_SUBGROUP = 30;

export const SEARCH_OPTIONS = {
  ...pick(GROUP_OPTIONS, ["group", "merge", "bands"]),
  codes: {
    type: "text",
    takes: "COL",
    many: true,
    help: msg`this --group's numbers are only names, so do not band or join them`,
  },
  depth: {
    type: "number",
    takes: "N",
    min: 1,
    whole: true,
    default: 3,
    help: "the most attributes that define one subgroup",
  },
  minGroup: { ...GROUP_OPTIONS.minGroup, help: `search no smaller subgroup (default: ${LEAST_SUBGROUP})` },
  ...pick(GROUP_OPTIONS, ["groupsAre"]),
  ...CLUSTER_ID,
} as const satisfies OptionTable;

const SEARCHED_MODEL_OPTIONS = pick(MODEL_OPTIONS, [
  "prediction",
  "score",
  "threshold",
  "scoreDirection",
  "label",
  "classes",
  "model",
]);

const SEARCH_OUTPUT_OPTIONS = {
  format: { ...OUTPUT_OPTIONS.format, choices: ["text", "json", "markdown"] },
  ...REPORT_OPTIONS,
  ...pick(OUTPUT_OPTIONS, ["gate"]),
} as const satisfies OptionTable;

export const SUBGROUP_OPTIONS = {
  ...SEARCH_OPTIONS,
  ...SEARCHED_MODEL_OPTIONS,
  ...ROW_OPTIONS,
  ...VERDICT_OPTIONS,
  ...READING_OPTIONS,
  ...SEARCH_OUTPUT_OPTIONS,
} as const satisfies OptionTable;

/** What to search and how to judge it. Each key is a flag of `fairbound subgroups` in camel case. */
export type SubgroupOptions = OptionsOf<typeof SUBGROUP_OPTIONS>;
export type SubgroupSettings = SettingsOf<typeof SUBGROUP_OPTIONS> & { readonly input?: readonly string[] };

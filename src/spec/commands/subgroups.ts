// The options of `subgroups`.

import { InputError } from "../input-error.js";
import { flagOf, type OptionsOf, type OptionTable, pick, type SettingsOf } from "../option.js";
import {
  GROUP_OPTIONS,
  MODEL_OPTIONS,
  PROXY_OPTIONS,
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
    help: "this --group's numbers are only names, so do not band or join them",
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
} as const satisfies OptionTable;

export const SEARCHED_MODEL_OPTIONS = pick(MODEL_OPTIONS, [
  "prediction",
  "score",
  "threshold",
  "scoreDirection",
  "label",
  "classes",
  "model",
]);

export const SEARCH_OUTPUT_OPTIONS = {
  format: { ...OUTPUT_OPTIONS.format, choices: ["text", "json", "markdown"] },
  ...REPORT_OPTIONS,
  ...pick(OUTPUT_OPTIONS, ["gate"]),
} as const satisfies OptionTable;

const PROXIED = "a proxy's errors could make or hide a subgroup's gap. Use fairbound audit --intersect";

/** These change what an audit means, so a spec that has one is refused rather than searched without it. Each help says why. */
export const UNSEARCHABLE_OPTIONS = {
  given: { ...MODEL_OPTIONS.given, help: "it has no strata. To search inside one, name it with --where" },
  predicted: { ...MODEL_OPTIONS.predicted, help: "it searches rates. Use fairbound audit --intersect" },
  actual: { ...MODEL_OPTIONS.actual, help: "it searches rates. Use fairbound audit --intersect" },
  labelProxy: { ...PROXY_OPTIONS.labelProxy, help: PROXIED },
  labelProxyScore: { ...PROXY_OPTIONS.labelProxyScore, help: PROXIED },
  givenProxy: { ...PROXY_OPTIONS.givenProxy, help: PROXIED },
  givenProxyScore: { ...PROXY_OPTIONS.givenProxyScore, help: PROXIED },
  groupProxy: { ...PROXY_OPTIONS.groupProxy, help: PROXIED },
  groupProbability: { ...PROXY_OPTIONS.groupProbability, help: PROXIED },
} as const satisfies OptionTable;

export const SUBGROUP_OPTIONS = {
  ...SEARCH_OPTIONS,
  ...SEARCHED_MODEL_OPTIONS,
  ...ROW_OPTIONS,
  ...CLUSTER_ID,
  ...VERDICT_OPTIONS,
  ...READING_OPTIONS,
  ...SEARCH_OUTPUT_OPTIONS,
} as const satisfies OptionTable;

/** What to search and how to judge it. Each key is a flag of `fairbound subgroups` in camel case. */
export type SubgroupOptions = OptionsOf<typeof SUBGROUP_OPTIONS>;
export type SubgroupSettings = SettingsOf<typeof SUBGROUP_OPTIONS> & { readonly input?: readonly string[] };

export function checkSearchable(options: object): void {
  for (const [key, { help }] of Object.entries(UNSEARCHABLE_OPTIONS)) {
    if ((options as Record<string, unknown>)[key] !== undefined)
      throw new InputError(`${flagOf(key)} cannot be used with subgroups: ${help}.`);
  }
}

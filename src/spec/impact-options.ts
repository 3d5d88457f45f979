// The options of `impact`.
import { CONFIDENCE } from "./command-options.js";
import { type OptionsOf, type OptionTable, pick } from "./option.js";
import { GROUP_OPTIONS, READING_OPTIONS, REPORT_OPTIONS, ROW_OPTIONS } from "./options.js";

export const IMPACT_OWN = {
  ...pick(GROUP_OPTIONS, ["group", "bands"]),
  prediction: { type: "condition", takes: "COND", help: "the person was selected" },
  score: {
    type: "text",
    takes: "COL",
    help: "a score: the rate is then the share above the whole sample's median",
  },
  excludeSmall: { type: "flag", help: "leave categories under 2% out of the ratios; they are still listed" },
  ...pick(ROW_OPTIONS, ["where", "count"]),
  ...CONFIDENCE,
} as const satisfies OptionTable;
export const IMPACT_OPTIONS = { ...IMPACT_OWN, ...READING_OPTIONS, ...REPORT_OPTIONS } as const;
export type ImpactOptions = OptionsOf<typeof IMPACT_OPTIONS>;

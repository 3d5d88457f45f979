import {
  ASSUMPTIONS,
  GROUP_OPTIONS,
  KNOWN_QUALITY,
  MODEL_OPTIONS,
  PAIR_OPTION,
  PROXY_OPTIONS,
  READING_OPTIONS,
  ROW_OPTIONS,
  VERDICT_OPTIONS,
} from "../spec/options.js";

export const READING = "Reading the data";

/** The flags that describe an audit, as `audit`, `plan` and `count` all show them. */
export const AUDIT_SECTIONS = {
  Groups: GROUP_OPTIONS,
  "The model (COND is hired, risk=Medium,High, risk!=Low, decile>=5 or risk>p97)": MODEL_OPTIONS,
  Rows: { ...ROW_OPTIONS, ...PAIR_OPTION },
  "A proxy": PROXY_OPTIONS,
  "What is known of the proxy": KNOWN_QUALITY,
  Judging: VERDICT_OPTIONS,
  [READING]: READING_OPTIONS,
  "Assumptions that narrow a proxy's bounds (checked rows need none)": ASSUMPTIONS,
};

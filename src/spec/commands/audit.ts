import { InputError } from "../input-error.js";
import { flagOf, type OptionsOf, type OptionTable, type SettingsOf } from "../option.js";
import {
  GROUP_OPTIONS,
  MODEL_OPTIONS,
  PROXY_OPTIONS,
  QUALITY_OPTIONS,
  READING_OPTIONS,
  REPORT_OPTIONS,
  ROW_OPTIONS,
  VERDICT_OPTIONS,
} from "../options.js";

/** Options that say how to hand over the result, and have no part in its numbers. */
export const OUTPUT_OPTIONS = {
  format: {
    type: "choice",
    takes: "FORMAT",
    choices: ["text", "json", "markdown", "csv"],
    help: "what to print",
  },
  theorems: { type: "flag", help: "also print each theorem's bound, and the measured γ and ε" },
  ...REPORT_OPTIONS,
  gate: { type: "flag", help: "let the verdict set the exit status: 0 within, 1 exceeds, 3 otherwise" },
} as const satisfies OptionTable;

export const AUDIT_OPTIONS = {
  formatVersion: { type: "number", min: 1, max: 1, whole: true, help: "the version of the spec format" },
  input: { type: "text", many: true, help: "the data, where the command names none" },
  ...GROUP_OPTIONS,
  ...MODEL_OPTIONS,
  ...ROW_OPTIONS,
  ...PROXY_OPTIONS,
  ...QUALITY_OPTIONS,
  ...VERDICT_OPTIONS,
  ...READING_OPTIONS,
  ...OUTPUT_OPTIONS,
} as const satisfies OptionTable;

/** What to audit and how to judge it. Each key is a flag of `fairbound audit` in camel case. */
export type AuditOptions = OptionsOf<typeof AUDIT_OPTIONS>;

/** Audit options once checked, with their defaults. */
export type Spec = SettingsOf<typeof AUDIT_OPTIONS>;

type Key = keyof Spec;
const PROXIES: Key[] = ["labelProxy", "givenProxy"];

/** Each option does nothing without one of these, and an option is never silently ignored. */
const NEEDS: readonly (readonly [Key, readonly Key[]])[] = [
  ["threshold", ["score"]],
  ["scoreBands", ["score"]],
  ["classes", ["prediction"]],
  ["validation", PROXIES],
  ["id", PROXIES],
  ["theorems", PROXIES],
  ...Object.keys(QUALITY_OPTIONS).map((key) => [key as Key, PROXIES] as const),
  ["gate", ["criterion"]],
  ["gate", ["tolerance", "minRatio"]],
];

const CLASHES: readonly (readonly [Key, Key, string])[] = [
  [
    "labelProxy",
    "givenProxy",
    "the errors of two proxies cannot yet be bounded together. Audit with one at a time",
  ],
  ["tolerance", "minRatio", "the gap that matters is a difference or a ratio. Keep one"],
  ["classes", "score", "one score cannot describe several classes. Leave one out"],
  ["quality", "precision", "both state the proxy's precision. Keep one"],
  ["quality", "recall", "both state the proxy's recall. Keep one"],
];

/** Refuses options that contradict each other, or that would have no effect. */
export function checkSpec(spec: Spec): void {
  const has = (key: Key) => spec[key] !== undefined;
  if (!has("group")) throw new InputError("Name the protected attribute to compare by: --group COL");
  if (!has("prediction") && !has("score")) {
    throw new InputError("Name the model's decision with --prediction COND, or its score with --score COL.");
  }
  for (const [first, second, why] of CLASHES) {
    if (has(first) && has(second)) {
      throw new InputError(`${flagOf(first)} and ${flagOf(second)} cannot be used together: ${why}.`);
    }
  }
  for (const [key, needed] of NEEDS) {
    if (has(key) && !needed.some(has)) {
      throw new InputError(
        `${flagOf(key)} needs ${needed.map(flagOf).join(" or ")}. Add it, or leave ${flagOf(key)} out.`,
      );
    }
  }
  const inScoreUnits = spec.criterion?.every((name) => name.startsWith("balance-"));
  if (spec.tolerance !== undefined && spec.tolerance > 1 && !inScoreUnits) {
    throw new InputError(
      `--tolerance ${spec.tolerance} would pass any gap in a rate. For ${spec.tolerance} points, give ${spec.tolerance / 100}.`,
    );
  }
  if (spec.intersect && spec.group?.length === 1) {
    throw new InputError("--intersect needs at least two attributes. Add another --group.");
  }
}

// The options of `compare`.

import type { Condition } from "../condition.js";
import { conditionText } from "../condition.js";
import { InputError } from "../input-error.js";
import { flagOf, mention, msg } from "../message.js";
import { fold } from "../names.js";
import { type OptionsOf, type OptionTable, pick, type SettingsOf } from "../option.js";
import { FULL_OPTION, MODEL_OPTIONS, REPORT_OPTIONS } from "../options.js";
import { quote } from "../phrases.js";
import { AUDIT_OPTIONS, OUTPUT_OPTIONS, type Spec, withoutRows } from "./audit.js";

export const COMPARED_MODELS = {
  baseline: {
    type: "condition",
    takes: "COND",
    help: msg`the old model said yes; with --predicted, the old model's column`,
  },
  baselineScore: { type: "text", takes: "COL", help: msg`or its score (default: the same as --score)` },
  baselineThreshold: { type: "number", takes: "T", help: "and that score's threshold" },
  prediction: { ...MODEL_OPTIONS.prediction, help: "the new model said yes" },
  score: { ...MODEL_OPTIONS.score, help: "or its score" },
  threshold: { ...MODEL_OPTIONS.threshold, help: "and that score's threshold" },
  predicted: { ...MODEL_OPTIONS.predicted, help: "or, for numeric models, the new model's column" },
  ...pick(MODEL_OPTIONS, ["scoreDirection", "label", "classes", "actual", "given"]),
} as const satisfies OptionTable;

const COMPARE_OUTPUT = {
  format: { ...OUTPUT_OPTIONS.format, choices: ["text", "json", "markdown"] },
  ...FULL_OPTION,
  ...REPORT_OPTIONS,
  gate: {
    type: "flag",
    help: "exit 0 if no gap can have grown by more than the tolerance, 1 if one has, 3 otherwise",
  },
} as const satisfies OptionTable;

const {
  model: _model,
  scoreBands: _bands,
  outcome: _outcome,
  theorems: _theorems,
  ...FROM_AUDIT
} = AUDIT_OPTIONS;
export const COMPARE_OPTIONS = { ...FROM_AUDIT, ...COMPARED_MODELS, ...COMPARE_OUTPUT } as const;

/** The two models and how to judge them. Each key is a flag of `fairbound compare` in camel case. */
export type CompareOptions = OptionsOf<typeof COMPARE_OPTIONS>;
export type CompareSpec = SettingsOf<typeof COMPARE_OPTIONS>;

/** The options that `bothModels` turns into a list of two. */
const MODEL_KEYS = [
  "baseline",
  "baselineScore",
  "baselineThreshold",
  "prediction",
  "predicted",
  "score",
  "threshold",
  "scoreDirection",
] as const;

type BothModels = { readonly prediction: readonly Condition[] } | { readonly predicted: readonly string[] };

/** The baseline and then the new model, as an audit of both would name them. */
function bothModels(spec: CompareSpec): BothModels {
  const has = (key: keyof CompareSpec) => spec[key] !== undefined;
  const { baseline, score, threshold, baselineScore = score, baselineThreshold } = spec;
  const models = [
    ...(spec.prediction ?? []),
    ...(spec.predicted ?? []),
    ...(score === undefined ? [] : [score]),
  ];
  if (models.length !== 1) {
    throw new InputError(
      models.length === 0
        ? msg`Name the new model with --prediction COND, with --score COL and --threshold T, or with --predicted COL.`
        : msg`compare takes one new model, from one --prediction, --score or --predicted. Name the old one with --baseline.`,
    );
  }
  const clash = (["baselineScore", "baselineThreshold"] as const).find(has);
  if (clash && has("baseline"))
    throw new InputError(msg`--baseline and ${mention(clash)} both name the old model. Keep one.`);
  if (has("score") !== has("threshold")) {
    throw new InputError(
      msg`${has("score") ? msg`--score needs --threshold` : msg`--threshold needs --score`}: compare sets one model's decisions against another's.`,
    );
  }
  if (has("baselineScore") && !has("baselineThreshold"))
    throw new InputError(
      msg`--baseline-score needs --baseline-threshold, even where both models share a threshold.`,
    );
  if (has("baselineThreshold") && baselineScore === undefined)
    throw new InputError(msg`--baseline-threshold needs --baseline-score. Add it.`);
  if (has("scoreDirection") && baselineScore === undefined)
    throw new InputError(msg`--score-direction needs --score or --baseline-score. Add one, or leave it out.`);
  const cutting = (["score", "baselineScore"] as const).find(has);
  const whole = (["classes", "predicted"] as const).find(has);
  if (cutting && whole)
    throw new InputError(
      msg`${mention(whole)} and ${mention(cutting)} cannot be used together: a threshold gives yes or no.`,
    );

  const cut = (column?: string, at?: number): Condition | undefined =>
    column === undefined || at === undefined
      ? undefined
      : { column, [spec.scoreDirection === "low" ? "atMost" : "atLeast"]: at };
  const [old, current = ""] = [
    baseline ?? cut(baselineScore, baselineThreshold),
    cut(score, threshold) ?? models[0],
  ];
  if (old === undefined) throw new InputError(msg`Name the old model to compare with: --baseline COND`);
  if (fold(conditionText(old)) === fold(conditionText(current)))
    throw new InputError(
      `The baseline and the new model are both ${quote(conditionText(old))}. Name two models.`,
    );
  return has("predicted") ? { predicted: [old, current].map(conditionText) } : { prediction: [old, current] };
}

type ModelKey = (typeof MODEL_KEYS)[number];

export const withoutModels = <T extends object>(options: T) =>
  Object.fromEntries(
    Object.entries(options).filter(([key]) => !MODEL_KEYS.includes(key as ModelKey)),
  ) as Omit<T, ModelKey>;

/** An audit of both models, whose rows are counted by the two together. */
export interface PairedSettings extends Spec {
  readonly paired: true;
  readonly modelFlags: readonly string[];
}

export function pairedSettings(spec: CompareSpec): PairedSettings {
  const named = (keys: readonly ModelKey[]) => flagOf(keys.find((key) => spec[key] !== undefined) ?? "score");
  const modelFlags = [named(["baseline", "baselineScore"]), named(["prediction", "predicted"])];
  return { ...withoutModels(spec), ...bothModels(spec), paired: true, modelFlags };
}

/** The settings as a result records them, with the two models as they were `written`. */
export function recordedSpec(settings: PairedSettings, written: CompareSpec, id: string | null): CompareSpec {
  const { paired: _paired, modelFlags: _flags, ...shared } = withoutModels(withoutRows(settings));
  const models = Object.entries(pick(written, MODEL_KEYS)).filter(([, value]) => value !== undefined);
  return { ...shared, ...Object.fromEntries(models), ...(id !== null && { id }) } as CompareSpec;
}

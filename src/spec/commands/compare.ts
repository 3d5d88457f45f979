// The options of `compare`.

import type { Condition } from "../condition.js";
import { conditionText } from "../condition.js";
import { InputError } from "../input-error.js";
import { flagOf, mention, msg } from "../message.js";
import { fold } from "../names.js";
import { type OptionsOf, type OptionTable, pick, type SettingsOf } from "../option.js";
import { FULL_OPTION, MODEL_OPTIONS, REPORT_OPTIONS } from "../options.js";
import { quote } from "../phrases.js";
import { AUDIT_OPTIONS, JUDGES, OUTPUT_OPTIONS, type Spec, withoutRows } from "./audit.js";

export const COMPARED_MODELS = {
  baseline: {
    type: "condition",
    takes: "COND",
    help: msg`the old model said yes; with --predicted, the old model's column`,
  },
  baselineScore: { type: "text", takes: "COL", help: msg`or its score (default: the same as --score)` },
  baselineThreshold: { type: "number", takes: "T", help: "and that score's threshold" },
  prediction: {
    ...MODEL_OPTIONS.prediction,
    help: "the new model said yes; repeat it for several challengers",
  },
  score: { ...MODEL_OPTIONS.score, many: true, help: "or its score" },
  threshold: { ...MODEL_OPTIONS.threshold, help: "and the threshold of each score" },
  sameRate: { type: "flag", help: "or cut each score so that it says yes as often as the old model" },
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
  adjust: _adjust,
  model: _model,
  pair: _pair,
  scoreBands: _bands,
  outcome: _outcome,
  theorems: _theorems,
  ...FROM_AUDIT
} = AUDIT_OPTIONS;
export const COMPARE_OPTIONS = { ...FROM_AUDIT, ...COMPARED_MODELS, ...COMPARE_OUTPUT } as const;

/** The two models and how to judge them. Each key is a flag of `fairbound compare` in camel case. */
export type CompareOptions = OptionsOf<typeof COMPARE_OPTIONS>;
export type CompareSpec = SettingsOf<typeof COMPARE_OPTIONS>;
/** As a result records them: one score stands by itself, and several in a list. */
export type RecordedSpec = Omit<CompareSpec, "score"> & Pick<CompareOptions, "score">;

/** The options that `allModels` turns into one list. */
const MODEL_KEYS = [
  "baseline",
  "baselineScore",
  "baselineThreshold",
  "prediction",
  "predicted",
  "score",
  "threshold",
  "sameRate",
  "scoreDirection",
] as const;

/** Every two of them are set side by side, so the work grows as the square of their number. */
const MOST_CHALLENGERS = 20;

export const cutAt = (column: string, at: number | string, end?: "high" | "low"): Condition => ({
  column,
  [end === "low" ? "atMost" : "atLeast"]: at,
});

/** `models` has the baseline first. */
export function checkDistinct(models: readonly Condition[]): void {
  const texts = models.map(conditionText);
  const firstLike = (text: string) => texts.findIndex((other) => fold(other) === fold(text));
  const twice = texts.find((text, place) => firstLike(text) < place);
  if (twice === undefined) return;
  throw new InputError(
    firstLike(twice) === 0
      ? `The baseline and the new model are both ${quote(twice)}. Name two models.`
      : `Two of the new models are both ${quote(twice)}. Keep one.`,
  );
}

function checkModels(spec: CompareSpec): void {
  const has = (key: keyof CompareSpec) => spec[key] !== undefined;
  const { prediction = [], predicted = [], score = [] } = spec;
  const challengers = prediction.length + predicted.length + score.length;
  const judge = JUDGES.find(has);
  if (judge && (challengers > 1 || has("score")))
    throw new InputError(
      msg`${mention(judge)} stands in for one new model, whose true column is its --prediction or --predicted. Leave out the others.`,
    );
  if (challengers === 0 && !judge)
    throw new InputError(
      msg`Name the new model with --prediction COND, with --score COL and --threshold T, or with --predicted COL.`,
    );
  if (challengers > MOST_CHALLENGERS)
    throw new InputError(
      `compare takes up to ${MOST_CHALLENGERS} new models, not ${challengers}. Name fewer.`,
    );
  if (has("prediction") && has("predicted"))
    throw new InputError(
      msg`--prediction and --predicted cannot be used together: a decision cannot be compared with a number.`,
    );
  const clash = (["baselineScore", "baselineThreshold"] as const).find(has);
  if (clash && has("baseline"))
    throw new InputError(msg`--baseline and ${mention(clash)} both name the old model. Keep one.`);
  const [cut, otherCut] = (["threshold", "sameRate"] as const).filter(has);
  if (otherCut)
    throw new InputError(msg`--threshold and --same-rate both say where to cut a score. Keep one.`);
  if (has("score") !== (cut !== undefined)) {
    throw new InputError(
      msg`${cut ? msg`${mention(cut)} needs --score` : msg`--score needs --threshold or --same-rate`}: compare sets one model's decisions against another's.`,
    );
  }
  if (has("baselineScore") && !has("baselineThreshold"))
    throw new InputError(
      msg`--baseline-score needs --baseline-threshold, even where both models share a threshold.`,
    );
  if (has("baselineThreshold") && !has("baselineScore") && score.length !== 1)
    throw new InputError(msg`--baseline-threshold needs --baseline-score. Add it.`);
  if (has("scoreDirection") && !has("baselineScore") && !has("score"))
    throw new InputError(msg`--score-direction needs --score or --baseline-score. Add one, or leave it out.`);
  const cutting = (["score", "baselineScore"] as const).find(has);
  const whole = (["classes", "predicted"] as const).find(has);
  if (cutting && whole)
    throw new InputError(
      msg`${mention(whole)} and ${mention(cutting)} cannot be used together: a threshold gives yes or no.`,
    );
}

type Models = { readonly prediction: readonly Condition[] } | { readonly predicted: readonly string[] };

/** The baseline and then the challengers, as an audit of all would name them. Under `sameRate`, scores are cut at their medians until the rows are seen. */
function allModels(spec: CompareSpec): Models {
  checkModels(spec);
  const { prediction = [], predicted = [], score = [], threshold = "p50", scoreDirection } = spec;
  const { baselineScore = score[0] ?? "", baselineThreshold } = spec;
  const old =
    baselineThreshold === undefined ? spec.baseline : cutAt(baselineScore, baselineThreshold, scoreDirection);
  if (old === undefined) throw new InputError(msg`Name the old model to compare with: --baseline COND`);
  const models = [
    old,
    ...prediction,
    ...predicted,
    ...score.map((column) => cutAt(column, threshold, scoreDirection)),
  ];
  checkDistinct(models);
  return spec.predicted ? { predicted: models.map(conditionText) } : { prediction: models };
}

type ModelKey = (typeof MODEL_KEYS)[number];

export const withoutModels = <T extends object>(options: T) =>
  Object.fromEntries(
    Object.entries(options).filter(([key]) => !MODEL_KEYS.includes(key as ModelKey)),
  ) as Omit<T, ModelKey>;

/** An audit of all the models, whose rows are counted by their decisions together. */
export interface PairedSettings extends Spec {
  readonly paired: true;
  readonly modelFlags: readonly string[];
  /** The column of each model that is a score, the baseline first. */
  readonly scores: readonly (string | undefined)[];
  /** The end of the scores that means yes. */
  readonly scoreEnd?: "high" | "low";
}

export function pairedSettings(spec: CompareSpec): PairedSettings {
  const old = (["baseline", "baselineScore"] as const).find((key) => spec[key] !== undefined) ?? "score";
  const others = (["prediction", "predicted", "score"] as const).flatMap(
    (key) => spec[key]?.map(() => key) ?? [],
  );
  const modelFlags = [old, ...others].map((key) => flagOf(key));
  const { score = [], baselineScore = score[0] } = spec;
  const decisions = others.filter((key) => key !== "score").map(() => undefined);
  return {
    ...withoutModels(spec),
    ...allModels(spec),
    paired: true,
    modelFlags,
    scores: [old === "baseline" ? undefined : baselineScore, ...decisions, ...score],
    scoreEnd: spec.scoreDirection,
  };
}

/** The settings as a result records them, with the models as they were `written`. */
export function recordedSpec(
  settings: PairedSettings,
  written: CompareSpec,
  id: string | null,
): RecordedSpec {
  const {
    paired: _paired,
    modelFlags: _flags,
    scores: _scores,
    scoreEnd: _end,
    ...shared
  } = withoutModels(withoutRows(settings));
  const score = written.score?.length === 1 ? written.score[0] : written.score;
  const models = Object.entries({ ...pick(written, MODEL_KEYS), score }).filter(
    ([, value]) => value !== undefined,
  );
  return { ...shared, ...Object.fromEntries(models), ...(id !== null && { id }) } as RecordedSpec;
}

import { InputError } from "../input-error.js";
import { listMessages, mention, msg, type Wording } from "../message.js";
import { fold } from "../names.js";
import type { OptionsOf, OptionTable, SettingsOf } from "../option.js";
import {
  FULL_OPTION,
  GROUP_OPTIONS,
  MODEL_OPTIONS,
  PAIR_OPTION,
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
  full: { ...FULL_OPTION.full, help: msg`print everything; with --pair, also give the flipped cases' ids` },
  theorems: { type: "flag", help: "also print each theorem's bound, and the measured γ and ε" },
  ...REPORT_OPTIONS,
  gate: { type: "flag", help: "let the verdict set the exit status: 0 within, 1 exceeds, 3 otherwise" },
} as const satisfies OptionTable;

export const ADJUST_OPTION = {
  adjust: {
    type: "text",
    takes: "COL",
    many: true,
    help: "compare rows that are alike in this column of numbers or categories",
  },
} as const satisfies OptionTable;

export const AUDIT_OPTIONS = {
  formatVersion: { type: "number", min: 1, max: 1, whole: true, help: "the version of the spec format" },
  input: { type: "text", many: true, help: "the data, where the command names none" },
  ...GROUP_OPTIONS,
  ...MODEL_OPTIONS,
  ...ADJUST_OPTION,
  ...ROW_OPTIONS,
  ...PAIR_OPTION,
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
export const JUDGES = ["predictionProxy", "predictionProxyScore"] as const;
const PROXIES_BY_ROLE: readonly (readonly Key[])[] = [
  JUDGES,
  ["labelProxy", "labelProxyScore"],
  ["givenProxy", "givenProxyScore"],
  ["groupProxy", "groupProbability"],
];
const PROXIES = PROXIES_BY_ROLE.flat();
const STATED_QUALITY = Object.keys(QUALITY_OPTIONS) as Key[];

/** Each option does nothing without one of these, and an option is never silently ignored. */
const NEEDS: readonly (readonly [Key, readonly Key[]])[] = [
  ["threshold", ["score"]],
  ["scoreBands", ["score"]],
  ["classes", ["prediction"]],
  ["scoreDirection", ["score"]],
  ["actual", ["predicted"]],
  ["calibrated", ["groupProbability"]],
  ["residual", ["calibrated"]],
  ["theorems", PROXIES],
  ...STATED_QUALITY.map((key) => [key, PROXIES] as const),
  ["gate", ["criterion", "metric"]],
  ["gate", ["tolerance", "minRatio"]],
];

const CLASHES: readonly (readonly [Key, Key, Wording])[] = [
  ...(["prediction", "score", "label", "labelProxy", "labelProxyScore", "criterion"] as const).map(
    (key) =>
      [
        "predicted",
        key,
        msg`a numeric model is judged by --actual and --metric. Audit a classifier in a run of its own`,
      ] as const,
  ),
  ...(["yesMeans", "yesIs", "labelMeans"] as const).map(
    (key) => ["predicted", key, "a numeric model says no yes or no. Leave the second out"] as const,
  ),
  ...(["groupProxy", "groupProbability"] as const).flatMap((key) =>
    (["diagonal", "closeness", "theorems"] as const).map(
      (other) =>
        [key, other, "the theory behind the second is of a label or a covariate. Leave it out"] as const,
    ),
  ),
  ...JUDGES.flatMap((judge) =>
    (
      [
        [["labelProxy", "labelProxyScore"], "only one of the decision and its label can be a guess"],
        [["score", "classes", "actual"], "a judge stands in for a yes or no, or for one rating"],
        [["diagonal", "closeness", "independence", "theorems"], "the second is about a known decision"],
      ] as const
    ).flatMap(([keys, why]) => keys.map((key) => [judge, key, `${why}. Leave one out`] as const)),
  ),
  [
    "predicted",
    "predictionProxy",
    msg`a number's stand-in is a number. Name it with --prediction-proxy-score`,
  ],
  ["pair", "adjust", "the variants of one case are alike already. Leave the second out"],
  ["pair", "count", "a case needs rows of its own. Give the rows themselves"],
  ["pair", "weight", msg`each case counts once. To weight the rows, name the cases with --cluster`],
  ...(["groupProxy", "groupProbability"] as const).map(
    (key) => ["pair", key, "a case's variants must be known, not guessed. Leave one out"] as const,
  ),
  ["residual", "independence", "each is another assumption about the probabilities. Keep one"],
  ["classes", "labelProxyScore", "one score cannot describe several classes. Leave one out"],
  ["tolerance", "minRatio", "the gap that matters is a difference or a ratio. Keep one"],
  ["classes", "score", "one score cannot describe several classes. Leave one out"],
  ["quality", "precision", "both state the proxy's precision. Keep one"],
  ["quality", "recall", "both state the proxy's recall. Keep one"],
];

/** Refuses options that contradict each other, or that would have no effect. */
export function checkSpec(spec: Spec): void {
  const has = (key: Key) => spec[key] !== undefined;
  if (!has("group")) throw new InputError(msg`Name the protected attribute to compare by: --group COL`);
  if (!has("prediction") && !has("score") && !has("predicted") && !JUDGES.some(has)) {
    throw new InputError(
      msg`Name the model's decision with --prediction COND, its score with --score COL, or its number with --predicted COL.`,
    );
  }
  for (const [first, second, why] of CLASHES) {
    if (has(first) && has(second)) {
      throw new InputError(msg`${mention(first)} and ${mention(second)} cannot be used together: ${why}.`);
    }
  }
  for (const [key, needed] of NEEDS) {
    if (has(key) && !needed.some(has)) {
      const flags = needed.map((each) => mention(each));
      const what = needed === PROXIES ? msg`a proxy, such as --label-proxy` : listMessages(flags, "or");
      throw new InputError(msg`${mention(key)} needs ${what}. Add it, or leave ${mention(key)} out.`);
    }
  }
  if (JUDGES.some(has)) checkJudged(spec);
  const proxies = PROXIES_BY_ROLE.filter((keys) => keys.some(has));
  if (
    has("independence") &&
    (has("groupProxy") || has("groupProbability")) &&
    !(spec.independence === "proxy" && has("calibrated"))
  )
    throw new InputError(
      msg`--independence, for an inferred group, must be proxy, and needs --group-probability and --calibrated too.`,
    );
  const ofGroups: Key[] = ["calibrated", "residual"];
  const stated = STATED_QUALITY.find((key) => has(key) && !ofGroups.includes(key));
  if (stated && proxies.length > 1)
    throw new InputError(
      msg`With two proxies, ${mention(stated)} could describe either. Leave it out, and check some rows: fairbound plan picks them.`,
    );
  if (
    has("validation") &&
    proxies.length > 1 &&
    !JUDGES.some(has) &&
    !has("label") &&
    !has("given") &&
    !has("groupProxy") &&
    !has("groupProbability")
  )
    throw new InputError(msg`With two proxies, name the true column of each, with --label and --given.`);
  const inScoreUnits =
    has("predicted") ||
    (spec.criterion?.every((name) => name.startsWith("balance-")) ??
      spec.metric?.every((name) => name.startsWith("meanScore")));
  if (spec.tolerance !== undefined && spec.tolerance > 1 && !inScoreUnits) {
    throw new InputError(
      msg`--tolerance ${spec.tolerance} would pass any gap in a rate. For ${spec.tolerance} points, give ${spec.tolerance / 100}.`,
    );
  }
  if (spec.pair !== undefined && spec.group?.some((column) => fold(column) === fold(spec.pair ?? "")))
    throw new InputError(msg`--pair names the case, and --group the variant, so they must be two columns.`);
  if (has("pair") && spec.metric?.includes("auc"))
    throw new InputError(
      msg`--pair cannot be used with --metric=auc, which ranks rows across cases. Name the cases with --cluster.`,
    );
  if (spec.intersect && spec.group?.length === 1) {
    throw new InputError(msg`--intersect needs at least two attributes. Add another --group.`);
  }
}

export function checkUnpaired({ pair }: Pick<Spec, "pair">): void {
  if (pair !== undefined)
    throw new InputError(
      msg`--pair needs the rows, since counts do not hold cases. Audit the rows, or count them with --cluster.`,
    );
}

function checkJudged(spec: Spec & { readonly paired?: boolean }): void {
  const { prediction = [], predicted = [], paired } = spec;
  if (prediction.length + predicted.length > (paired ? 2 : 1))
    throw new InputError(
      msg`A judge stands in for one --prediction or --predicted. For several models, give each its own rows, and name them with --model.`,
    );
  const stated = predicted.length > 0 && STATED_QUALITY.find((key) => spec[key] !== undefined);
  if (stated)
    throw new InputError(
      msg`${mention(stated)} describes a yes or no, not a rating. Check some rows instead.`,
    );
}

/** The options as a result records them: checked rows that were passed in memory are left out. */
export function withoutRows<S extends Pick<Spec, "validation">>({ validation = [], ...rest }: S): S {
  const files = validation.filter((entry) => typeof entry === "string");
  return { ...rest, ...(files.length > 0 && { validation: files }) } as S;
}

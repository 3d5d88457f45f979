// Every metric, defined once. The exact value, the bounds and the corrected estimate all read these tables.

import type { Need } from "../counts/layout/roles.js";
import type { NumericMeasure } from "../counts/query/formula.js";

export type Outcome = "tp" | "fp" | "fn" | "tn";
export type Confusion = Readonly<Record<Outcome, number>>;
export const OUTCOMES = ["tp", "fp", "fn", "tn"] as const;

export function outcomeOf(prediction: boolean, label: boolean): Outcome {
  if (prediction) return label ? "tp" : "fp";
  return label ? "fn" : "tn";
}

interface Described {
  readonly title: string;
  readonly needs: readonly Need[];
  readonly undefinedWhen: string;
}

/** The cells `of` as a share of the cells `among`. Each cell counts once, unless `weights` says otherwise. */
export interface Rate extends Described {
  readonly of: readonly Outcome[];
  readonly among: readonly Outcome[];
  readonly weights?: Partial<Confusion>;
}

/** The mean of a numeric column over the cells `among`. */
export interface Mean extends Described {
  /** A "fit" is no column, but depends on each row's score and label. */
  readonly meanOf: "score" | "outcome" | "fit" | NumericMeasure;
  /** The metric is the mean's square root. */
  readonly root?: true;
  readonly among: readonly Outcome[];
}

const both = ["prediction", "label"] as const;
const numeric = ["predicted", "actual"] as const;
const scored = ["label", "score"] as const;
const everyone = { among: OUTCOMES, undefinedWhen: "the group has no rows here" } as const;
const positives = { among: ["tp", "fn"], undefinedWhen: "nobody in the group has a positive label" } as const;
const negatives = { among: ["fp", "tn"], undefinedWhen: "nobody in the group has a negative label" } as const;
const selected = { among: ["tp", "fp"], undefinedWhen: "nobody in the group was selected" } as const;
const rejected = { among: ["fn", "tn"], undefinedWhen: "everybody in the group was selected" } as const;

export function fBeta(beta: number): Rate {
  return {
    title: `F${beta} score`,
    of: ["tp"],
    among: ["tp", "fp", "fn"],
    weights: { tp: 1 + beta ** 2, fn: beta ** 2 },
    needs: both,
    undefinedWhen: "nobody in the group was selected or has a positive label",
  };
}

export const RATES = {
  selectionRate: { title: "Selection rate", of: ["tp", "fp"], ...everyone, needs: ["prediction"] },
  baseRate: { title: "Base rate", of: ["tp", "fn"], ...everyone, needs: ["label"] },
  truePositiveRate: { title: "True positive rate", of: ["tp"], ...positives, needs: both },
  falsePositiveRate: { title: "False positive rate", of: ["fp"], ...negatives, needs: both },
  trueNegativeRate: { title: "True negative rate", of: ["tn"], ...negatives, needs: both },
  falseNegativeRate: { title: "False negative rate", of: ["fn"], ...positives, needs: both },
  precision: { title: "Precision", of: ["tp"], ...selected, needs: both },
  negativePredictiveValue: { title: "Negative predictive value", of: ["tn"], ...rejected, needs: both },
  falseDiscoveryRate: { title: "False discovery rate", of: ["fp"], ...selected, needs: both },
  falseOmissionRate: { title: "False omission rate", of: ["fn"], ...rejected, needs: both },
  accuracy: { title: "Accuracy", of: ["tp", "tn"], ...everyone, needs: both },
  f1: fBeta(1),
  fHalf: fBeta(0.5),
  f2: fBeta(2),
  /** The base rate inside one score band. */
  calibration: {
    title: "Positive label rate",
    of: ["tp", "fn"],
    ...everyone,
    needs: ["label", "score"],
  },
} as const satisfies Record<string, Rate>;

export const MEANS = {
  meanScorePositive: {
    title: "Mean score of positives",
    meanOf: "score",
    ...positives,
    needs: ["label", "score"],
  },
  meanScoreNegative: {
    title: "Mean score of negatives",
    meanOf: "score",
    ...negatives,
    needs: ["label", "score"],
  },
  auc: {
    title: "AUC",
    meanOf: "fit",
    among: OUTCOMES,
    undefinedWhen: "the group lacks positive or negative labels",
    needs: scored,
  },
  brierScore: { title: "Brier score", meanOf: "fit", ...everyone, needs: scored },
  meanOutcome: { title: "Mean outcome", meanOf: "outcome", ...everyone, needs: ["outcome"] },
  meanOutcomeSelected: {
    title: "Mean outcome of the selected",
    meanOf: "outcome",
    ...selected,
    needs: ["outcome", "prediction"],
  },
  meanPrediction: { title: "Mean prediction", meanOf: "prediction", ...everyone, needs: ["predicted"] },
  /** Predicted minus actual, so it is above 0 where the model predicts too much. Of a score, it is the score minus the label. */
  meanError: { title: "Mean error", meanOf: "error", ...everyone, needs: numeric },
  meanAbsoluteError: { title: "Mean absolute error", meanOf: "absoluteError", ...everyone, needs: numeric },
  rootMeanSquaredError: {
    title: "Root mean squared error",
    meanOf: "squaredError",
    root: true,
    ...everyone,
    needs: numeric,
  },
} as const satisfies Record<string, Mean>;

export type RateName = keyof typeof RATES;
export type MeanName = keyof typeof MEANS;

/** `numberSelected` compares counts, not rates: its difference is 2s − 1 for the group's share s of the pair's. */
export type MetricName = RateName | MeanName | "numberSelected";

export const METRICS: Readonly<Record<MetricName, Described>> = {
  ...RATES,
  ...MEANS,
  numberSelected: {
    title: "Number selected",
    needs: ["prediction"],
    undefinedWhen: "nobody in either group was selected",
  },
};

export const isRate = (metric: MetricName): metric is RateName => metric in RATES;
export const isMean = (metric: MetricName): metric is MeanName => metric in MEANS;

/** AUC, F1 and Brier keep their capitals. */
export const titleInSentence = (metric: MetricName) =>
  METRICS[metric].title.replace(/^(?!Brier)[A-Z][a-z]/, (start) => start.toLowerCase());

export type ScoreMetric = "auc" | "brierScore" | "meanError";
type Model = { readonly numeric?: object };

/** The metrics of how well a score fits the labels. The mean error is one unless the model is numeric. */
export const isScoreMetric = (metric: MetricName, { numeric }: Model): metric is ScoreMetric =>
  metric === "auc" || metric === "brierScore" || (metric === "meanError" && !numeric);

export const needsUnder = (metric: MetricName, model: Model): readonly Need[] =>
  isScoreMetric(metric, model) ? scored : METRICS[metric].needs;

/** What one row of each outcome adds to a rate's numerator and denominator. */
export function coefficients(rate: Rate): { readonly numerator: Confusion; readonly denominator: Confusion } {
  const over = (cells: readonly Outcome[]) => {
    const of = (cell: Outcome) => (cells.includes(cell) ? (rate.weights?.[cell] ?? 1) : 0);
    return { tp: of("tp"), fp: of("fp"), fn: of("fn"), tn: of("tn") };
  };
  return { numerator: over(rate.of), denominator: over(rate.among) };
}

/** A rate's value on a confusion matrix, or null where its denominator is empty. */
export function rateOf(rate: Rate, confusion: Confusion): number | null {
  const over = (cells: readonly Outcome[]) =>
    cells.reduce((total, cell) => total + (rate.weights?.[cell] ?? 1) * confusion[cell], 0);
  const denominator = over(rate.among);
  return denominator > 0 ? over(rate.of) / denominator : null;
}

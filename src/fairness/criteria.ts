import type { CriterionName } from "../spec/options.js";
import type { MetricName } from "./metrics.js";

export interface Criterion {
  readonly title: string;
  readonly family: keyof typeof FAMILIES;
  /** Each must be equal across groups, on its own: opposite gaps never cancel. */
  readonly metrics: readonly MetricName[];
  /** It has no meaning without strata. */
  readonly needsGiven?: true;
  readonly asks: string;
}

export const FAMILIES = {
  independence: "The decision does not depend on the group.",
  separation: "Among people with the same true outcome, the decision does not depend on the group.",
  sufficiency: "The same decision means the same in every group.",
} as const;

export const CRITERIA: Readonly<Record<CriterionName, Criterion>> = {
  "demographic-parity": {
    title: "Demographic parity",
    family: "independence",
    metrics: ["selectionRate"],
    asks: "Is each group selected at the same rate?",
  },
  "conditional-statistical-parity": {
    title: "Conditional statistical parity",
    family: "independence",
    metrics: ["selectionRate"],
    needsGiven: true,
    asks: "Comparing like with like, is each group selected at the same rate?",
  },
  "equal-selection-parity": {
    title: "Equal selection parity",
    family: "independence",
    metrics: ["numberSelected"],
    asks: "Is the same number selected from each group?",
  },
  "equalized-odds": {
    title: "Equalized odds",
    family: "separation",
    metrics: ["truePositiveRate", "falsePositiveRate"],
    asks: "Are both kinds of error as common in each group?",
  },
  "equal-opportunity": {
    title: "Equal opportunity",
    family: "separation",
    metrics: ["truePositiveRate"],
    asks: "Are true cases found as often in each group?",
  },
  "predictive-equality": {
    title: "Predictive equality",
    family: "separation",
    metrics: ["falsePositiveRate"],
    asks: "Are false alarms as common in each group?",
  },
  "balance-positive": {
    title: "Balance for the positive class",
    family: "separation",
    metrics: ["meanScorePositive"],
    asks: "Do true cases get the same average score in each group?",
  },
  "balance-negative": {
    title: "Balance for the negative class",
    family: "separation",
    metrics: ["meanScoreNegative"],
    asks: "Do the other cases get the same average score in each group?",
  },
  "conditional-use-accuracy-equality": {
    title: "Conditional use accuracy equality",
    family: "sufficiency",
    metrics: ["precision", "negativePredictiveValue"],
    asks: "Are both a yes and a no right as often in each group?",
  },
  "predictive-parity": {
    title: "Predictive parity",
    family: "sufficiency",
    metrics: ["precision"],
    asks: "Is a yes right as often in each group?",
  },
  calibration: {
    title: "Calibration",
    family: "sufficiency",
    metrics: ["calibration"],
    asks: "Does the same score mean the same chance in each group?",
  },
};

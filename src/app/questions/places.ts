// Which screen has each option's control. An option that is not listed is among the details' "Every other option".
import { QUALITY_OPTIONS } from "../../spec/options.js";
import type { Step } from "../state/steps.js";

export const SCORE_KEYS = [
  "score",
  "threshold",
  "sameRate",
  "scoreDirection",
  "baselineScore",
  "baselineThreshold",
  "predicted",
  "actual",
  "selected",
  "classes",
];
export const QUALITY_KEYS = Object.keys(QUALITY_OPTIONS);
export const FILE_KEYS = [
  "records",
  "skipBadRows",
  "delimiter",
  "encoding",
  "decimal",
  "dateOrder",
  "columns",
];
export const COVER_KEYS = [
  "title",
  "system",
  "author",
  "period",
  "auditDate",
  "distributionDate",
  "dataSource",
  "dataExplanation",
];
export const MISSING_KEYS = ["alsoMissing", "accept", "missing"];
export const EXCLUSION_KEYS = ["excludeSmall", "exclude", "exclusionReason"];

const PLACES: Partial<Record<Step, readonly string[]>> = {
  data: ["sheet", ...FILE_KEYS],
  columns: [
    ...[
      "group",
      "bands",
      "intersect",
      "baseline",
      "prediction",
      "yesMeans",
      "yesIs",
      "label",
      "labelMeans",
      "given",
      "adjust",
      "date",
      "every",
    ],
    ...[
      "groupProxy",
      "groupProbability",
      "labelProxy",
      "labelProxyScore",
      "givenProxy",
      "givenProxyScore",
      "predictionProxy",
      "predictionProxyScore",
      "validation",
      "id",
    ],
    ...SCORE_KEYS,
    ...MISSING_KEYS,
    ...QUALITY_KEYS,
  ],
  details: [
    "cluster",
    "pair",
    "weight",
    "count",
    "where",
    "criterion",
    "reasoning",
    "tolerance",
    "minRatio",
    "reference",
    ...EXCLUSION_KEYS,
    ...COVER_KEYS,
  ],
};

export const hasOwnPlace = (key: string) => Object.values(PLACES).some((keys) => keys.includes(key));

export const stepOfOption = (key: string) =>
  (Object.keys(PLACES) as Step[]).find((step) => PLACES[step]?.includes(key)) ?? "details";

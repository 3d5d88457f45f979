// The options that commands share, in the sections that `--help` shows.

import { msg } from "./message.js";
import type { OptionTable, SettingsOf } from "./option.js";

export const CRITERION_NAMES = [
  "demographic-parity",
  "conditional-statistical-parity",
  "equal-selection-parity",
  "equalized-odds",
  "equal-opportunity",
  "predictive-equality",
  "balance-positive",
  "balance-negative",
  "conditional-use-accuracy-equality",
  "predictive-parity",
  "calibration",
] as const;
export type CriterionName = (typeof CRITERION_NAMES)[number];

export const METRIC_NAMES = [
  "selectionRate",
  "baseRate",
  "truePositiveRate",
  "falsePositiveRate",
  "trueNegativeRate",
  "falseNegativeRate",
  "precision",
  "negativePredictiveValue",
  "falseDiscoveryRate",
  "falseOmissionRate",
  "accuracy",
  "f1",
  "fHalf",
  "f2",
  "calibration",
  "numberSelected",
  "meanScorePositive",
  "meanScoreNegative",
  "auc",
  "brierScore",
  "meanPrediction",
  "meanError",
  "meanAbsoluteError",
  "rootMeanSquaredError",
] as const;

export const DEFAULT_TOLERANCE = 0.05;

export const UNKNOWN_OPTION = {
  unknown: {
    type: "text",
    takes: "WORDING",
    many: true,
    help: 'a group value that means unknown, in place of the usual ones such as "Decline to *"',
  },
} as const satisfies OptionTable;

const share = { type: "number", min: 0, max: 1 } as const;

export const GROUP_OPTIONS = {
  group: {
    type: "text",
    takes: "COL",
    many: true,
    help: "a protected attribute, or a condition such as age>=60",
  },
  merge: {
    type: "text",
    takes: "COL=A,B",
    many: true,
    help: msg`treat these values of a --group or --given as one, named A`,
  },
  intersect: { type: "flag", help: "also compare the attributes' intersection" },
  bands: {
    type: "text",
    takes: "COL=EDGES",
    many: true,
    help: msg`cut a --group or --given of numbers or dates, as age=25,45`,
  },
  reference: {
    type: "text",
    takes: "GROUP",
    many: true,
    help: "the group to compare with, or ATTRIBUTE:GROUP (default: the largest)",
  },
  minGroup: {
    type: "number",
    takes: "N",
    min: 1,
    whole: true,
    help: "list smaller groups, but do not judge them",
  },
  groupsAre: {
    type: "choice",
    choices: ["guessed"],
    help: "marks a stored file whose groups are guesses: nothing passes until groupProxy names the guess",
  },
} as const satisfies OptionTable;

export const MODEL_OPTIONS = {
  prediction: { type: "condition", takes: "COND", many: true, help: "the model said yes" },
  score: { type: "text", takes: "COL", help: "the model's score" },
  threshold: { type: "number", takes: "T", help: "the prediction is score >= T" },
  scoreDirection: {
    type: "choice",
    takes: "END",
    choices: ["high", "low"],
    help: "the end of the score that means yes (default: high); with low, the prediction is score <= T",
  },
  scoreBands: {
    type: "number",
    takes: "EDGES",
    many: true,
    commas: true,
    help: "edges of the score bands, as 0.2,0.5 (default: about ten bands)",
  },
  label: { type: "condition", takes: "COND", help: "the true outcome is yes" },
  classes: { type: "flag", help: "prediction and label hold classes: audit each against the rest" },
  predicted: {
    type: "text",
    takes: "COL",
    many: true,
    help: "a numeric model's prediction, such as a price",
  },
  actual: { type: "text", takes: "COL", help: "the number that it should have predicted" },
  model: { type: "text", takes: "COL", help: "the file is in long form: audit each value's rows as a model" },
  outcome: { type: "text", takes: "COL", help: "a numeric outcome to average by group" },
  given: {
    type: "condition",
    takes: "COND|COL",
    many: true,
    help: "compare only inside the condition, or inside each value of a column",
  },
} as const satisfies OptionTable;

export const ROW_OPTIONS = {
  where: { type: "condition", takes: "COND", many: true, help: "use only these rows" },
  count: { type: "text", takes: "COL", help: "each row stands for this many rows" },
  weight: { type: "text", takes: "COL", help: "each row has this survey weight" },
  cluster: {
    type: "text",
    takes: "COL",
    many: true,
    help: "rows with one value, such as a household's, are not independent",
  },
} as const satisfies OptionTable;

export const PAIR_OPTION = {
  pair: {
    type: "text",
    takes: "COL",
    help: msg`rows with one value are variants of one case, and each --group is compared within cases`,
  },
} as const satisfies OptionTable;

export const PROXY_OPTIONS = {
  labelProxy: {
    type: "condition",
    takes: "COND",
    help: msg`a noisy stand-in for --label, known for every row`,
  },
  givenProxy: { type: "condition", takes: "COND|COL", help: msg`a noisy stand-in for the first --given` },
  labelProxyScore: {
    type: "text",
    takes: "COL",
    help: msg`a probability or score that stands in for --label`,
  },
  givenProxyScore: { type: "text", takes: "COL", help: msg`one that stands in for the first --given` },
  predictionProxy: {
    type: "condition",
    takes: "COND",
    help: msg`a judge's verdict on what the model did, which stands in for --prediction`,
  },
  predictionProxyScore: {
    type: "text",
    takes: "COL",
    help: msg`a judge's score or rating, which stands in for --prediction or --predicted`,
  },
  groupProxy: { type: "text", takes: "COL", help: msg`a guess at the first --group, known for every row` },
  groupProbability: {
    type: "text",
    takes: "GROUP=COL",
    many: true,
    help: msg`the chance that a row is in this group of the first --group`,
  },
  validation: { type: "table", takes: "FILE", many: true, help: "checked rows in another file" },
  id: { type: "text", takes: "COL", help: "match checked rows to the data by this column" },
} as const satisfies OptionTable;

export const KNOWN_QUALITY = {
  precision: {
    type: "quality",
    takes: "X",
    many: true,
    help: "the proxy's precision: 0.9, 0.85..1 or GROUP=0.9",
  },
  recall: { type: "quality", takes: "X", many: true, help: "the proxy's recall, in the same forms" },
  overallPrecision: { type: "quality", takes: "X", help: "its precision over all groups together" },
  overallRecall: { type: "quality", takes: "X", help: "its recall over all groups together" },
  qualitySpread: { ...share, takes: "S", help: "each group's quality is within S of the overall one" },
  quality: { type: "table", takes: "FILE", help: "a published table of class, precision and recall" },
} as const satisfies OptionTable;

export const ASSUMPTIONS = {
  diagonal: {
    ...share,
    takes: "E",
    help: "assume that the model says yes to missed rows and false alarms at rates within E",
  },
  closeness: { ...share, takes: "E", help: "assume that the groups' rates differ by one shift, to within E" },
  independence: {
    type: "choice",
    takes: "CASE",
    choices: ["both", "proxy", "truth"],
    help: "assume that the prediction is independent of this, given the rest",
  },
  calibrated: { type: "flag", help: "assume that the group probabilities are right for these rows" },
  residual: {
    ...share,
    takes: "E",
    help: "also assume that, at equal probabilities, a group's rate is within E of everyone else's",
  },
} as const satisfies OptionTable;

export const QUALITY_OPTIONS = { ...KNOWN_QUALITY, ...ASSUMPTIONS } as const;

export const VERDICT_OPTIONS = {
  criterion: {
    type: "choice",
    takes: "NAME",
    many: true,
    commas: true,
    choices: CRITERION_NAMES,
    help: "the definition to be judged by",
  },
  metric: {
    type: "choice",
    takes: "NAME",
    many: true,
    commas: true,
    choices: METRIC_NAMES,
    help: "the metrics to show, and to judge if no criterion is named",
  },
  tolerance: {
    type: "number",
    takes: "D",
    min: 0,
    help: `the difference that matters (default: ${DEFAULT_TOLERANCE}, which is 5 points)`,
  },
  minRatio: { ...share, open: true, takes: "R", help: "judge ratios instead: R to 1/R is within tolerance" },
  missingAtRandom: {
    type: "flag",
    help: "assume that rows with a blank or skipped value are like the others of their kind",
  },
  confidence: {
    ...share,
    // Anything lower is an alpha, given by mistake.
    min: 0.25,
    open: true,
    takes: "C",
    default: 0.95,
    help: "the level at which intervals hold together",
  },
  seed: { type: "number", takes: "N", whole: true, default: 1, help: "the same seed gives the same result" },
  reasoning: { type: "reason", many: true, help: "why this criterion was chosen, as the compass writes it" },
} as const satisfies OptionTable;

export const READING_OPTIONS = {
  join: { type: "text", takes: "FILE", many: true, help: "add the columns of another file" },
  on: {
    type: "text",
    takes: "COL[=COL]",
    many: true,
    help: msg`each --join's key: the data's, then the file's; A,B for two columns`,
  },
  sheet: { type: "text", takes: "NAME", help: "the workbook's sheet, by name or number" },
  records: { type: "text", takes: "PATH", help: "where the rows lie in a JSON document, as results.results" },
  delimiter: { type: "text", takes: "CHAR", help: "the character between fields (default: detected)" },
  encoding: { type: "text", takes: "NAME", help: "the text encoding (default: detected)" },
  decimal: { type: "choice", takes: "MARK", choices: ["point", "comma"], help: "the decimal mark" },
  dateOrder: {
    type: "choice",
    takes: "ORDER",
    choices: ["day-first", "month-first", "year-first"],
    help: "how to read a date such as 03/04/25",
  },
  columns: {
    type: "text",
    takes: "A,B,C",
    many: true,
    commas: true,
    help: "names for a file with no header",
  },
  missing: {
    type: "text",
    takes: "A,B",
    many: true,
    commas: true,
    help: "values that mean missing, besides blank, in place of the usual NA, NULL, #N/A and so on",
  },
  alsoMissing: {
    type: "text",
    takes: "A,B",
    many: true,
    commas: true,
    help: "more values that mean missing, such as -99",
  },
  accept: {
    type: "text",
    takes: "VALUE",
    many: true,
    help: "a value that looks missing or mistaken, but means what it says",
  },
  skipBadRows: { type: "flag", help: "count malformed rows and go on" },
  query: { type: "text", takes: "SQL", help: "on Trino, read this query's rows in place of a table" },
} as const satisfies OptionTable;
export type ReadingSettings = SettingsOf<typeof READING_OPTIONS>;

export const REPORT_OPTIONS = {
  report: { type: "text", takes: "FILE.html", help: "also write a self-contained HTML report" },
  charts: { type: "text", takes: "DIR", help: "also save each chart as an SVG file" },
  yesMeans: {
    type: "text",
    takes: "WORDS",
    help: 'what the model\'s yes does to a person, such as "hired" or "flagged"',
  },
  yesIs: {
    type: "choice",
    takes: "WHAT",
    choices: ["good", "bad"],
    help: "whether a yes is good to get; only then is anyone called worse off",
  },
  labelMeans: {
    type: "text",
    takes: "YES,NO",
    many: true,
    commas: true,
    help: 'what the true outcomes are, as "reoffended,did not reoffend"',
  },
  title: { type: "text", takes: "TEXT", help: "the report's title" },
  system: { type: "text", takes: "TEXT", help: "the system that is audited, for the report" },
  author: { type: "text", takes: "TEXT", help: "who audits it" },
  period: { type: "text", takes: "TEXT", help: "the time that the data cover" },
} as const satisfies OptionTable;

const { labelMeans: _, ...withoutLabelWords } = REPORT_OPTIONS;
/** For reports that have no sentence about true outcomes. */
export const SELECTION_REPORT_OPTIONS = withoutLabelWords;

export const FULL_OPTION = {
  full: { type: "flag", help: "print everything, and not only the answer that fits one screen" },
} as const satisfies OptionTable;

// What the page calls each option. One that is not listed goes by its key and its help.
import { upperFirst } from "../../report/wording.js";
import { flagOf, type MessagePart, messageParts, type Wording } from "../../spec/message.js";

/** An option's label and, where its help for the command line will not do, a hint. */
const LABELS: Readonly<Record<string, readonly [label: string, hint?: string]>> = {
  group: ["Groups"],
  prediction: ["Decision", ""],
  baseline: ["Old decision", ""],
  label: ["True outcome", ""],
  adjust: ["Adjust for", ""],
  given: ["Like with like", ""],
  date: ["Date", ""],
  every: ["Period", ""],
  score: ["Score", "With a true outcome, this adds how well the score fits each group."],
  threshold: [
    "Threshold",
    "A score of at least this is a yes. Leave it blank if you chose a decision above.",
  ],
  scoreDirection: ["The end of the score that means yes", ""],
  sameRate: ["Cut each score to say yes as often as the old model", "In place of a threshold."],
  baselineScore: ["Old score", ""],
  baselineThreshold: ["Old threshold", ""],
  predicted: ["Predicted number", "For a model that gives a price or an amount, in place of a decision."],
  actual: ["True number", ""],
  selected: ["Number selected", "For a table of totals that has a row for each category."],
  classes: ["The decision and the outcome hold classes", "Each class is audited against the rest."],
  yesMeans: [
    "Someone who gets a yes is…",
    "Such as “hired”, “approved” or “flagged”. The answer uses your word.",
  ],
  yesIs: ["Is a yes good to get?", "Without this, the answer cannot say who is worse off."],
  labelMeans: ["Words for the true outcome"],
  groupProxy: ["Guessed group", ""],
  groupProbability: ["Each group's probability"],
  predictionProxy: ["The judge's verdict", ""],
  predictionProxyScore: ["The judge's score or rating", "In place of the verdict, or beside it."],
  pair: ["The case that each row is a variant of", ""],
  full: ["List the cases that flipped", "The report then gives their ids, up to 1,000 each way."],
  labelProxy: ["Guessed outcome", ""],
  givenProxy: ["Guessed column", ""],
  labelProxyScore: ["A probability of the outcome", "In place of the guess, or beside it."],
  givenProxyScore: ["A probability of the like-with-like column", "In place of the guess, or beside it."],
  validation: ["Checked rows in another file", ""],
  id: ["Row id", "The column that names each row, by which checked rows are matched."],
  precision: [
    "Precision",
    "How often the guess is right when it says yes: 0.9, a range 0.85..1, or GROUP=0.9, one a line.",
  ],
  recall: ["Recall", "How many of the true cases the guess finds, in the same forms."],
  quality: ["A published table of quality"],
  calibrated: [
    "The probabilities are right for these rows",
    "This is an assumption, and the answer says so.",
  ],
  cluster: ["Rows belong together by", ""],
  weight: ["Survey weight", "Each row counts in proportion to this column."],
  count: ["People in each row", "For a table of totals."],
  where: ["Use only some rows", ""],
  criterion: ["Definition"],
  scoreBands: ["Score bands", "Where each band starts, one a line. Left blank, there are about ten."],
  model: ["Model's name", "If the file has a row for each model, each is audited apart."],
  outcome: ["Amount to average by group", ""],
  theorems: ["Show each theorem's bound", ""],
  residual: ["Largest gap at equal probabilities", "A further assumption, as a share: 0.02 is 2 points."],
  metric: ["Metrics", "The metrics to show, and to judge if no definition is chosen."],
  tolerance: ["Tolerance"],
  minRatio: ["Least ratio", "Judge ratios in place of differences: 0.8 is the four-fifths rule."],
  reference: ["Compare with", ""],
  intersect: ["Also compare combinations of the groups", ""],
  minGroup: ["Smallest group to judge", ""],
  confidence: ["Confidence"],
  depth: ["Most columns in one subgroup", ""],
  excludeSmall: ["Leave out small categories", "Those under 2% get no ratio. They are still listed."],
  exclude: ["Or leave out these categories", "One a line."],
  bands: ["Bands", "Cut a column of numbers or dates, as age=25,45. One a line."],
  merge: ["Merge values", "Treat several values as one, as race=Black,African-American. One a line."],
  title: ["Title of the report", ""],
  system: ["The system or tool that is audited", ""],
  author: ["Auditor", ""],
  period: ["The time that the data cover", ""],
  auditDate: ["Date of this audit", ""],
  distributionDate: ["Date on which the tool was first used", ""],
  dataSource: ["Where the data came from", ""],
  dataExplanation: [
    "What the data are",
    "For test data, also say why they were used and how they were made.",
  ],
  exclusionReason: [
    "Why categories were left out",
    "For one category alone, write CATEGORY=REASON. One a line.",
  ],
  sheet: ["Sheet", ""],
  records: ["Where the rows are", "In a JSON document, such as results.results."],
  delimiter: ["Character between fields", "Such as ; or |. Left blank, it is detected."],
  encoding: ["Text encoding", "Such as windows-1252. Left blank, it is detected."],
  decimal: ["Decimal mark", ""],
  dateOrder: ["Order of a date such as 03/04/2025", ""],
  columns: ["Column names", "For a file that has no header. One a line."],
  skipBadRows: ["Skip malformed rows", "They are counted, and the report says how many."],
  missing: ["Values that mean missing", "In place of the usual NA, NULL and so on. One a line."],
  alsoMissing: ["Also missing", "More values that mean missing, in every column. One a line."],
  accept: ["Values that mean what they say", "Though they look missing or mistaken. One a line."],
  budget: ["Rows you can check in all"],
  keep: ["Columns to see while checking"],
};

export const labelOf = (key: string) =>
  LABELS[key]?.[0] ?? upperFirst(flagOf(key).slice(2).replaceAll("-", " "));

/** Where a control's label would not read well before its value. */
const ACCOUNT_LABELS: Readonly<Record<string, string>> = {
  yesMeans: "A yes is called",
  yesIs: "To get a yes is",
  adjust: "Adjusted for",
  pair: "Paired by",
  full: "Flipped cases listed",
  sameRate: "Scores cut at the old model's rate",
  where: "Only rows where",
  dateOrder: "Dates",
  title: "Title",
  period: "Time covered",
};

export const accountLabelOf = (key: string) => ACCOUNT_LABELS[key] ?? labelOf(key);

function labelled(part: MessagePart): string {
  if (part.kind !== "option") return part.text;
  return `“${labelOf(part.option)}”${part.value === undefined ? "" : ` (${part.value})`}`;
}

const COMMANDS: Readonly<Record<string, string>> = {
  audit: "an audit",
  compare: "a comparison",
  plan: "“Check rows”",
};

/** A part of a report's next step, with a command as what the page calls it. */
export const spelledOnPage = (part: MessagePart) =>
  (part.kind === "command" && COMMANDS[part.command]) || labelled(part);

/** A message with each option as its control's label, and each command as what the page calls it. */
export function inPageWords(wording: Wording): string {
  const parts = messageParts(wording);
  const words = parts.map((part, place) => {
    if (part.kind !== "text") return spelledOnPage(part);
    const joinsOption =
      part.text === " " && parts[place - 1]?.kind === "command" && parts[place + 1]?.kind === "option";
    // Backticks set a command apart on a terminal.
    return joinsOption ? " with " : part.text.replaceAll("`", "");
  });
  const text = upperFirst(words.join(""));
  return /[.?]$/.test(text) ? text : `${text}.`;
}

export const hintOf = (key: string) => LABELS[key]?.[1];

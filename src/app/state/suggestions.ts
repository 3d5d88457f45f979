// First answers to the questions, from the columns' names and values. They are never stored as the user's choices.
import { JOBS, type JobName } from "../../jobs/table.js";
import { yesOrNo } from "../../reading/values.js";
import { isAnswered, type SpecKeys } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import {
  decisionIn,
  holdsAnswers,
  isFew,
  isScale,
  likelyCondition,
  likelyDecision,
  missingUnder,
  parsedOn,
  profileFor,
  takesScores,
  yesValues,
} from "./conditions.js";
import { likelyGroupGuess, likelyProbabilities, likelyTruth, withInferredGroup } from "./guesses.js";
import { GRANTS, isNegated, looksGuessed, looksLikeTrait, named, REFUSES } from "./names.js";

const isDecision = (column: ColumnProfile) =>
  holdsAnswers(column) || (column.kind === "text" && isFew(column));

/** A column named "judge" may as well hold the names of judges. */
const holdsVerdicts = (column: ColumnProfile) =>
  holdsAnswers(column) || (isDecision(column) && likelyCondition(column) !== column.name);

const looksLikeDecision = named(`prediction|predicted|pred|decision|high risk|${GRANTS}|${REFUSES}`);
const looksOld = named("old|baseline|champion|incumbent|current");
const looksNew = named("new|challenger|candidate");
const looksLikeJudge = named("judge|judged|grader|grading|gpt\\d\\w*");
const looksLikeScore = named("score|risk|probability|decile");
const looksLikeOutcome = named(
  "label|actual|truth|true|outcome|target|repaid|defaulted|reoffended|recid|qualified|majority|measured",
);

export const likelyId = (columns: readonly ColumnProfile[]) => {
  const unique = columns.filter(({ isUnique }) => isUnique);
  return (unique.find(named("id|key|seqn|number")) ?? unique[0])?.name;
};

export const likelyBands = ({ marks }: ColumnProfile) => [...new Set(marks.slice(1, 4))].join(",");

function isMostlyKnown({ values }: ColumnProfile): boolean {
  const isMissing = missingUnder({});
  return values.reduce((balance, { value, rows }) => balance + (isMissing(value) ? -rows : rows), 0) > 0;
}

function likelyGroups(job: JobName, columns: readonly ColumnProfile[]): SpecKeys {
  const known = columns.filter(
    (column) => looksLikeTrait(column) && isFew(column) && !isScale(column) && !looksGuessed(column),
  );
  const plain = { group: known.slice(0, 2).map(({ name }) => name) };
  const groupProbability = likelyProbabilities(columns);
  const inferred =
    groupProbability.length > 0 ? { groupProbability } : { groupProxy: likelyGroupGuess(columns) };
  const truth = likelyTruth(inferred, columns);
  const isNeeded = "groupProxy" in JOBS[job].options && !(truth && isMostlyKnown(truth));
  return isNeeded ? withInferredGroup(plain, inferred, columns) : plain;
}

/** The columns for each part. One that changes how rows are counted, such as a weight, is only ever asked about. */
export function suggestedColumns(
  job: JobName,
  hasJudge: boolean,
  columns: readonly ColumnProfile[],
): SpecKeys {
  const { options: table } = JOBS[job];
  const judge =
    hasJudge && "predictionProxy" in table && !("baseline" in table)
      ? columns.find((column) => looksLikeJudge(column) && holdsVerdicts(column))
      : undefined;
  const others = columns.filter((column) => column !== judge);
  // A comparison suggests only the old model. Taking the new one for it would reverse every finding.
  const models = "baseline" in table ? others.filter((column) => !looksNew(column)) : others;
  const old = "baseline" in table ? models.filter(looksOld) : [];
  const said = [...old, ...models].find((column) => looksLikeDecision(column) && isDecision(column));
  const scored = [...old, ...models].find(
    (column) => looksLikeScore(column) && (holdsAnswers(column) || isScale(column)),
  );
  const decision = said ?? (judge ? undefined : scored);
  const outcome = others.find(
    (column) => column !== decision && looksLikeOutcome(column) && holdsAnswers(column),
  );
  const condition = decision && likelyDecision(job, decision);
  const options = {
    ...likelyGroups(job, columns),
    ...("baseline" in table
      ? { baseline: condition }
      : decision && isScale(decision) && takesScores(job)
        ? { score: decision.name }
        : { prediction: condition && [condition] }),
    predictionProxy: judge && likelyDecision(job, judge),
    label: outcome && likelyCondition(outcome),
    date: columns.find(({ kind }) => kind === "dates")?.name,
  };
  return Object.fromEntries(
    Object.entries(options).filter(([key, value]) => key in table && isAnswered(value)),
  );
}

/** A suggestion goes once the user answers any of these, which say the same thing another way or clash with it. */
const YIELDS_TO: Readonly<Record<string, readonly string[]>> = {
  baseline: ["baselineThreshold", "predicted"],
  prediction: ["predicted", "selected", "threshold"],
  predictionProxy: ["predicted", "score"],
  score: ["prediction", "selected"],
  label: ["predicted", "labelProxy", "labelProxyScore"],
};

/** "approved", for a yes in a column of that name or for that one value, and "not rejected" for the noes of `rejected`. */
function likelyWord(options: SpecKeys, columns: readonly ColumnProfile[]): string | undefined {
  const decision = decisionIn(options);
  const column = profileFor(decision, columns);
  if (!decision || !column || isAnswered(options.predicted) || options.classes) return undefined;
  const [yes, ...others] = yesValues(parsedOn(decision, column), column, options);
  if (yes === undefined) return undefined;
  if ([yes, ...others].every((name) => named("refusal")({ name }) && !isNegated({ name }))) return "refused";
  if (others.length > 0) return undefined;
  const answer = yesOrNo(yes);
  const word = (answer === null ? yes : column.name).toLowerCase().replace(/^(reject|accept)$/, "$1ed");
  if (!/^[a-z]+ed$/.test(word) || named("predicted|judged")({ name: word })) return undefined;
  return answer === false ? `not ${word}` : word;
}

/** What is suggested for the options that the user has not touched. A word follows whichever decision is in use. */
export function suggestions(
  job: JobName,
  forColumns: SpecKeys,
  chosen: SpecKeys,
  columns: readonly ColumnProfile[],
): SpecKeys {
  const standing = Object.fromEntries(
    Object.entries(forColumns).filter(([key]) => !YIELDS_TO[key]?.some((other) => isAnswered(chosen[other]))),
  );
  const options = { ...standing, ...chosen };
  const all = {
    ...standing,
    yesMeans: likelyWord(options, columns),
    sameRate: "sameRate" in JOBS[job].options && isAnswered(options.score) && !isAnswered(options.threshold),
  };
  return Object.fromEntries(
    Object.entries(all).filter(([key, value]) => !(key in chosen) && isAnswered(value)),
  );
}

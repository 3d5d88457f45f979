// First answers to the questions, from the columns' names and values. The user sees each one before it is used.
import type { Condition } from "../../spec/condition.js";
import { type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import { holdsAnswers, isScale, likelyCondition, presentValues, profileFor } from "./conditions.js";

const MOST_GROUPS = 20;

/** A name as lower-case words, whatever joins them. */
const wordsIn = (name: string) =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ");
const named = (words: string) => (column: ColumnProfile) =>
  new RegExp(`\\b(${words})\\b`).test(wordsIn(column.name));

const isFew = (column: ColumnProfile) =>
  column.otherRows === 0 && presentValues(column, {}).length <= MOST_GROUPS;
const isDecision = (column: ColumnProfile) =>
  holdsAnswers(column) || (column.kind === "text" && isFew(column));

export const looksGuessed = named(
  "guess|guessed|proxy|inferred|imputed|bisg|rater|self report|self reported",
);
export const looksLikeCluster = named("household|family|cluster|psu");
const looksLikeTrait = named("sex|gender|race|ethnicity|ethnic|dialect|religion|disability|nationality");
const looksLikeDecision = named(
  "prediction|predicted|pred|decision|approved|hired|selected|accepted|admitted|offer|flagged|removed|rejected|denied|high risk",
);
const looksLikeScore = named("score|risk|probability|decile");
const looksLikeOutcome = named(
  "label|actual|truth|true|outcome|target|repaid|defaulted|reoffended|recid|qualified|majority|measured",
);

/** A group needs a name even where no column holds it. */
export const trueGroupName = (guess: unknown) =>
  `true ${`${guess ?? ""}`.replace(/[_ ]?(guess(ed)?|proxy|inferred|imputed|predicted)[_ ]?/i, "") || "group"}`;

export const likelyId = (columns: readonly ColumnProfile[]) => {
  const unique = columns.filter(({ isUnique }) => isUnique);
  return (unique.find(named("id|key|seqn|number")) ?? unique[0])?.name;
};

export const likelyBands = ({ marks }: ColumnProfile) => [...new Set(marks.slice(1, 4))].join(",");

export function suggestedOptions(columns: readonly ColumnProfile[]): SpecKeys {
  const traits = columns.filter((column) => looksLikeTrait(column) && isFew(column) && !isScale(column));
  const known = traits.filter((column) => !looksGuessed(column));
  const decision =
    columns.find((column) => looksLikeDecision(column) && isDecision(column)) ??
    columns.find((column) => looksLikeScore(column) && (holdsAnswers(column) || isScale(column)));
  const outcome = columns.find(
    (column) => column !== decision && looksLikeOutcome(column) && holdsAnswers(column),
  );
  const numbers = columns.filter(({ kind }) => kind === "numbers");
  const options = {
    group: (known.length > 0 ? known : traits).slice(0, 2).map(({ name }) => name),
    prediction: decision && [likelyCondition(decision)],
    yesMeans:
      decision && holdsAnswers(decision) && /^[a-z]+ed$/i.test(decision.name) && decision.name.toLowerCase(),
    label: outcome && likelyCondition(outcome),
    date: columns.find(({ kind }) => kind === "dates")?.name,
    count: numbers.find(({ name }) => /^(count|n|freq|frequency|applicants)$/i.test(name))?.name,
    weight: numbers.find(({ name }) => /^(survey|sampl(e|ing))[ _]?(weight|wt)$/i.test(name))?.name,
  };
  return Object.fromEntries(
    Object.entries(options).filter(([, value]) => value && valuesOf(value).length > 0),
  );
}

/** Whether choices that were made for one file are also about these columns. */
export function choicesFit(options: SpecKeys, columns: readonly ColumnProfile[]): boolean {
  const keys = ["group", "groupProxy", "prediction", "score", "predicted", "label", "labelProxy"];
  const conditions = keys.flatMap((key) => valuesOf<Condition>(options[key])).filter(Boolean);
  const found = conditions.filter((condition) => profileFor(condition, columns));
  return found.length > 0 && found.length >= conditions.length / 2;
}

// What the name of a column, or one of its values, hints at.
import { isCountName } from "../../counts/clean/unused-count.js";
import type { ColumnProfile } from "../worker/describe.js";

/** A name as lower-case words, whatever joins them. */
export const wordsIn = (name: string) =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();

export const named = (words: string) => {
  const pattern = new RegExp(`\\b(${words})\\b`);
  return ({ name }: { readonly name: string }) => pattern.test(wordsIn(name));
};

export const GRANTS = "hired|approved?|accept(ed)?|selected|admitted|offer(ed)?|granted|pass(ed)?";
export const REFUSES = "reject(ed)?|deny|denied|denial|declined|refused|refusal|flagged|removed";

export const isNegated = named("no|not|non");
/** A yes in this column is something that a person would not want. */
export const looksUnwanted = (column: { readonly name: string }) =>
  named(REFUSES)(column) !== (isNegated(column) && named(`${GRANTS}|${REFUSES}`)(column));

export const looksGuessed = named(
  "guess|guessed|proxy|inferred|imputed|bisg|rater|self report|self reported",
);
export const looksLikeRace = named("race|ethnicity|ethnic");
export const looksLikeTrait = named(
  "sex|gender|race|ethnicity|ethnic|dialect|language|religion|disability|nationality",
);
export const looksLikeCluster = named("household|family|cluster|psu");
export const looksLikeCount = ({ name }: ColumnProfile) => isCountName(name);
export const looksLikeWeight = (column: ColumnProfile) =>
  column.kind === "numbers" && named("weight|wt")(column);

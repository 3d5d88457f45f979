// What a report's title calls the models.

import { type Condition, conditionText } from "../spec/condition.js";
import { listOf } from "../spec/phrases.js";

interface Named {
  readonly prediction?: readonly Condition[];
  readonly predictionProxy?: Condition;
  readonly baseline?: Condition;
}

/** A comma with a space after it is more likely part of a name. */
const LIST_COMMA = /,(?! )/;

function shortened(condition: string): string {
  const [columns = "", ...values] = condition.split(/!?=|[<>]/);
  const raters = columns.split(LIST_COMMA);
  if (raters.length > 1) return `the vote of ${listOf(raters)}`;
  return /[<>]/.test(condition) || !LIST_COMMA.test(values.join("")) ? condition : columns;
}

/** A model is named by its condition, which is too long for a title once it lists several raters or values. */
export function modelTitles(
  models: readonly string[],
  { prediction = [], predictionProxy = "", baseline = "" }: Named,
): string[] {
  const conditions = [...prediction, predictionProxy, baseline].map(conditionText);
  const names = [...new Set(models)];
  const titles = names.map((name) => (conditions.includes(name) ? shortened(name) : name));
  // Two readings of one column are told apart only by their values.
  return new Set(titles).size === names.length ? titles : names;
}

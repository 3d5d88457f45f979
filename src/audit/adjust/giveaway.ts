// A column that is filled in after the decision, such as the rate of a granted loan, explains any gap away.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { ControlColumn } from "../../counts/query/fitted.js";
import type { FittedRow } from "./sides.js";

/** A control gives the outcome away if knowing it leaves at most this share of the wrong guesses. */
const MOST_ERRORS_LEFT = 0.1;

/** The weight of the rows that are guessed wrongly, if all are guessed to have their commoner outcome. */
const errorsIn = (rows: readonly FittedRow[]) =>
  Math.min(
    sum(rows, ({ tally, outcome }) => tally.weight * outcome),
    sum(rows, ({ tally, outcome }) => tally.weight * (1 - outcome)),
  );

/** The control that gives a yes or no away, if one does. A number may rightly decide by a cut-off, so only its blanks count. */
export function giveawayAmong(controls: readonly ControlColumn[], rows: readonly FittedRow[]): string | null {
  const blind = errorsIn(rows);
  const found = controls.find(({ levels }, control) => {
    const alike = groupBy(rows, ({ values }) => (levels ? values[control] : values[control] === null));
    return blind > 0 && sum(alike.values(), errorsIn) <= MOST_ERRORS_LEFT * blind;
  });
  return found?.column ?? null;
}

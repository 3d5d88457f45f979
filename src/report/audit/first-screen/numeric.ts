// A numeric model's gap in plain words. "The mean error is higher" would be read as "the model errs more".

import type { AuditResult, Comparison } from "../../../audit/result.js";
import { sideNames, sideNouns } from "../../change-words.js";
import { plain } from "../../wording.js";
import type { PlainGap } from "../finding.js";

const offBy = (error: number, below: string, above: string) =>
  `${plain(Math.abs(error))} ${error < 0 ? below : above}`;

/** "10 for south, against 1 for north", or undefined unless both groups have a value. */
function bothText({ comparison, values }: PlainGap, words: (value: number) => string): string | undefined {
  const [own, other] = values;
  if (own?.kind !== "estimated" || other?.kind !== "estimated") return undefined;
  return `${words(own.value)} for ${sideNouns(comparison)[0]}, against ${words(other.value)} for ${sideNames(comparison)[1]}`;
}

/** Undefined for a metric that has no plainer name than its title. */
export function numericHeadline(gap: PlainGap, isHigher: boolean): string | undefined {
  const { metric, difference } = gap.comparison;
  const [group, reference] = sideNouns(gap.comparison);
  const size = difference.value === null ? "" : `${plain(Math.abs(difference.value))} `;
  const than = `for ${group} than for ${reference}`;
  if (metric === "meanPrediction") return `predictions run ${size}${isHigher ? "higher" : "lower"} ${than}`;
  if (metric === "meanAbsoluteError")
    return `predictions miss by ${size}${isHigher ? "more" : "less"} ${than}`;
  const errors = metric === "meanError" && bothText(gap, (value) => offBy(value, "too low", "too high"));
  return errors ? `predictions run ${errors}` : undefined;
}

/** The two groups' figures by the columns' own names, as a clause. */
export function numericSentence(gap: PlainGap, where: string, { spec }: AuditResult): string | undefined {
  const { metric, model } = gap.comparison;
  const predicted = spec.score ?? (spec.model === undefined ? model : "the prediction");
  const said = (verb: string, words: (value: number) => string) => {
    const both = bothText(gap, words);
    return both && `on average${where}, ${predicted} ${verb} ${both}`;
  };
  const actual = spec.actual ?? "the share of positive labels";
  if (metric === "meanPrediction") return said("is", plain);
  if (metric === "meanAbsoluteError") return said(`misses ${actual} by`, plain);
  if (metric === "meanError") return said("is", (value) => `${offBy(value, "below", "above")} ${actual}`);
  return undefined;
}

/** What a reader could wrongly take from the gap. */
export function numericCaveat({ metric }: Comparison, { spec }: AuditResult): string {
  if (metric === "auc") return "AUC says nothing of how the groups rank against each other.";
  if (metric === "brierScore")
    return "The Brier score tends to be lower in a group whose labels are mostly alike.";
  if (!spec.predicted) return "";
  return metric === "meanPrediction"
    ? "Predictions can differ because the true numbers do, so this gap alone does not show that the model errs."
    : "Errors are in the column's own units, so they tend to be larger in a group whose numbers are larger.";
}

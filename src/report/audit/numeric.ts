// A numeric model's gap in plain words. "The mean error is higher" would be read as "the model errs more".

import type { AuditResult, Comparison } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { timesText } from "../plain-words.js";
import { plain } from "../wording.js";

/** The higher group and then the lower, by name and by value, and where they were measured. */
interface Pair {
  readonly comparison: Comparison;
  readonly names: readonly (string | undefined)[];
  readonly values: readonly (Estimate | undefined)[];
  readonly where: string;
}

/** Both groups, the one that is farther from 0 first. It is empty unless each has a value. */
function sidesOf({ comparison, names, values }: Pair) {
  const sides = values.flatMap((each, place) =>
    each?.kind === "estimated" ? [{ name: names[place], value: each.value }] : [],
  );
  if (sides.length < 2) return [];
  if (comparison.metric !== "meanError") return sides;
  return sides.sort((one, other) => Math.abs(other.value) - Math.abs(one.value));
}

const offBy = (error: number, below: string, above: string) =>
  `${plain(Math.abs(error))} ${error < 0 ? below : above}`;

/** Undefined for a metric that has no plainer name than its title. */
export function numericHeadline(pair: Pair): string | undefined {
  const { metric, difference, ratio } = pair.comparison;
  if (difference.value === null) return undefined;
  const [[higher, lower], gap, { where }] = [pair.names, plain(difference.value), pair];
  if (metric === "meanPrediction")
    return `${higher}: predictions run ${gap} higher than for ${lower}${where}`;
  if (metric === "meanAbsoluteError") {
    const size =
      ratio.value !== null && ratio.value >= 1.15
        ? `${timesText(ratio.value)} as much as`
        : `${gap} more than`;
    return `${higher}: predictions miss by ${size} for ${lower}${where}`;
  }
  if (metric !== "meanError") return undefined;
  const [first, second] = sidesOf(pair);
  if (!first || !second)
    return `${higher}: predictions, less the actual numbers, run ${gap} higher than for ${lower}${where}`;
  const [own, other] = [first, second].map(({ value }) => offBy(value, "too low", "too high"));
  return `${first.name}: predictions run ${own}, against ${other} for ${second.name}${where}`;
}

/** The two groups' figures by the columns' own names, as a sentence that starts in lower case. */
export function numericSentence(pair: Pair, { spec }: AuditResult): string | undefined {
  const [first, second] = sidesOf(pair);
  if (!first || !second) return undefined;
  const { metric, model } = pair.comparison;
  const predicted = spec.score ?? (spec.model === undefined ? model : "the prediction");
  const said = (verb: string, words: (value: number) => string) =>
    `on average${pair.where}, ${predicted} ${verb} ${words(first.value)} for ${first.name}, and ${words(second.value)} for ${second.name}.`;
  if (metric === "meanPrediction") return said("is", plain);
  if (metric === "meanAbsoluteError") return said(`misses ${spec.actual}`, (value) => `by ${plain(value)}`);
  if (metric === "meanError")
    return said(
      "is",
      (value) => `${offBy(value, "below", "above")} ${spec.actual ?? "the share of positive labels"}`,
    );
  return undefined;
}

/** What a reader could wrongly take from the gap. */
export function numericCaveat({ metric }: Comparison, { spec }: AuditResult): string {
  if (metric === "auc")
    return "AUC is the chance that a positive outranks a negative of the same group. Higher is better, and it says nothing of how the groups rank against each other.";
  if (metric === "brierScore")
    return "The Brier score is the mean squared error, so lower is better. It also tends to be lower in a group whose labels are mostly alike.";
  if (!spec.predicted) return "";
  if (metric === "meanPrediction")
    return "Predictions can differ because the true numbers do, so this gap alone does not show that the model errs.";
  return metric === "meanError" || metric === "meanAbsoluteError" || metric === "rootMeanSquaredError"
    ? "Errors are in the column's own units, so they tend to be larger in a group whose numbers are larger."
    : "";
}

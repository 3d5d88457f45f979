// Refuses new scores that do not look like those that a rule was made for.
import { ifMeant } from "../../counts/conditions/cuts.js";
import type { Extremes } from "../../counts/query/source.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { quote } from "../../spec/phrases.js";
import { ALWAYS, type ThresholdRule } from "./rule.js";

/** Fewer rows than this may well all get the same decision. */
const MANY_ROWS = 20;

export function checkScale(
  { score, thresholds, scoreRange }: ThresholdRule,
  { least, greatest }: Extremes,
  rows: number,
): void {
  const cuts = thresholds.flatMap(({ threshold }) =>
    threshold === null || threshold === ALWAYS ? [] : threshold,
  );
  if (cuts.length === 0) return;
  const [lowest, highest] = [Math.min(...cuts), Math.max(...cuts)];
  const width = scoreRange ? scoreRange.greatest - scoreRange.least : 0;
  const farOutside = scoreRange
    ? least < scoreRange.least - width || greatest > scoreRange.greatest + width
    : lowest >= 0 && highest < 1 && least >= 0 && greatest > 2;
  const sharesForPoints = lowest > 1 && least >= 0 && greatest <= 1 && least < 1;
  const oneSided = rows >= MANY_ROWS && (least > highest || greatest < lowest);
  if (!farOutside && !sharesForPoints && !oneSided) return;

  const span = (from: number, to: number) => (from === to ? `${from}` : `${from} to ${to}`);
  const chosenOn = scoreRange ? `, chosen on scores of ${span(scoreRange.least, scoreRange.greatest)}` : "";
  throw new InputError(
    msg`Column ${quote(score)} may be on another scale than the rule's: it holds ${span(least, greatest)}, and the rule cuts at ${span(lowest, highest)}${chosenOn}. Check the scores. ${ifMeant(score)}`,
  );
}

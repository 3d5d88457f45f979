// The options in use, in words.
import type { Condition } from "../../spec/condition.js";
import { conditionText } from "../../spec/condition.js";
import type { Option } from "../../spec/option.js";
import { listOf, quote } from "../../spec/phrases.js";
import { hasOwnUnits, inPoints, type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import { cutOf, MEDIAN, parsedOn, pooledProfile, ratersIn, SIDES, yesValues } from "./conditions.js";

function conditionWords(condition: Condition, options: SpecKeys, columns: readonly ColumnProfile[]): string {
  const column = pooledProfile(condition, columns);
  if (!column) return conditionText(condition);
  const parsed = parsedOn(condition, column);
  const [first, ...raters] = ratersIn(condition, columns);
  const name = raters.length > 0 ? `the vote of ${listOf([`${first}`, ...raters])}` : column.name;
  const [side, cutoff] = cutOf(condition, parsed) ?? [];
  if (side) return `${name} is ${SIDES[side]} ${cutoff === MEDIAN ? "its median" : cutoff}`;
  const yeses = yesValues(parsed, column, options);
  return yeses.length > 0 ? `${name} is ${listOf(yeses, "or", 4)}` : conditionText(condition);
}

/** An option's value as a reader would say it. A flag has none. */
export function valueWords(
  key: string,
  option: Option | undefined,
  options: SpecKeys,
  columns: readonly ColumnProfile[],
): string {
  if (option?.type === "flag") return "";
  const words = valuesOf<unknown>(options[key]).map((value) => {
    if (key === "tolerance" && typeof value === "number" && !hasOwnUnits(options))
      return `${inPoints(value)} points`;
    // A bare column of strata counts each of its values apart.
    if (option?.type === "condition" && !(key.startsWith("given") && typeof value === "string"))
      return conditionWords(value as Condition, options, columns);
    if (typeof value === "object") return "as in the spec";
    return option?.takes === "TEXT" || option?.takes === "WORDS" ? quote(`${value}`) : `${value}`;
  });
  return listOf(words, "and", 6) || "none";
}

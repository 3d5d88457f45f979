// What a judge writes when it gives no verdict. Counted as a yes or a no, it would pass for one.

import { sum } from "../../collections/sum.js";
import { identityOf, tidy, wordingTest, yesOrNo } from "../../reading/values.js";
import type { ParsedCondition } from "../../spec/condition.js";
import type { Field } from "../layout/layout.js";

const meansFailure = wordingTest([
  ...["Unparsed", "Unparsable", "Unparseable", "Parse error", "Parse failed", "Parsing error", "Malformed"],
  ...["Error", "Error *", "API error", "Judge error", "Timeout", "Timed out", "Skipped"],
  ...["No verdict", "Unknown", "Unclear", "Unsure", "Undetermined", "Ungraded", "Unrated"],
]);

/** Text of this many words is prose. So is shorter text of several words that hardly recurs. */
const PROSE = { words: 6, wordsIfRare: 2, rareRows: 2 };

/** The texts of a judge's column that are no verdict. `seen` holds the rows by raw value. */
export function withoutVerdict(
  field: Field | ParsedCondition,
  seen: ReadonlyMap<string | number, number>,
): string[] {
  const texts = [...seen.keys()].filter((raw) => typeof raw === "string");
  const named = field.kind === "values" ? [field, ...(field.noes ? [field.noes] : [])] : [];
  const listed = new Set(named.flatMap(({ values, unsplit }) => [...values, unsplit ?? ""]).map(identityOf));
  const rowsOf = (list: readonly (string | number)[]) => sum(list, (raw) => seen.get(raw) ?? 0);
  /** Where most rows have the expected form, the rest have no verdict. Otherwise the column is refused later. */
  const ifFew = (strays: string[]) => (2 * rowsOf(strays) < rowsOf([...seen.keys()]) ? strays : []);

  // A number that could not be read, such as 0,5, gets a message of its own.
  if (field.kind === "compare" || field.kind === "bands")
    return ifFew(texts.filter((text) => /\p{L}/u.test(text)));
  const unlisted = texts.filter((text) => !listed.has(identityOf(text)));
  if (named.length === 2) return ifFew(unlisted);
  const words = unlisted.filter((text) => yesOrNo(text) === null && /\p{L}/u.test(text));
  if (2 * rowsOf(texts.filter((text) => yesOrNo(text) !== null)) > rowsOf(texts)) return words;
  return words.filter((text) => {
    const { length } = tidy(text).split(" ");
    const isRare = rowsOf([text]) <= PROSE.rareRows;
    return meansFailure(text) || length >= (isRare ? PROSE.wordsIfRare : PROSE.words);
  });
}

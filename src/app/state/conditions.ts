// Conditions as marks on a column's values, and back.
import {
  canonical,
  identityOf,
  isYesNo,
  missingTest,
  missingValues,
  type ValueSettings,
  yesOrNo,
} from "../../reading/values.js";
import { type Condition, columnOf, type ParsedCondition, parseCondition } from "../../spec/condition.js";
import { type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";

/** A column of numbers with more values than this is cut at one of them, and not marked value by value. */
const MOST_MARKED_NUMBERS = 5;

const USUALLY_YES =
  /^(hired|approved?|accept(ed)?|selected|offer(ed)?|granted|pass(ed)?|flagged|removed|high|positive)$/i;

export function profileFor(condition: Condition | undefined, columns: readonly ColumnProfile[]) {
  const names = columns.map(({ name }) => name);
  const exact = columns.find(({ name }) => name === condition);
  if (exact || !condition) return exact;
  try {
    return columns[names.indexOf(columnOf(condition, names) ?? "")];
  } catch {
    // Two columns have that name, which the job explains.
    return undefined;
  }
}

/** Null while the condition is unfinished or mistaken, which the job explains. */
export function parsedOn(condition: Condition, { name }: ColumnProfile): ParsedCondition | null {
  try {
    return parseCondition(condition, [name], "");
  } catch {
    return null;
  }
}

export function missingUnder(options: SpecKeys): (value: string) => boolean {
  const { missing, alsoMissing, accept } = options;
  const settings: ValueSettings = {
    missing: missing ? valuesOf(missing) : undefined,
    alsoMissing: valuesOf(alsoMissing),
    accept: valuesOf(accept),
  };
  return missingTest(missingValues(settings));
}

export function presentValues({ values }: ColumnProfile, options: SpecKeys): string[] {
  const isMissing = missingUnder(options);
  return values.map(({ value }) => value).filter((value) => !isMissing(value));
}

/** The options under which a value is missing, or means what it says, in every column. */
export function withMeaning(options: SpecKeys, value: string, isMissing: boolean): SpecKeys {
  const without = (key: string) =>
    valuesOf(options[key]).filter((each) => canonical(each) !== canonical(value));
  const [alsoMissing, accept] = [without("alsoMissing"), without("accept")];
  if (!isMissing) accept.push(value);
  else if (!missingUnder({ ...options, alsoMissing, accept })(value)) alsoMissing.push(value);
  return { alsoMissing, accept };
}

export const isScale = (column: ColumnProfile) =>
  column.kind === "numbers" && presentValues(column, {}).length > MOST_MARKED_NUMBERS;

export function holdsYesNo(column: ColumnProfile, options: SpecKeys = {}): boolean {
  const values = presentValues(column, options);
  return column.otherRows === 0 && values.length > 0 && isYesNo(values);
}

/** It holds a yes and a no, and perhaps a few other values, such as a code for missing or a total. */
export function holdsAnswers(column: ColumnProfile): boolean {
  const answers = new Set(presentValues(column, {}).map(yesOrNo));
  return (
    holdsYesNo(column) ||
    (answers.has(true) && answers.has(false) && !isScale(column) && column.otherRows === 0)
  );
}

/** What a column most likely means when it is first chosen. */
export function likelyCondition(column: ColumnProfile): Condition {
  const { name, marks } = column;
  const [least = 0, , median = 0, , greatest = 0] = marks;
  const rounded = Number.isInteger(median) ? median : Number(median.toPrecision(2));
  if (isScale(column))
    return { column: name, atLeast: least >= 0 && median > 0.2 && greatest <= 1 ? 0.5 : rounded };
  const yeses = presentValues(column, {}).filter(
    (value) => USUALLY_YES.test(value) || (holdsAnswers(column) && yesOrNo(value)),
  );
  return holdsYesNo(column) || yeses.length === 0 ? name : { column: name, equals: yeses };
}

/** The values that count as yes, including any that the condition names but the column's list lacks. */
export function yesValues(
  parsed: ParsedCondition | null,
  column: ColumnProfile,
  options: SpecKeys,
): string[] {
  const present = presentValues(column, options);
  if (parsed?.kind !== "values") return holdsYesNo(column, options) ? present.filter(yesOrNo) : [];
  const whole = present.filter((value) => identityOf(value) === identityOf(parsed.unsplit ?? ""));
  const named = whole.length > 0 ? whole : parsed.values;
  const isNamed = (value: string) => named.some((each) => identityOf(each) === identityOf(value));
  if (parsed.negated) return present.filter((value) => !isNamed(value));
  const unlisted =
    column.otherRows > 0
      ? named.filter((each) => !present.some((value) => identityOf(each) === identityOf(value)))
      : [];
  return [...present.filter(isNamed), ...unlisted];
}

/** The condition under which just these values are yes. Where that goes without saying, it is the bare column. */
export function conditionFor(yeses: readonly string[], column: ColumnProfile, options: SpecKeys): Condition {
  const isUsual =
    holdsYesNo(column, options) &&
    presentValues(column, options).every((value) => yesOrNo(value) === yeses.includes(value));
  return isUsual || yeses.length === 0 ? column.name : { column: column.name, equals: yeses };
}

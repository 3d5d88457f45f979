// Conditions as marks on a column's values, and back.
import { unknownGroups } from "../../counts/clean/field-reader.js";
import { withoutVerdict } from "../../counts/conditions/no-verdict.js";
import { raterNames } from "../../counts/layout/raters.js";
import type { JobName } from "../../jobs/table.js";
import {
  canonical,
  identityOf,
  isYesNo,
  missingTest,
  missingValues,
  type ValueSettings,
  yesOrNo,
} from "../../reading/values.js";
import {
  COMPARISONS,
  type Condition,
  type ConditionObject,
  columnOf,
  type ParsedCondition,
  parseCondition,
} from "../../spec/condition.js";
import { UNKNOWN_GROUPS } from "../../spec/missing-words.js";
import { type SpecKeys, valuesOf } from "../jobs.js";
import type { ColumnProfile } from "../worker/describe.js";
import { GRANTS, isNegated, looksUnwanted, named, REFUSES, wordsIn } from "./names.js";

/** A column of numbers with more values than this is cut at one of them, and not marked value by value. */
const MOST_MARKED_NUMBERS = 5;

const MOST_GROUPS = 20;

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

/** The columns that a condition names: one, or one for each rater. */
export function ratersIn(condition: Condition, columns: readonly ColumnProfile[]): string[] {
  const column = profileFor(condition, columns);
  return column ? [column.name] : raterNames(condition);
}

/** A condition's column, or several raters' columns as one. */
export function pooledProfile(condition: Condition | undefined, columns: readonly ColumnProfile[]) {
  const names = condition ? ratersIn(condition, columns) : [];
  const raters = names.flatMap((name) => profileFor(name, columns) ?? []);
  const [first] = raters;
  if (!first || raters.length < names.length) return undefined;
  if (raters.length === 1) return first;
  const values = new Map<unknown, ColumnProfile["values"][number]>();
  for (const { value, rows } of raters.flatMap((rater) => rater.values)) {
    const held = values.get(identityOf(value));
    values.set(identityOf(value), { value: held?.value ?? value, rows: rows + (held?.rows ?? 0) });
  }
  return { ...first, name: names.join(), values: [...values.values()] };
}

/** The condition that the words for a yes are about. New models must mean by a yes what the old one does. */
export const decisionIn = ({ baseline, predictionProxy, prediction }: SpecKeys) =>
  [baseline, predictionProxy, prediction].flatMap((value) => valuesOf<Condition>(value)).find(Boolean);

/** A hiring audit cuts a score at its median, and a comparison at the old model's rate or at one threshold. */
export const takesScores = (job: JobName) => job === "impact" || job === "compare";

export const SIDES = { atLeast: "at least", above: "above", atMost: "at most", below: "below" } as const;
type Side = keyof typeof SIDES;
export const MEDIAN = "p50";

/** Where a condition cuts a scale. The cutoff is a blank until the user gives it. */
export function cutOf(condition: Condition, parsed: ParsedCondition | null): readonly [Side, unknown] | null {
  const sides = Object.keys(SIDES) as Side[];
  const written = sides.find((side) => typeof condition === "object" && side in condition);
  if (written) return [written, (condition as ConditionObject)[written]];
  if (!parsed || !("operator" in parsed)) return null;
  const side = sides.find((each) => COMPARISONS[each] === parsed.operator) ?? "atLeast";
  return [side, parsed.kind === "percentile" ? `p${parsed.percentile}` : parsed.cutoff];
}

/** Null while the condition is unfinished or mistaken, which the job explains. */
export function parsedOn(condition: Condition, { name }: { readonly name: string }): ParsedCondition | null {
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

/**
 * What the job reads as missing in one column. Besides the values that are missing everywhere, a judge's column may hold
 * failures such as "unparsed", and a column of groups may hold answers such as "Declined".
 */
export function missingIn(column: ColumnProfile, options: SpecKeys, job?: JobName) {
  const isMarker = missingUnder(options);
  const rows = new Map(column.values.flatMap(({ value, rows }) => (isMarker(value) ? [] : [[value, rows]])));
  const namesColumn = (condition: Condition) => profileFor(condition, [column]) !== undefined;
  const judge = valuesOf<Condition>(options.predictionProxy).find(namesColumn);
  const verdict = judge && parsedOn(judge, column);
  const holdsGroups = [options.group, options.groupProxy].flatMap((each) => valuesOf(each)).some(namesColumn);
  const unknown = job === "impact" ? valuesOf(options.unknown ?? UNKNOWN_GROUPS) : undefined;
  const unread = [
    ...(verdict ? withoutVerdict(verdict, rows) : []),
    ...(holdsGroups ? unknownGroups([...rows.keys()], { unknown }).unknown : []),
  ];
  const accepted = valuesOf(options.accept).map(identityOf);
  return (value: string) =>
    isMarker(value) || (unread.includes(value) && !accepted.includes(identityOf(value)));
}

export function presentValues(column: ColumnProfile, options: SpecKeys): string[] {
  const isMissing = missingIn(column, options);
  return column.values.map(({ value }) => value).filter((value) => !isMissing(value));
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

export const isFew = (column: ColumnProfile, most = MOST_GROUPS) =>
  column.otherRows === 0 && presentValues(column, {}).length <= most;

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

const GRANTED = new RegExp(`^(${GRANTS})$`);
const RAISED = named(`${REFUSES}|^high$|^positive$`);

/**
 * What a column most likely means when it is first chosen. Only the user can know where a scale is cut.
 * With `isSelection`, a yes must be something that a person wants.
 */
export function likelyCondition(column: ColumnProfile, isSelection = false): Condition {
  const { name, kind } = column;
  if (isScale(column) || kind === "dates") return { column: name, atLeast: "" };
  const values = presentValues(column, {});
  const answer = !(isSelection && looksUnwanted(column));
  const isPair = values.length === 2 && values.some((name) => looksUnwanted({ name }));
  const [yeses = []] = [
    values.filter((value) => holdsAnswers(column) && yesOrNo(value) === answer),
    values.filter((value) => GRANTED.test(wordsIn(value))),
    values.filter((value) => !isSelection && RAISED({ name: value }) && !isNegated({ name: value })),
    values.filter((name) => isSelection && isPair && !looksUnwanted({ name })),
  ].filter((found) => found.length > 0);
  return (holdsYesNo(column) && answer) || yeses.length === 0 ? name : { column: name, equals: yeses };
}

export const likelyDecision = (job: JobName, column: ColumnProfile) =>
  likelyCondition(column, job === "impact");

/** The values that count as yes, including any that the condition names but the column's list lacks. */
export function yesValues(
  parsed: ParsedCondition | null,
  column: ColumnProfile,
  options: SpecKeys,
): string[] {
  const present = presentValues(column, options);
  if (parsed?.kind !== "values") return holdsYesNo(column, options) ? present.filter(yesOrNo) : [];
  const whole = present.filter((value) => identityOf(value) === identityOf(parsed.unsplit ?? ""));
  const listed = whole.length > 0 ? whole : parsed.values;
  const isNamed = (value: string) => listed.some((each) => identityOf(each) === identityOf(value));
  if (parsed.negated) return present.filter((value) => !isNamed(value));
  const unlisted =
    column.otherRows > 0
      ? listed.filter((each) => !present.some((value) => identityOf(each) === identityOf(value)))
      : [];
  return [...present.filter(isNamed), ...unlisted];
}

/**
 * The condition under which just these values are yes. Where that goes without saying, it is the bare column.
 * With `listsNoes` it names the other values too, so that a new one is an error.
 */
export function conditionFor(
  yeses: readonly string[],
  column: ColumnProfile,
  options: SpecKeys,
  listsNoes = false,
): Condition {
  const present = presentValues(column, options);
  const isUsual =
    holdsYesNo(column, options) && present.every((value) => yesOrNo(value) === yeses.includes(value));
  if (isUsual || yeses.length === 0) return column.name;
  const notEquals = present.filter((value) => !yeses.includes(value));
  return { column: column.name, equals: yeses, ...(listsNoes && notEquals.length > 0 && { notEquals }) };
}

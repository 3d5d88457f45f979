// Turns the raw values of one field into what they mean, or says why that cannot be done.

import { isAmbiguous, parseNumber } from "../../reading/numbers.js";
import { canonical, identityOf, isYesNo, spellingsOf, tidy, yesOrNo } from "../../reading/values.js";
import type { ValueList } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { columnText, counted, listOf, quote } from "../../spec/phrases.js";
import { closedTest } from "../conditions/other-side.js";
import { columnsOfField, type Field, keyOf } from "../layout/layout.js";
import { MAX_CATEGORIES, tooManyValues, type ValidKey } from "../layout/request.js";
import { bandAt, bandNames, YES_POSITIONS } from "../query/bands.js";
import { decodeProbabilities } from "../query/formula.js";
import type { RawValue } from "../query/source.js";
import { isYesNoWithExtras, missingCodesAmong } from "./doubts.js";
import { checkProbabilities } from "./probabilities.js";
import { checkDates, dateReader, namesAsDate } from "./read-dates.js";

/** Yes or no, or the name of a category or band. */
export type Reading = boolean | string;

/** Rows by raw value, with the missing values left out. */
export type RowsByValue = ReadonlyMap<string | number, number>;

export interface FieldContext {
  /** The column's values in all rows, those that a filter leaves out included. */
  readonly everywhere: readonly string[];
  /** For a true column that few rows fill in, the values of a full column with the same words, such as its proxy. */
  readonly companion?: readonly string[];
  /** The date that each text names, in a column of dates. */
  readonly dates?: ReadonlyMap<RawValue, string>;
  readonly warn: (notice: Notice) => void;
}

export function readField(field: Field, seen: RowsByValue, context: FieldContext): Map<RawValue, Reading> {
  if (keyOf(field).kind === "day") checkDates(field, seen, context.dates);
  const read = readerOf(field, seen, context);
  return new Map([...seen.keys()].map((raw) => [raw, read(raw)]));
}

function readerOf(field: Field, seen: RowsByValue, context: FieldContext): (raw: string | number) => Reading {
  if (field.kind === "yes-no") {
    checkYesNo(field, [...seen.keys()].map(String));
    return (raw) => yesOrNo(String(raw)) === true;
  }
  if (field.kind === "values") {
    if (field.noes) {
      const [yeses = [], noes = []] = [field, field.noes].map((list) =>
        namedValues(list, context.everywhere),
      );
      const isYes = closedTest(field, seen, yeses, noes);
      return (raw) => isYes(String(raw));
    }
    const matches = valueTest(field, context);
    return (raw) => matches(String(raw)) !== field.negated;
  }
  if (field.kind === "categories") {
    const names = categoryNames(field, seen, context);
    return (raw) => names.get(canonical(String(raw))) ?? String(raw);
  }
  if (field.kind === "date" || field.kind === "dates") return dateReader(field, context.dates);
  if (field.kind === "cluster") return String;
  checkNumbers({ column: field.column, rule: "number" }, seen, columnsOfField(field));
  if (field.kind === "probabilities") {
    checkProbabilities(field, seen);
    return (code) => field.groups[decodeProbabilities(Number(code), field).likeliest] ?? "";
  }
  if (field.kind === "bands") {
    const names = bandNames(field);
    return (position) => names[bandAt(Number(position))] ?? "";
  }
  return (position) => YES_POSITIONS[field.operator].includes(Number(position));
}

function distinct(texts: readonly string[]): string[] {
  return [...new Map(texts.map((text) => [canonical(text), tidy(text)])).values()].sort(byCodePoint);
}

function checkYesNo({ column, flag }: Field, texts: readonly string[]): void {
  if (isYesNo(texts)) return;
  const values = distinct(texts);
  const found = `Column ${quote(column)} holds ${listOf(values.map(shown), "and", 8)}`;
  const codes = missingCodesAmong(values);
  if (codes.length > 0 && isYesNo(values.filter((value) => !codes.includes(value)))) {
    throw new InputError(
      msg`${found}, and ${listOf(codes)} is neither yes nor no. If it means missing, say so: ${mention("alsoMissing", codes.join())}`,
    );
  }
  const numbers = values.filter((value) => !codes.includes(value)).map((value) => parseNumber(value, null));
  const isScore = values.length > 10 && !numbers.includes(null);
  // Users paste the suggestion, so it names the yes only where the column holds two numbers. Any other guess could be wrong.
  const yes = numbers.length <= 2 && !numbers.includes(null) ? Math.max(...numbers.map(Number)) : "VALUE";
  const example = isScore ? `${column}>=NUMBER` : `${column}=${yes}`;
  const classes = !isScore && ["--prediction", "--baseline", "--label", "--label-proxy"].includes(flag);
  const others = texts.filter((text) => yesOrNo(text) === null);
  const total =
    others.length === 1 && texts.length > 2 && Number(others[0]) > 2
      ? ` If ${others[0]} is the sum in a total row, delete that row.`
      : "";
  throw new InputError(
    msg`${found}, so it is unclear which means yes.${total}
      Say so: ${mention(flag)} ${shown(example)}${classes ? msg` (or give --classes to fairbound audit or fairbound compare, which take each class against the rest)` : ""}`,
  );
}

const shown = (text: string) => (/^[\w.=-]{1,80}$/.test(text) ? text : quote(text));

/** The values in a condition's list. Where the column holds a value with a comma, as "Paris, TX", its parts are rejoined. */
export function namedValues({ values, unsplit }: ValueList, texts: readonly string[]): readonly string[] {
  if (unsplit === null) return values;
  // As a number, the list "1,0" would be 1, so these must match as text.
  const held = new Set(texts.map((text) => tidy(text).toLowerCase()));
  const [parts, named] = [unsplit.split(","), [] as string[]];
  while (parts.length > 0) {
    const last = parts.findLastIndex(
      (_, index) => index === 0 || held.has(tidy(parts.slice(0, index + 1).join(",")).toLowerCase()),
    );
    named.push(parts.splice(0, last + 1).join(","));
  }
  return named.filter((value) => value.trim() !== "");
}

function valueTest(field: Field & { kind: "values" }, context: FieldContext): (text: string) => boolean {
  const { everywhere, companion = [] } = context;
  const identitiesOf = (text: string) =>
    (field.byDate ? namesAsDate(text, context.dates) : [text]).map(identityOf);
  const here = new Set(everywhere.flatMap(identitiesOf));
  const nearby = new Set(companion.map(identityOf));
  const sameKind = [...here].some((value) => nearby.has(value));
  const occurs = (value: string) =>
    here.has(identityOf(value)) || (sameKind && nearby.has(identityOf(value)));
  const named = namedValues(field, everywhere);

  // In a yes/no column, `hired=1` also matches "true". One letter, as in `sex=F`, must really occur.
  if (
    (isYesNo([...everywhere, ...named]) || isYesNoWithExtras(everywhere)) &&
    named.every((value) => occurs(value) || (yesOrNo(value) !== null && !/^[a-z]$/i.test(value.trim())))
  ) {
    const meaningOf = (text: string) => yesOrNo(text) ?? identityOf(text);
    const answers = named.map(meaningOf);
    return (text) => answers.includes(meaningOf(text));
  }
  const absent = here.size === 0 ? [] : named.filter((value) => !occurs(value));
  if (absent.length > 0) {
    const message = msg`${mention(field.flag)} ${quote(field.text)}: ${listOf(absent.map(quote))} never occurs in column ${quote(field.column)},
      which holds ${listOf(distinct(everywhere).map(quote))}.`;
    if (!field.negated) throw new InputError(msg`${message} Name one of those.`);
    context.warn({ code: "value-never-occurs", ...message });
  }
  const wanted = new Set(named.map(identityOf));
  return (text) => identitiesOf(text).some((identity) => wanted.has(identity));
}

function categoryNames(
  field: Field & { kind: "categories" },
  seen: RowsByValue,
  { warn }: FieldContext,
): Map<string, string> {
  const spellings = spellingsOf([...seen].map(([raw, rows]) => [String(raw), rows]));
  if (spellings.size > MAX_CATEGORIES) throw tooManyValues(field);
  const merged = [...spellings.values()]
    .filter((list) => list.length > 1)
    .sort(([a = ""], [b = ""]) => byCodePoint(a, b));
  if (merged.length > 0) {
    const examples = merged.map((list) => listOf(list.map(quote), "=", 4).replaceAll('", "', '" = "'));
    warn({
      code: "spellings-merged",
      message: `In column ${quote(field.column)}, spellings of one value were merged: ${listOf(examples, "and", 5)}.`,
    });
  }
  const names = new Map([...spellings].map(([value, [commonest = value]]) => [value, tidy(commonest)]));
  for (const values of field.merges ?? []) {
    const absent = values.filter((value) => !spellings.has(canonical(value)));
    const message = msg`--merge: ${listOf(absent.map(quote))} never occurs in column ${quote(field.column)}, in the rows used.`;
    // The first value of a --merge need not occur, since it may be a new name for the others.
    if (absent.some((value) => value !== values[0])) warn({ code: "value-never-occurs", ...message });
    const name = names.get(canonical(values[0] ?? "")) ?? tidy(values[0] ?? "");
    for (const value of values) names.set(canonical(value), name);
  }
  return names;
}

const REQUIREMENTS = {
  number: "numbers",
  weight: "weights, which are finite numbers of 0 or more",
  count: "counts, which are whole numbers of 0 or more",
};

/** Refuses a column that must hold numbers and holds text. An engine returns the text of any value that it cannot parse. */
export function checkNumbers(
  { column, rule }: Pick<ValidKey, "column" | "rule">,
  seen: RowsByValue,
  readTogether: readonly string[] = [column],
): void {
  const faults = [...seen].filter((entry): entry is [string, number] => typeof entry[0] === "string");
  if (faults.length === 0) return;
  const texts = faults.map(([text]) => text).sort(byCodePoint);
  const rows = counted(
    faults.reduce((total, [, count]) => total + count, 0),
    "row",
  );
  const found = `${listOf(texts.map(quote), "and", 3)} (${rows})`;
  if (texts.some(isAmbiguous)) {
    throw new InputError(
      msg`${columnText(readTogether)} holds ${found}, where the comma could mark decimals or thousands.
        Say which: --decimal=comma, or --decimal=point for thousands.`,
    );
  }
  if (texts.every((text) => parseNumber(text, null) !== null && /[.,]/.test(text)) && rule === "number") {
    throw new InputError(
      msg`${columnText(readTogether)} holds ${found}, with another decimal mark than its other numbers, or than --decimal names. Write them all one way.`,
    );
  }
  const fractional = rule === "count" ? msg` For survey weights, use --weight.` : "";
  const fault =
    readTogether.length > 1
      ? `holds ${found}, but each must hold ${REQUIREMENTS[rule]}`
      : `must hold ${REQUIREMENTS[rule]}, but holds ${found}`;
  throw new InputError(
    msg`${columnText(readTogether)} ${fault}.
      Correct them, or list them as missing with --also-missing.${fractional}`,
  );
}

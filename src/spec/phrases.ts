// Pieces of sentences that errors, warnings and reports share.

const LONGEST_QUOTE = 80;

export function quote(text: string): string {
  const cut = () => `${text.replace(/[\u2068\u2069]/g, "").slice(0, LONGEST_QUOTE)}…`;
  return `"${text.length > LONGEST_QUOTE ? cut() : text}"`;
}

/** Text as one word of a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\w./:=,@%+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** "a, b and c", or "a, b and 5 more" past `most` items. */
export function listOf(items: readonly string[], conjunction = "and", most = 12): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** A list of groups or attributes. Where a name has several parts, as `Black, Woman`, semicolons keep the names apart. */
export function listOfNames(names: readonly string[], most: number): string {
  if (!names.some((name) => name.includes(", "))) return listOf(names, "and", most);
  const rest = names.length > most ? [`and ${names.length - most} more`] : [];
  return [...names.slice(0, most), ...rest].join("; ");
}

/** A whole number with thousands separators. Written out because loading Intl slows every start. */
export function thousands(count: number): string {
  return `${Math.round(count)}`.replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${thousands(count)} ${count === 1 ? noun : plural}`;
}

/** A share as "12.2%". */
export function percent(share: number, digits = 1): string {
  return `${(share * 100).toFixed(digits)}%`;
}

/** A difference of shares in points, as "+12.2" or "−2.6". */
export function points(difference: number): string {
  return signed(difference * 100, 1);
}

export function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  const [whole = "", ...decimals] = size.split(".");
  const grouped = [thousands(Number(whole)), ...decimals].join(".");
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${grouped}`;
}

/**
 * A group, attribute or stratum of several parts, as `Black, Woman`. A part that could be taken for two is quoted
 * as in CSV, so that no two groups of a table share a name: `"Black, Hispanic", Woman`.
 */
export function writtenName(parts: readonly string[], shown = (part: string) => part): string {
  const marked = (part: string) => (/, |^"/.test(part) ? `"${part.replaceAll('"', '""')}"` : part);
  return (parts.length > 1 ? parts.map(marked) : parts).map(shown).join(", ");
}

export const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const HAS_RIGHT_TO_LEFT = new RegExp(RIGHT_TO_LEFT);

/** The same for a reader. A right-to-left part is isolated whole, so that its numbers and its neighbours keep their order. */
export function nameOf(parts: readonly string[]): string {
  return writtenName(parts, (part) => (HAS_RIGHT_TO_LEFT.test(part) ? `\u2068${part}\u2069` : part));
}

/** Values such as 1, b or yes say nothing without their column. */
const isBare = (value: string) => /^(.{1,2}|yes|[^\p{L}]*|[\d.-]+ to <[\d.-]+|true|false)$/iu.test(value);

/** "race=b", "age>=60", "age 25 to <45" or "group b". */
export function valueOfColumn(value: string, column: string): string {
  if (/[=<>]/.test(column)) return `${column}: ${value}`;
  if (/^group$/i.test(column) || / to <[\d.-]+$/.test(value)) return `${column} ${value}`;
  return /^[<>]/.test(value) ? column + value : `${column}=${value}`;
}

export const withColumn = (value: string, column: string | undefined) =>
  column && isBare(value) && value !== column ? valueOfColumn(value, column) : value;

/** A group in a table, or after "for": "female", "race=b" or "old town, sex=f". */
export const groupText = (name: readonly string[], attribute: readonly string[]) =>
  nameOf(name.map((part, place) => withColumn(part, attribute[place])));

/**
 * A group as the noun of a sentence. A name in words is "the female group". Any other is told by its columns, as
 * "the group with race=b" or "the group with race=Black and sex=f".
 */
export function theGroup(name: readonly string[], attribute: readonly string[] = []): string {
  const [text, isSingle] = [groupText(name, attribute), name.length === 1];
  if (isSingle && /^group /i.test(text)) return text;
  // "The other group" would be read as the second of two.
  if (isSingle && !name.some(isBare) && !/^other$/i.test(text)) return `the ${text} group`;
  if (attribute.length < name.length) return `group ${text}`;
  const conditions = name.map((part, place) => nameOf([valueOfColumn(part, attribute[place] ?? "")]));
  return `the group with ${listOf(conditions)}`;
}

/** One group as `theGroup` names it, or "the groups 1 and old town". */
export function theGroups(names: readonly (readonly string[])[], attribute: readonly string[] = []): string {
  const [first = [], second] = names;
  const listed = names.map((name) => groupText(name, attribute));
  return second ? `the groups ${listOfNames(listed, 5)}` : theGroup(first, attribute);
}

/** The subject of a sentence about a column, or about any one of several that are read together. */
export function columnText(columns: readonly string[]): string {
  return `Column ${listOf(columns.map(quote), "or")}`;
}

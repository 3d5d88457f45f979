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

/** "the female group", or "the groups 1 and old town": a name alone may not read as a noun. */
export function theGroups(names: readonly (readonly string[])[]): string {
  const listed = names.map(nameOf);
  return names.length === 1 ? `the ${listed[0]} group` : `the groups ${listOfNames(listed, 5)}`;
}

/** The subject of a sentence about a column, or about any one of several that are read together. */
export function columnText(columns: readonly string[]): string {
  return `Column ${listOf(columns.map(quote), "or")}`;
}

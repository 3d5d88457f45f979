import { distance } from "fastest-levenshtein";
import { InputError } from "./input-error.js";
import { mention, msg, type Wording } from "./message.js";
import { listOf, quote } from "./phrases.js";

/** What is left of a name or value when case, spacing and the encoding of accents are set aside. */
export function fold(text: string): string {
  return text.trim().replace(/\s+/g, " ").normalize("NFC").toLowerCase();
}

/** The column that a user means: the one spelled exactly so, or else the same but for case and padding. */
export function findColumn(name: string, columns: readonly string[]): string | undefined {
  const exact = columns.includes(name);
  const folded = fold(name);
  const positions = columns.flatMap((column, index) =>
    (exact ? column === name : fold(column) === folded) ? [index] : [],
  );
  if (positions.length > 1) {
    const places = listOf(positions.map((index) => `${index + 1}`));
    throw new InputError(
      `Columns ${places} are all named ${quote(name)}, so it is unclear which is meant. Rename one of them.`,
    );
  }
  return positions[0] === undefined ? undefined : columns[positions[0]];
}

/** The first of `name.1`, `name.2` and so on that is free, as pandas names a repeated column. */
export function numberedName(name: string, taken: readonly string[]): string {
  const folded = new Set(taken.map(fold));
  let number = 1;
  while (folded.has(fold(`${name}.${number}`))) number++;
  return `${name}.${number}`;
}

export function requireColumn(name: string, columns: readonly string[], flag: Wording): string {
  const column = findColumn(name, columns);
  if (column === undefined) throw unknownColumn(name, columns, flag);
  return column;
}

export function unknownColumn(name: string, columns: readonly string[], flag: Wording): InputError {
  const known = nearest(name, columns, 8).map(quote);
  const lead = columns.length > known.length ? "The nearest are" : "The columns, nearest first, are";
  const unsplit = columns.length === 1 ? msg` If that is several columns, set --delimiter.` : "";
  return new InputError(
    msg`${mention(flag)}: there is no column ${quote(name)}. ${lead} ${listOf(known)}.${unsplit}`,
    {
      code: "unknown-column",
    },
  );
}

export function nearest(name: string, candidates: readonly string[], most: number): string[] {
  const start = (text: string) => fold(text.slice(0, 200));
  // A name may be the end of a dotted path, as dialect is of vars.dialect.
  const end = (path: string) => path.split(".").slice(-name.split(".").length).join(".");
  const editsTo = (text: string) => distance(start(name), start(text));
  return candidates
    .map((candidate) => ({ candidate, edits: Math.min(editsTo(candidate), editsTo(end(candidate)) + 0.5) }))
    .sort((first, second) => first.edits - second.edits)
    .slice(0, most)
    .map(({ candidate }) => candidate);
}

/** Orders by code point, the same in every locale. `<` would order by UTF-16 unit. */
export function byCodePoint(first: string, second: string): number {
  for (let index = 0; index < first.length && index < second.length; index++) {
    const step = (first.codePointAt(index) ?? 0) - (second.codePointAt(index) ?? 0);
    if (step !== 0) return step;
  }
  return first.length - second.length;
}

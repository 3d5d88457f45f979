// Tells a second rater's file from a copy of the first's, which must not vote again.

import { fold } from "../../spec/names.js";
import { columnsOfField, fieldsOf, keyOf, truthsOf } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import type { Key } from "../query/source.js";
import type { AnswerFile } from "./answer-files.js";
import { RECORD_COLUMN } from "./draw-record.js";
import { lastingForm } from "./same-rows.js";
import { choiceOf, type Vote } from "./votes.js";

export interface Ballot {
  readonly file: AnswerFile;
  readonly votes: readonly (Vote & { readonly id: string })[];
}

/** Each answer, both as it counts and as it was written. Raters may differ only in their column, or in their words. */
function answersIn({ file: { layout, table, ids }, votes }: Ballot): string[] {
  const written = layout.proxies.flatMap(truthsOf).flatMap((field) => {
    const index = indexOfKey(table.keys, keyOf(field));
    return table.cells.flatMap((cell) => {
      const answer = lastingForm(cell.values[index] ?? null);
      return answer === "" ? [] : JSON.stringify([ids.get(cell), fold(field.column), answer]);
    });
  });
  return [...written, ...votes.map(({ id, role, truth }) => JSON.stringify([id, role, choiceOf(truth)]))];
}

/**
 * Whether one file is the other again, or an earlier save of it: it lists the same ids, has no answer of its own, and
 * no other column, such as a rater's name, tells the two apart.
 */
export async function isCopyOf(copy: Ballot, original: Ballot): Promise<boolean> {
  const isWithin = (some: Iterable<string>, all: Iterable<string>) => {
    const known = new Set(all);
    return [...some].every((each) => known.has(each));
  };
  const idsIn = ({ file }: Ballot) => [...file.ids.values()].filter(Boolean);
  if (!isWithin(answersIn(copy), answersIn(original)) || !isWithin(idsIn(original), idsIn(copy)))
    return false;
  const { idColumn, layout, source } = copy.file;
  const read = [idColumn, RECORD_COLUMN, ...fieldsOf(layout).flatMap(columnsOfField)];
  const keys = source.columns
    .filter((column) => !read.includes(column) && original.file.source.columns.includes(column))
    .map((column): Key => ({ kind: "text", column }));
  if (keys.length === 0) return true;
  const linesOf = async ({ file }: Ballot) =>
    (await file.source.tally({ keys })).cells.map(({ values }) => values.map(lastingForm).join());
  return isWithin(await linesOf(copy), await linesOf(original));
}

// Several answers for one id are votes. Dropping the disputed rows would be biased, since they are the hard ones.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { canonical, yesOrNo } from "../../reading/values.js";
import { byCodePoint } from "../../spec/names.js";
import { columnsOfField, fieldsOf } from "../layout/layout.js";
import type { Role } from "../layout/roles.js";
import type { Key } from "../query/source.js";
import type { ProxyValue } from "../table.js";
import type { AnswerFile } from "./answer-files.js";
import { RECORD_COLUMN } from "./draw-record.js";
import { lastingForm } from "./same-rows.js";

/** One answer, and the number of lines that give it. */
export interface Vote {
  readonly id: string;
  readonly role: Role;
  readonly truth: ProxyValue;
  readonly count: number;
}

const choiceOf = ({ truth }: Vote) => yesOrNo(String(truth)) ?? canonical(String(truth));
const countOf = (votes: readonly Vote[]) => sum(votes, ({ count }) => count);

/** The answer with the most votes. It is null where there is none, or a tie. */
export function winnerOf(votes: readonly Vote[]): ProxyValue | null {
  const [first, second] = [...groupBy(votes, choiceOf).values()].sort(
    (one, other) => countOf(other) - countOf(one),
  );
  if (!first || (second && countOf(second) === countOf(first))) return null;
  return first.map(({ truth }) => truth).sort((one, other) => byCodePoint(`${one}`, `${other}`))[0] ?? null;
}

/** The chance that two different members, picked at random, are of one kind. `sizes` are the kinds'. */
export function chanceAlike(sizes: readonly number[]): number {
  const all = sum(sizes, Number);
  return sum(sizes, (size) => size * (size - 1)) / (all * (all - 1));
}

/** The chance that two of the votes agree, or null for fewer than two. */
export function agreementOf(votes: readonly Vote[]): number | null {
  return countOf(votes) < 2 ? null : chanceAlike([...groupBy(votes, choiceOf).values()].map(countOf));
}

export interface Ballot {
  readonly file: AnswerFile;
  readonly votes: readonly Vote[];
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
  const answersIn = ({ votes }: Ballot) =>
    votes.map((vote) => JSON.stringify([vote.id, vote.role, choiceOf(vote)]));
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

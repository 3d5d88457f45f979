// Fills in the data's truth from checked rows that are matched by id.

import { groupBy } from "../../collections/group-by.js";
import { identityOf } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import { hasAnswer } from "../cells.js";
import { textsIn } from "../clean/distinct-values.js";
import { isDoubt } from "../clean/doubts.js";
import type { ReadCell } from "../clean/meaning.js";
import { type ReadTable, readCells } from "../clean/read-cells.js";
import { checkUnexpectedAnswers } from "../clean/unexpected-answers.js";
import { type Layout, truthsOf } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import type { LayoutSettings } from "../layout/resolve.js";
import { inRole } from "../layout/roles.js";
import type { Key, RawTable } from "../query/source.js";
import type { Checking } from "../table.js";
import { totalOf } from "../tally.js";
import { type AnswerFile, fileNameOf } from "./answer-files.js";
import { withCheckWeights } from "./check-weights.js";
import { type Ballot, isCopyOf } from "./copies.js";
import { deletedRows } from "./deleted-rows.js";
import { latestLook } from "./look.js";
import { checkSharedAnswers, severalRows } from "./shared-answers.js";
import { isCopyOfData } from "./validation.js";
import { type Vote, votesOf, winnerOf, withVotes } from "./votes.js";

interface Data {
  readonly layout: Layout;
  readonly table: RawTable;
  readonly read: ReadTable;
}

/** The data's cells with their answers. `key` gives each id of the files a cell of its own. */
export async function applyAnswers(
  data: Data,
  key: Key,
  files: readonly AnswerFile[],
  settings: LayoutSettings,
): Promise<{ read: ReadTable; checking: Checking }> {
  const { layout, table, read } = data;
  const index = indexOfKey(read.keys, key);
  const idOf = ({ raw }: ReadCell) => raw.values[index] ?? null;
  const given = files.map((file) => ballotOf(file, data, settings));
  const { ballots, copies } = await withoutCopies(given);
  const votes = groupBy(
    ballots.flatMap((ballot) => ballot.votes),
    ({ id }) => id,
  );
  const inData = new Set(table.cells.map(({ values }) => values[index]));
  const unknown = unknownIdNotices([...votes.keys()], inData, key.column);
  const records = files.flatMap((file) => file.records);
  const recordOf = new Map(records.toReversed().map((record) => [record.id, record]));
  const asked = new Map(
    layout.proxies.map(({ role }) => [
      role,
      new Set(
        files.flatMap((file) => (inRole(file.layout.proxies, role) ? askedIds(file, votes, read) : [])),
      ),
    ]),
  );

  const withAnswer = (cell: ReadCell): ReadCell => {
    const id = idOf(cell);
    if (typeof id !== "string") return cell;
    const own = layout.proxies.flatMap(({ role }) => votesOf(cell, role));
    const voted = withVotes(cell, [...own, ...(votes.get(id) ?? [])], layout.proxies);
    const isSkipped = voted.proxies.some(({ role, truth }) => truth === null && asked.get(role)?.has(id));
    return { ...voted, record: recordOf.get(id), ...(isSkipped && { isUnanswered: true }) };
  };
  const [cells, unplaced] = [read.cells.map(withAnswer), read.unplaced.map(withAnswer)];
  const usable = [...cells, ...unplaced];
  const byId = groupBy(usable, idOf);
  byId.delete(null);
  const checked = [...byId.values()].filter((rows) => rows.some(hasAnswer));
  const shared = severalRows(checked);
  checkSharedAnswers(shared, key.column);

  const answered = [...recordOf.values()].filter(({ id }) =>
    layout.proxies.some((proxy) => winnerOf(votes.get(id) ?? [], proxy) !== null),
  );
  // In long form, each model has every row once.
  const weighers = new Map(
    [...groupBy(usable, ({ model }) => model)].map(([model, rows]) => [
      model,
      withCheckWeights(rows, records, answered, layout),
    ]),
  );
  const weighted = (cell: ReadCell) => weighers.get(cell.model)?.(cell) ?? cell;
  const warnings = [...read.warnings, ...given.flatMap((ballot) => ballot.warnings), ...unknown, ...copies];
  return {
    read: { ...read, cells: cells.map(weighted), unplaced: unplaced.map(weighted), warnings },
    checking: {
      planned: usable.some(({ record }) => record),
      look: latestLook(answered),
      checkedItems: shared.length > 0 ? checked.length : null,
      unanswered:
        [...byId.values()].filter((rows) => rows.some(({ isUnanswered }) => isUnanswered)).length +
        totalOf(usable.filter((cell) => cell.isUnanswered && idOf(cell) === null)).rows +
        deletedRows(records).rows,
    },
  };
}

/** The ids whose answer the file was meant to bring. */
export function askedIds(
  file: AnswerFile,
  votes: ReadonlyMap<string, readonly Vote[]>,
  { rows }: ReadTable,
): string[] {
  const listed = [...file.ids];
  const blank = totalOf(listed.flatMap(([cell, id]) => (votes.has(id) ? [] : [cell]))).rows;
  const ids = listed.map(([, id]) => id);
  return [
    ...file.records.map(({ id }) => id),
    ...(isCopyOfData(blank, rows.read) ? ids.filter((id) => votes.has(id)) : ids),
  ];
}

/** A file's votes. It refuses an answer that cannot be read. */
export function ballotOf(
  file: AnswerFile,
  { layout, table: data }: Data,
  settings: LayoutSettings,
): Ballot & { warnings: Notice[] } {
  const { cells, warnings } = readCells(file.layout, file.table, settings, { data });
  const votes = cells.flatMap((cell) =>
    cell.proxies
      .flatMap(({ role }) => votesOf(cell, role))
      .map((vote) => ({ ...vote, id: file.ids.get(cell.raw) ?? "", count: vote.count * cell.tally.rows })),
  );
  const accepted = new Set(settings.accept?.map(identityOf));
  const unexpected = layout.proxies.flatMap(({ role, guess }) => {
    const answered = inRole(file.layout.proxies, role);
    if (!answered || !guess) return [];
    return truthsOf(answered).flatMap((truth) => {
      const texts = textsIn(file.table, truth, settings).filter((text) => !accepted.has(identityOf(text)));
      return checkUnexpectedAnswers(truth, texts, textsIn(data, guess, settings));
    });
  });
  return { file, votes, warnings: [...file.source.warnings(), ...unexpected, ...warnings.filter(isDoubt)] };
}

async function withoutCopies(given: readonly Ballot[]): Promise<{ ballots: Ballot[]; copies: Notice[] }> {
  const ballots: Ballot[] = [];
  const copies: Notice[] = [];
  for (const ballot of given.toSorted((one, other) => other.votes.length - one.votes.length)) {
    let original: Ballot | undefined;
    for (const kept of ballots) if (await isCopyOf(ballot, kept)) original = kept;
    if (!original) ballots.push(ballot);
    else {
      const message = `${fileNameOf(ballot.file.source)} only repeats the answers of ${fileNameOf(original.file.source)}, so it has no vote. If another rater wrote it, give each file a column with its rater's name.`;
      copies.push({ code: "copied-answers", message });
    }
  }
  return { ballots, copies };
}

function unknownIdNotices(
  answered: readonly string[],
  inData: ReadonlySet<unknown>,
  column: string,
): Notice[] {
  const unknown = answered.filter((id) => !inData.has(id)).sort();
  if (unknown.length === 0) return [];
  if (unknown.length === answered.length) {
    throw new InputError(
      msg`None of the checked ids, such as ${quote(unknown[0] ?? "")}, is in column ${quote(column)} of the data. Check --id, and how the ids are written.`,
    );
  }
  const message = `${counted(unknown.length, "checked id")} not in the data, and not used: ${listOf(unknown.map(quote), "and", 5)}.`;
  return [{ code: "unknown-ids", message }];
}

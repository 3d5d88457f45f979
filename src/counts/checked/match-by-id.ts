// Fills in the data's truth from checked rows that are matched by id.

import { groupBy } from "../../collections/group-by.js";
import { canonical, identityOf, yesOrNo } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import { hasAnswer } from "../cells.js";
import { textsIn } from "../clean/distinct-values.js";
import { isDoubt } from "../clean/doubts.js";
import type { ReadCell } from "../clean/meaning.js";
import { type ReadTable, readCells } from "../clean/read-cells.js";
import { checkUnexpectedAnswers } from "../clean/unexpected-answers.js";
import type { Layout } from "../layout/layout.js";
import { keyOf } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import type { LayoutSettings } from "../layout/resolve.js";
import { inRole } from "../layout/roles.js";
import type { Key, RawCell, RawTable } from "../query/source.js";
import { totalOf } from "../tally.js";
import type { AnswerFile } from "./answer-files.js";
import { withCheckWeights } from "./check-weights.js";

export function repeatedIds(column: string, ids: readonly string[]): InputError {
  return new InputError(
    `--id ${quote(column)} must name one row, but several rows have ${listOf(ids.map(quote), "or", 3)}. Use a column that is unique.`,
  );
}

export function applyAnswers(
  { layout, table: data, read }: { layout: Layout; table: RawTable; read: ReadTable },
  key: Key,
  files: readonly AnswerFile[],
  settings: LayoutSettings,
): ReadTable {
  const index = indexOfKey(read.keys, key);
  const answered = files.map((file) => ({ file, ...readCells(file.layout, file.table, settings, { data }) }));
  const given = answered.flatMap(({ file, cells }) =>
    cells.filter(hasAnswer).map(({ raw, proxies }) => ({
      id: "",
      record: null,
      ...file.entries.get(raw),
      proxies,
    })),
  );
  const answers = groupBy(given, ({ id }) => id);
  const modelOf = ({ values }: RawCell) => layout.model && values[indexOfKey(read.keys, keyOf(layout.model))];
  const inData = groupBy(data.cells, ({ values }) => values[index]);
  const repeated = [...answers.keys()].filter((id) =>
    [...groupBy(inData.get(id) ?? [], modelOf).values()].some((same) => totalOf(same).rows > 1),
  );
  if (repeated.length > 0 && layout.count) {
    throw new InputError(
      "An answer is for one row, so --id cannot match a row that --count makes several. Give the rows themselves, or leave out --id.",
    );
  }
  if (repeated.length > 0) throw repeatedIds(key.column, repeated);

  const conflicting = new Set<string>();
  const listed = groupBy(
    files.flatMap(({ entries }) => [...entries.values()]),
    ({ id }) => id,
  );
  const recordOf = (id: string) => listed.get(id)?.find(({ record }) => record)?.record ?? undefined;
  const withAnswer = (cell: ReadCell): ReadCell => {
    const id = cell.raw.values[index];
    if (typeof id !== "string") return cell;
    const proxies = cell.proxies.map((value) => {
      const truths = [
        value,
        ...(answers.get(id) ?? []).map((answer) => inRole(answer.proxies, value.role)),
      ].flatMap((each) => each?.truth ?? []);
      if (new Set(truths.map((truth) => yesOrNo(String(truth)) ?? canonical(String(truth)))).size > 1)
        conflicting.add(id);
      return { ...value, truth: conflicting.has(id) ? null : (truths[0] ?? null) };
    });
    return { ...cell, issued: true, record: recordOf(id), proxies };
  };
  const [cells, unplaced] = [read.cells.map(withAnswer), read.unplaced.map(withAnswer)];
  const records = [...answers.keys()].flatMap((id) => (conflicting.has(id) ? [] : (recordOf(id) ?? [])));
  const weighted = withCheckWeights([...cells, ...unplaced], records, layout);

  const unknown = [...answers.keys()].filter((id) => !inData.has(id));
  if (unknown.length > 0 && unknown.length === answers.size) {
    throw new InputError(
      `None of the checked ids, such as ${quote(unknown[0] ?? "")}, is in column ${quote(key.column)} of the data. Check --id, and how the ids are written.`,
    );
  }
  const report = (code: string, ids: readonly string[], fault: string): Notice[] =>
    ids.length === 0
      ? []
      : [
          {
            code,
            message: `${counted(ids.length, "checked id")} ${fault}, and not used: ${listOf(ids.map(quote), "and", 5)}.`,
          },
        ];
  const blank = files.reduce((rows, { table }) => rows + table.cells.length, 0) - given.length;
  const unanswered = {
    code: "unanswered-rows",
    message: `The validation files leave ${counted(blank, "row")} without an answer. That is harmless only if the rows were not left out for being hard.`,
  };
  return {
    ...read,
    cells: cells.map(weighted),
    unplaced: unplaced.map(weighted),
    warnings: [
      ...read.warnings,
      ...files.flatMap(({ source }) => source.warnings()),
      ...files.flatMap((file) =>
        layout.proxies.flatMap(({ role, guess }) => {
          const truth = inRole(file.layout.proxies, role)?.truth;
          const accepted = new Set(settings.accept?.map(identityOf));
          const texts = truth
            ? textsIn(file.table, truth, settings).filter((text) => !accepted.has(identityOf(text)))
            : [];
          return guess ? checkUnexpectedAnswers(truth, texts, textsIn(data, guess, settings)) : [];
        }),
      ),
      ...answered.flatMap(({ warnings }) => warnings.filter(isDoubt)),
      ...report("unknown-ids", unknown, "not in the data"),
      ...report("conflicting-answers", [...conflicting], "answered in two ways"),
      ...(blank > 0 ? [unanswered] : []),
    ],
  };
}

// A file of checked rows as the page keeps it. The audit's own code reads it, matches its rows and judges its answers.
import { openValidation, wantedBy } from "../../audit/inputs/opening.js";
import type { PlanSpec } from "../../audit/plan/settings.js";
import { QUESTION_COLUMN, trueColumns } from "../../audit/plan/sheet.js";
import { groupBy } from "../../collections/group-by.js";
import { type AnswerFile, linesIn, plannedIdColumn, readAnswers } from "../../counts/checked/answer-files.js";
import { RECORD_COLUMN } from "../../counts/checked/draw-record.js";
import { askedIds, ballotOf } from "../../counts/checked/match-by-id.js";
import { textsIn } from "../../counts/clean/distinct-values.js";
import { inRole } from "../../counts/layout/roles.js";
import { countRows } from "../../counts/passes/gather.js";
import type { Control } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import { canonical, identityOf, missingTest, missingValues, plainId } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { listOf, quote } from "../../spec/phrases.js";
import { inPageWords } from "../controls/labels.js";
import { CHECKER_COLUMN } from "../state/checking/sheets.js";
import type { Answers } from "../state/checks.js";
import { checkOneRater, planSettings } from "./checks.js";
import { type GivenFile, type InputsRequest, openerOf } from "./files.js";

export interface ImportedRow {
  readonly id: string;
  readonly record: string;
  /** `by` is blank where the file names nobody. */
  readonly lines: readonly Answers[];
}

export type ImportedFile = Awaited<ReturnType<typeof importChecks>>;

type Data = Parameters<typeof ballotOf>[1];
type Line = Answers & { readonly id: string };

/** With more unreadable words than this, a file is in another form, and has not just a few slips. */
const MOST_SLIPS = 20;
const MOST_NAMED = 10;

const withMissing = (spec: PlanSpec, texts: readonly string[]) => ({
  ...spec,
  alsoMissing: [...(spec.alsoMissing ?? []), ...texts],
});

/** The rare answers, such as "maybe", without which the audit accepts the file. */
function slipsIn(file: AnswerFile, data: Data, spec: PlanSpec, lines: readonly Line[]): string[] {
  const isAcceptedWithout = (texts: readonly string[]) => {
    try {
      ballotOf(file, data, withMissing(spec, texts));
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const answers = lines.flatMap((line) => line.answers.filter(Boolean));
  const rarest = [...groupBy(answers, canonical).values()]
    .sort((one, other) => one.length - other.length)
    .slice(0, MOST_SLIPS)
    .map(([text]) => text);
  for (let count = 0; count <= rarest.length; count++) {
    let slips = rarest.slice(0, count);
    if (!isAcceptedWithout(slips)) continue;
    for (const text of rarest.slice(0, count)) {
      const fewer = slips.filter((each) => each !== text);
      if (isAcceptedWithout(fewer)) slips = fewer;
    }
    const slipped = new Set(slips.map(canonical));
    return answers.filter((text) => slipped.has(canonical(text))).length < answers.length / 2 ? slips : [];
  }
  return [];
}

/** The answers that pass the test, each with its row. */
function namedAnswers(
  lines: readonly Line[],
  id: string,
  test: (answer: string, truth: number) => boolean,
): string {
  const found = lines.flatMap((line) =>
    line.answers
      .filter((answer, truth) => answer !== "" && test(answer, truth))
      .map((answer) => `${quote(answer)} (${line.id ? `${id} ${line.id}` : `a line with no ${id}`})`),
  );
  return found.length > 0 ? listOf(found, "and", MOST_NAMED) : "";
}

/** Where the answers are names, the audit takes any word for one. */
function newNameTest({ layout, table }: Data, spec: PlanSpec) {
  const known = layout.proxies.map(({ guess }) =>
    guess?.kind === "categories" ? new Set(textsIn(table, guess, spec).map(identityOf)) : null,
  );
  return (answer: string, truth: number) => known[truth]?.has(identityOf(answer)) === false;
}

/** A sheet's text gains an apostrophe where a spreadsheet would take it for a formula. */
const unescaped = (text: string) => text.replace(/^'(?=\s*[=+\-@])/, "");

export async function importChecks(request: InputsRequest & { readonly file: GivenFile }, control: Control) {
  const { file } = request;
  const settings = planSettings(request.options);
  const open = openerOf(request, control);
  const source = await open.source(request.data, settings, wantedBy(settings));
  const [given] = (await openValidation(openerOf({ ...request, others: [file] }, control), {
    ...settings,
    validation: [file.name],
  })) as [Source];
  const id = (await plannedIdColumn([given])) ?? settings.id;
  if (id === undefined)
    throw new InputError(
      `${quote(file.name)} lacks the column "${RECORD_COLUMN}", so it is unknown how its rows were drawn. Import the sheet as fairbound wrote it first, and then this file.`,
    );
  // An empty list of validation files says that the true column need not be in the data.
  const spec = { ...settings, id, validation: [] };
  const data = await countRows(source, spec, []);
  const truths = trueColumns(data, spec);
  checkOneRater(truths, spec);

  const answerFile = await readAnswers(given, id, data.layout.proxies, spec);
  const columns = data.layout.proxies.map(
    ({ role }, place) => inRole(answerFile.layout.proxies, role)?.truth?.column ?? truths[place] ?? "",
  );
  const written = await linesIn(answerFile, [CHECKER_COLUMN, QUESTION_COLUMN, ...columns]);
  const linesUnder = (reading: PlanSpec): Line[] => {
    const isMissing = missingTest(missingValues(reading));
    return written.map(({ id, texts: [by = "", , ...answers] }) => ({
      id,
      by: unescaped(by),
      answers: answers.map((answer) => (isMissing(answer) ? "" : answer)),
    }));
  };
  const slips = slipsIn(answerFile, data, spec, linesUnder(spec));
  const reading = withMissing(spec, slips);
  const { votes, warnings } = ballotOf(answerFile, data, reading);
  const { table } = await countRows(source, reading, [...(await openValidation(open, settings)), given]);

  const idKey = table.keys.findIndex(({ kind }) => kind === "listed");
  const inData = new Set(table.cells.map(({ values }) => values[idKey]));
  const drawn = written.flatMap(({ record, recordText }) =>
    record ? { id: record.id, record: recordText } : [],
  );
  const records = groupBy(drawn, (row) => plainId(row.id));
  const lines = linesUnder(reading);
  const linesById = groupBy(lines, (line) => line.id);
  const blank = { by: "", answers: truths.map(() => "") };
  const asked = new Set(
    askedIds(
      answerFile,
      groupBy(votes, (vote) => vote.id),
      data.own,
    ),
  );
  const rows = [...asked].flatMap((each): ImportedRow[] => {
    const own = linesById.get(each)?.map(({ by, answers }) => ({ by, answers })) ?? [blank];
    const row = records.get(each)?.[0] ?? (inData.has(each) && { id: each, record: "" });
    return row ? [{ ...row, lines: own }] : [];
  });

  const used = new Set(rows.map((row) => plainId(row.id)));
  const slipped = new Set(slips.map(canonical));
  const unread = namedAnswers(linesUnder(spec), id, (answer) => slipped.has(canonical(answer)));
  const unknown = namedAnswers(
    lines.filter((line) => !used.has(line.id)),
    id,
    () => true,
  );
  const newNames = namedAnswers(
    lines.filter((line) => used.has(line.id)),
    id,
    newNameTest(data, spec),
  );
  const read = [id, ...columns, CHECKER_COLUMN, QUESTION_COLUMN, RECORD_COLUMN];
  return {
    name: file.name,
    id,
    truths,
    rows,
    question: unescaped(written.map(({ texts }) => texts[1]).find(Boolean) ?? ""),
    /** The data's columns that the checker saw. */
    shown: given.columns.filter((name) => source.columns.includes(name) && !read.includes(name)),
    /** What was left out. */
    notes: [
      unread && `Not read as an answer, and left blank: ${unread}.`,
      unknown && `Not used, since the data have no such row: ${unknown}.`,
    ].filter(Boolean),
    doubts: [
      ...(newNames
        ? [
            `The guess never says ${newNames}. Each counts as a name of its own, so change any slip in the list.`,
          ]
        : []),
      ...warnings.map(inPageWords),
    ],
  };
}

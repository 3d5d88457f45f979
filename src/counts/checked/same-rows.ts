// Whether each id still names the row that was checked. Row numbers do not, once the file is sorted or replaced.

import { groupBy } from "../../collections/group-by.js";
import { parseNumber } from "../../reading/numbers.js";
import { missingTest, plainId, yesOrNo } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { findColumn, fold } from "../../spec/names.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { ReadCell } from "../clean/meaning.js";
import { columnsOfField, fieldsOf, type Layout } from "../layout/layout.js";
import { inRole } from "../layout/roles.js";
import type { Key, RawValue, Source } from "../query/source.js";
import type { AnswerFile } from "./answer-files.js";
import { fingerprint } from "./draw-record.js";
import type { Design } from "./sampling-design.js";

const isMissing = missingTest();
const DATE = /^\d{1,4}([-/.])\d{1,2}\1\d{1,4}/;

/**
 * What is left of a value after a spreadsheet has saved it: a number's first three digits, or a text's letters and
 * digits. A date may come back in any form, so all dates are alike. Stored sheets rest on this, so it must not change.
 */
export function lastingForm(value: RawValue): string {
  const text = String(value ?? "").trim();
  if (isMissing(text)) return "";
  if (DATE.test(text)) return "date";
  const number = parseNumber(text, "point") ?? parseNumber(text, "comma");
  const meant = number ?? yesOrNo(text);
  if (meant === null) return fold(text).replace(/[^\p{L}\p{N}]/gu, "");
  // Without its exponent, a number is the same as a percentage, and whichever mark is its decimal one.
  return Number(meant).toExponential(2).replace(/e.*/, "");
}

const digits = (text: string, length: number) =>
  (fingerprint(text) % 36 ** length).toString(36).padStart(length, "0");
const nameMark = (column: string) => digits(fold(column), 5);
const valueMark = (value: RawValue) => digits(lastingForm(value), 3);

/** Eight characters for each column: a hash of its name, and one of its value. */
export function marksOf(columns: readonly string[], values: readonly RawValue[]): string {
  return columns.map((column, index) => nameMark(column) + valueMark(values[index] ?? null)).join("");
}

const marksIn = (marks: string) =>
  new Map(marks.match(/.{8}/g)?.map((mark) => [mark.slice(0, 5), mark.slice(5)]));

const couldBeRowNumber = (id: string) => /^\d*$/.test(id);

const otherRows = (sign: string, way = "") =>
  new InputError(
    `The checked rows' answers seem to be for other rows: ${sign}. Ids that are row numbers name other rows in a new or re-sorted file. Use the file that they were drawn from, or check new rows.${way}`,
  );

/** The number of times that a value differs from the one before it. */
const turnsIn = (values: readonly unknown[]) =>
  values.filter((value, index) => index > 0 && value !== values[index - 1]).length;

/**
 * Whether values that did not change, in the order of their ids, show that no row moved. They do if nearly all
 * differ, or if they are well mixed. A column that the file is sorted by looks the same whichever rows are in it.
 */
function pinsRowsDown(values: readonly string[]): boolean {
  const distinct = new Set(values).size;
  return (
    distinct >= Math.max(2, 0.9 * values.length) ||
    turnsIn(values) - distinct >= Math.max(5, values.length / 10)
  );
}

/** What each row held when its answer was asked for: by id, the marks of its values by those of their columns. */
type Held = ReadonlyMap<string, ReadonlyMap<string, string>>;

/** A file that no plan wrote has no marks. But where its ids could be row numbers, it may repeat some of the audit's columns. */
async function heldInFile({ source, idColumn, ids }: AnswerFile, layout: Layout): Promise<Held[]> {
  const truths = layout.proxies.map(({ truth }) => truth?.column);
  const columns = fieldsOf({ ...layout, where: [], predictions: [], score: null, model: null })
    .flatMap(columnsOfField)
    .flatMap((column) => (truths.includes(column) ? [] : (findColumn(column, source.columns) ?? [])))
    .filter((column) => column !== idColumn);
  if (columns.length === 0 || ![...ids.values()].every(couldBeRowNumber)) return [];
  const { cells } = await source.tally({
    keys: [idColumn, ...columns].map((column) => ({ kind: "text", column })),
  });
  return [
    new Map(cells.map(({ values: [id, ...held] }) => [plainId(`${id}`), marksIn(marksOf(columns, held))])),
  ];
}

/**
 * Answers about what a model did do not outlive its outputs, though the rows stay the same. A new run shows in the judge's
 * verdicts, or in what the checker was shown.
 */
function checkSameOutputs(layout: Layout, changed: readonly string[]): void {
  if (!inRole(layout.proxies, "prediction")) return;
  const others = { ...layout, proxies: layout.proxies.filter(({ role }) => role !== "prediction") };
  const unrelated = fieldsOf(others).flatMap(columnsOfField);
  const signs = changed.filter((column) => !unrelated.includes(column));
  if (signs.length === 0) return;
  throw new InputError(
    `The checked rows' answers seem to be for another run of the model: since they were drawn, the data have changed in ${listOf(signs.map(quote), "and", 3)}. Check this run's rows. If only the judge is new, give its column a new name.`,
  );
}

/**
 * Refuses data whose rows do not hold what the files say. Some columns may have changed, as a model's does when it is
 * retrained, so long as the others pin the rows down.
 */
export async function checkSameRows(
  { source, layout }: { source: Source; layout: Layout },
  key: Key & { kind: "listed" },
  files: readonly AnswerFile[],
): Promise<void> {
  const marked = files.flatMap(({ records }) => records.filter(({ marks }) => marks));
  const sheets: Held[] = [...groupBy(marked, ({ wave }) => wave?.sheet).values()].map(
    (sheet) => new Map(sheet.map(({ id, marks = "" }) => [id, marksIn(marks)])),
  );
  for (const file of files) if (file.records.length === 0) sheets.push(...(await heldInFile(file, layout)));
  const namesIn = ([first]: Held) => [...(first?.[1].keys() ?? [])];
  const names = new Set(sheets.flatMap(namesIn));
  if (names.size === 0) return;
  const columns = [...new Set(source.columns)].filter((column) => names.has(nameMark(column)));
  const { cells } = await source.tally({
    keys: [key, ...columns.map((column): Key => ({ kind: "text", column }))],
    filters: [{ key, values: key.values }],
  });
  const rowsById = groupBy(cells, ({ values }) => values[0]);
  const { compare } = new Intl.Collator("en", { numeric: true });
  for (const sheet of sheets.filter(({ size }) => size > 0)) {
    const rows = [...sheet].filter(([id]) => rowsById.has(id)).sort(([one], [other]) => compare(one, other));
    const compared = columns.flatMap((column, index) => {
      const name = nameMark(column);
      if (!namesIn(sheet).includes(name)) return [];
      const held = rows.map(([, marks]) => marks.get(name));
      const differing = rows.filter(
        ([id], row) =>
          !rowsById.get(id)?.some(({ values }) => valueMark(values[index + 1] ?? null) === held[row]),
      ).length;
      // A few values may have been corrected. If one row in a hundred had moved, about this many would differ.
      return [{ column, held, differing, isChanged: differing > turnsIn(held) / 100 }];
    });
    if (compared.length === 0)
      throw otherRows("the data have none of the plan's columns", " If the rows are the same, put one back.");
    const changed = compared.filter(({ isChanged }) => isChanged);
    checkSameOutputs(
      layout,
      changed.map(({ column }) => column),
    );
    const steady = compared.filter(({ isChanged }) => !isChanged);
    if (changed.length === 0 || pinsRowsDown(rows.map((_, row) => `${steady.map(({ held }) => held[row])}`)))
      continue;
    const signs = changed.map(({ column, differing }) => `${quote(column)} in ${counted(differing, "row")}`);
    throw otherRows(
      `since they were drawn, the data have changed ${listOf(signs, "and", 3)}`,
      " If the rows are the same, give the changed columns new names.",
    );
  }
}

/** Where the audit has the plan's own sampling strata, each drawn row must still be in its own. */
export function checkSameStrata({ samplingStrata }: Design): void {
  const moved = samplingStrata.flatMap((cells, index) =>
    cells.filter(
      ({ record }) => record && !(record.block?.samplingStrata ?? [record.samplingStratum]).includes(index),
    ),
  );
  if (moved.length > 0)
    throw otherRows(`the group, decision or guess has changed in ${counted(moved.length, "row")} of them`);
}

/**
 * A record of version 1 has no marks. But the rows of one sampling stratum were alike in the plan's group, decision and
 * guess, and a later audit keeps one of those. This refuses ids that could be row numbers, where no likeness is left.
 */
export function checkStillAlike(cells: readonly ReadCell[]): void {
  const drawn = cells.flatMap(({ record, groups, predictions, label, given, proxies }) =>
    record && !record.wave
      ? [
          {
            record,
            values: [...groups, ...predictions, label, ...given, ...proxies.map(({ reading }) => reading)],
          },
        ]
      : [],
  );
  if (!drawn.every(({ record }) => couldBeRowNumber(record.id))) return;
  const strata = [...groupBy(drawn, ({ record }) => `${record.design}:${record.samplingStratum}`).values()];
  const variesIn = (rows: typeof drawn, place: number) =>
    new Set(rows.map(({ values }) => values[place])).size > 1;
  const varied = [...(drawn[0]?.values.keys() ?? [])].filter((place) => variesIn(drawn, place));
  if (varied.length > 0 && varied.every((place) => strata.some((rows) => variesIn(rows, place))))
    throw otherRows("rows that were drawn as alike now differ in their group, decision and guess");
}

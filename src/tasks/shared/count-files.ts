// Saved counts as the input of an audit.

import { readFile } from "node:fs/promises";
import { type GatherSettings, openValidation } from "../../audit/inputs/opening.js";
import type { Gathered } from "../../counts/assemble/build.js";
import { fileNameOf } from "../../counts/checked/answer-files.js";
import { RECORD_COLUMN } from "../../counts/checked/draw-record.js";
import { countValidations, readValidations } from "../../counts/checked/validation.js";
import { readCells } from "../../counts/clean/read-cells.js";
import { keyOf } from "../../counts/layout/layout.js";
import { withSavedAnswers } from "../../counts/saved/checks.js";
import { parseSaved, type SavedCounts } from "../../counts/saved/file.js";
import { COUNTED_BY, checkNoCopies, isSameOption, mergeSaved } from "../../counts/saved/merge.js";
import { listFiles } from "../../sources/files/files.js";
import { type Input, isAddress, namesIn, type Opener } from "../../sources/open.js";
import {
  AUDIT_OPTIONS,
  type AuditOptions,
  checkSpec,
  checkUnpaired,
  type Spec,
} from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { findColumn, fold } from "../../spec/names.js";
import { READING_OPTIONS } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { parseOptions } from "../../spec/schema.js";
import { holdsCounts } from "./count-mark.js";

type Saved = SavedCounts & { readonly name: string; readonly bytes: number };

/** The count files among the input, or null if it holds rows. */
export async function savedCountsIn(open: Opener, input: Input): Promise<[Saved, ...Saved[]] | null> {
  if (namesIn(input).some(isAddress)) return null;
  const saved: Saved[] = [];
  const { names } = await listFiles(namesIn(input));
  for (const name of names) {
    const path = await open.pathOf(name);
    if (!(await holdsCounts(path))) continue;
    const bytes = await readFile(path);
    saved.push({ ...parseSaved(new TextDecoder().decode(bytes), name), name, bytes: bytes.length });
  }
  const [first, ...others] = saved;
  if (first && saved.length < names.length) {
    throw new InputError(
      msg`${quote(first.name)} holds counts, and other inputs hold rows. Run fairbound count on those first.`,
    );
  }
  return first ? [first, ...others] : null;
}

function withDate<T extends Pick<Saved, "layout" | "table">>(file: T, date: string): T {
  const field = {
    kind: "dates",
    column: "the file's date",
    text: "the file's date",
    flag: "--date",
  } as const;
  const { keys, cells, malformed } = file.table;
  return {
    ...file,
    layout: { ...file.layout, date: field },
    table: {
      keys: [...keys, keyOf(field)],
      cells: cells.map((cell) => ({ ...cell, values: [...cell.values, date] })),
      malformed,
    },
  };
}

/** The files' own options hold wherever the audit does not give another. */
export async function gatherSaved(
  open: Opener,
  files: [Saved, ...Saved[]],
  options: AuditOptions,
  { paired, date, datesOfFiles }: GatherSettings,
): Promise<{ gathered: Gathered; spec: Spec }> {
  const [first, ...others] = files;
  if (options.adjust?.length)
    throw new InputError(
      msg`--adjust needs the rows, and ${quote(first.name)} holds only counts. Audit the rows themselves.`,
    );
  const [withDates, without] = [true, false].map((has) =>
    files.find(({ layout }) => Boolean(layout.date) === has),
  );
  if (withDates && without)
    throw new InputError(
      msg`${quote(withDates.name)} was counted with --date, and ${quote(without.name)} without. Count them one way.`,
    );
  const dates = first.layout.date ? undefined : datesOfFiles?.(files.map(({ name }) => name));
  if (date !== undefined && fold(date) !== fold(first.layout.date?.column ?? ""))
    throw new InputError(
      msg`${quote(first.name)} was not counted with ${mention("date", date)}. Leave that out, or count again with it.`,
    );
  checkNoCopies(files);
  const dated = <T extends Pick<Saved, "layout" | "table">>(file: T, index: number) =>
    dates ? withDate(file, dates[index] ?? "") : file;
  const merged = mergeSaved([dated(first, 0), ...others.map((file, index) => dated(file, index + 1))]);
  const [{ table, checking }, layout, own] = [
    merged,
    { ...merged.layout, paired: paired && ("afterwards" as const) },
    first.options,
  ];
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  for (const [key, value] of Object.entries(given)) {
    if (COUNTED_BY.includes(key) ? !isSameOption(value, own[key]) : key in READING_OPTIONS || key === "id") {
      throw new InputError(
        msg`${mention(key)} cannot be changed once the rows are counted. Leave it out, or count again with it.`,
      );
    }
  }
  const overridden = "tolerance" in given || "minRatio" in given ? ["tolerance", "minRatio"] : [];
  const keys = [...new Set(files.flatMap((file) => Object.keys(file.options)))].filter(
    (key) => !(key in given) && !overridden.includes(key),
  );
  const unsettled = keys.find((key) => files.some((file) => !isSameOption(file.options[key], own[key])));
  if (unsettled)
    throw new InputError(
      msg`The count files differ in ${mention(unsettled)}. Say which to use by giving it to the audit.`,
    );
  const spec = parseOptions(AUDIT_OPTIONS, {
    ...Object.fromEntries(keys.map((key) => [key, own[key]])),
    ...given,
  });
  checkSpec(spec);
  checkUnpaired(spec);
  const validation = await openValidation(open, spec);
  const sheet = validation.find(({ columns }) => findColumn(RECORD_COLUMN, columns) !== undefined);
  if (sheet)
    throw new InputError(
      msg`${fileNameOf(sheet)} is a plan's sheet, and counts hold no ids to match it by. Count again, and give it to fairbound count as --validation.`,
    );
  const withoutIds = [
    ...files.flatMap((file, index) => file.validation.map((each) => dated(each, index))),
    ...(await countValidations(validation, layout, spec)),
  ];
  const read = withSavedAnswers(readCells(layout, table, spec, { keepIncomplete: true }));
  const outside = readValidations(withoutIds, table, read, spec);
  const gathered = {
    layout,
    id: null,
    read,
    checking,
    validation: outside.cells,
    inputs: [
      ...files.map(({ name, bytes }) => ({ name, bytes, isCounts: true as const })),
      ...validation.flatMap(({ inputs }) => inputs),
    ],
    warnings: [...files.flatMap(({ warnings }) => warnings), ...outside.warnings],
  };
  return { gathered, spec };
}

// Checked rows in a file of their own, under the data's column names.

import { groupBy } from "../../collections/group-by.js";
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { flagOf, mention, msg } from "../../spec/message.js";
import { findColumn } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { largestTally } from "../assemble/split.js";
import { hasAnswer, mergeCells } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import { type ReadTable, readCells } from "../clean/read-cells.js";
import type { Field, Layout, ProxiedVariable } from "../layout/layout.js";
import { asTruths, columnsOfField, isNamed } from "../layout/layout.js";
import { trueConditions } from "../layout/raters.js";
import { tallyLayout } from "../layout/request.js";
import type { LayoutSettings } from "../layout/resolve.js";
import { resolveField } from "../layout/resolve-field.js";
import { ROLES } from "../layout/roles.js";
import { withOwnScores } from "../passes/ranked.js";
import type { Key, RawTable, Source } from "../query/source.js";
import { totalOf } from "../tally.js";

/** The true column's name in a validation file, where the user names none. */
export const DEFAULT_TRUTH = "truth";

const nameOf = (source: Source) => quote(source.inputs[0]?.name ?? "");

/**
 * Finds each proxy's true column in a validation file, to be read as its guess is: as names, or as yes and no.
 * Where there are several proxies, the file need not hold the truth of all.
 */
export async function withTruthsIn(
  source: Source,
  proxies: readonly ProxiedVariable[],
  settings: LayoutSettings,
): Promise<ProxiedVariable[]> {
  const conditionFor = ({ role }: ProxiedVariable) => ROLES[role].trueCondition(settings) ?? DEFAULT_TRUTH;
  const conditionsFor = (proxy: ProxiedVariable) => trueConditions(conditionFor(proxy), source.columns);
  const holdsAny = proxies.some((proxy) => conditionsFor(proxy).length > 0);
  const fieldOf = async (
    { role, guess, isRating }: ProxiedVariable,
    condition: Condition,
  ): Promise<Field> => {
    const flag = flagOf(role);
    const where = msg`${mention(flag)}, in the validation file ${nameOf(source)}`;
    const field = await resolveField(condition, where, source.columns, () => {
      throw new InputError(
        msg`${where}: a percentile of the checked rows is not the population's. Give a number.`,
      );
    });
    const { column, text } = field;
    if (isRating) return { kind: "categories", column, text, flag: "--predicted" };
    if (!(guess ? isNamed(guess) : settings.classes)) return { ...field, flag };
    const like = guess && guess.kind !== "probabilities" ? guess : ({ kind: "categories" } as const);
    return { ...like, column, text, flag };
  };
  const withTruths = async (proxy: ProxiedVariable) => {
    const conditions = holdsAny ? conditionsFor(proxy) : [conditionFor(proxy)];
    return { ...proxy, ...asTruths(await Promise.all(conditions.map((each) => fieldOf(proxy, each)))) };
  };
  return Promise.all(proxies.map(withTruths));
}

/** Whether a file with this many blank answers is the data again, with a sparse true column. Nobody was asked for those. */
export const isCopyOfData = (blankRows: number, dataRows: number) => blankRows > dataRows / 2;

/** A validation file without ids, counted as the data are. */
export interface CountedValidation {
  readonly name: string;
  readonly layout: Layout;
  readonly table: RawTable;
  /** The attributes' columns that the file lacks. */
  readonly absent: readonly string[];
  readonly warnings: readonly Notice[];
}

export async function countValidations(
  sources: readonly Source[],
  layout: Layout,
  settings: LayoutSettings,
  keepsScores = false,
): Promise<CountedValidation[]> {
  const files = [];
  for (const source of sources) {
    const file = await countValidation(source, layout, settings);
    const table = keepsScores
      ? await withOwnScores(withBlankColumns(source), file.layout, file.table)
      : file.table;
    files.push({ ...file, table });
  }
  return files;
}

/**
 * The files' rows, which are checked or unanswered. Whatever a file lacks of the group, prediction, label and strata
 * is null.
 */
export function readValidations(
  files: readonly CountedValidation[],
  data: RawTable,
  dataRead: ReadTable,
  settings: LayoutSettings,
): { cells: ReadCell[]; warnings: Notice[] } {
  const read = files.map((file) => readValidation(file, data, dataRead, settings));
  for (const [first, copy] of groupBy(read, ({ content }) => content).values()) {
    if (copy?.cells.some(hasAnswer))
      throw new InputError(
        msg`The validation files ${quote(first.name)} and ${quote(copy.name)} hold the same rows, which would count twice. Give them once, or match them to the data with --id COL.`,
      );
  }
  return { cells: read.flatMap(({ cells }) => cells), warnings: read.flatMap(({ warnings }) => warnings) };
}

/** What a checked row is matched to the data's rows by. */
const traitsOf = ({ groups, predictions, given, label, proxies }: ReadCell) => [
  ...groups,
  ...predictions,
  ...given,
  label,
  ...proxies.map(({ reading }) => (reading === "" ? null : reading)),
];

/**
 * Finds the rows that cannot be matched, for a blank in a column that the file has. Blanks that are about as common
 * in the data are none of these: such rows speak for the data's own.
 */
function unmatchedTest(
  file: readonly ReadCell[],
  { cells, unplaced }: ReadTable,
): (cell: ReadCell) => boolean {
  const data = [...cells, ...unplaced];
  const blankShare = (rows: readonly ReadCell[], place: number) =>
    totalOf(rows.filter((cell) => traitsOf(cell)[place] === null)).rows / totalOf(rows).rows;
  const harmed = (file[0] ? traitsOf(file[0]) : []).map((_, place) => {
    const share = blankShare(file, place);
    return share < 1 && share > 2 * blankShare(data, place);
  });
  return (cell) => traitsOf(cell).some((trait, place) => trait === null && harmed[place]);
}

function readValidation(
  file: CountedValidation,
  data: RawTable,
  dataRead: ReadTable,
  settings: LayoutSettings,
) {
  const { name, layout, table } = file;
  const absent = layout.groups.filter(({ column }) => file.absent.includes(column));
  const { cells, unplaced, lost, warnings } = readCells(layout, table, settings, { data, absent });
  const all = [...cells, ...unplaced];
  const isSkipped = ({ proxies }: ReadCell) =>
    proxies.some(({ truth }, place) => truth === null && layout.proxies[place]?.truth);
  const isCopy = isCopyOfData(totalOf(all.filter(isSkipped)).rows, totalOf(data.cells).rows);
  const asked = (rows: readonly ReadCell[]) => (isCopy ? rows.filter(hasAnswer) : rows);
  const isUnmatched = unmatchedTest(asked(all), dataRead);
  const kept = asked(all).map(
    (cell): ReadCell => (isSkipped(cell) || isUnmatched(cell) ? { ...cell, isUnanswered: true } : cell),
  );
  // A row that lacks its weight, its model or a filter's column was picked too, and its answer cannot be used.
  const unusable = asked(lost).map(
    (cell): ReadCell => ({
      ...cell,
      proxies: cell.proxies.map((value) => ({ ...value, truth: null })),
      tally: largestTally(layout, cell, all),
      isUnanswered: true,
    }),
  );
  if (layout.cluster && kept.some(({ bucket }) => bucket === undefined))
    throw new InputError(
      msg`In the validation file ${quote(name)}, some rows lack ${quote(layout.cluster.text)}, so it is unknown which belong together. Add it, or match the rows to the data with --id COL.`,
    );
  const notices = [...file.warnings, ...warnings];
  if (!kept.some(hasAnswer)) notices.push({ code: "no-checked-rows", message: "It holds no checked row." });
  const kinds = mergeCells(kept, meaningOf).map((cell) => `${meaningOf(cell)}${cell.tally.rows}`);
  return {
    name,
    cells: [...kept, ...unusable],
    content: kinds.sort().join(),
    warnings: notices.map((notice) => ({
      code: notice.code,
      ...msg`In the validation file ${quote(name)}: ${notice}`,
    })),
  };
}

const meaningOf = ({ raw, tally, ...meaning }: ReadCell) => JSON.stringify(meaning);

async function countValidation(
  source: Source,
  layout: Layout,
  settings: LayoutSettings,
): Promise<CountedValidation> {
  const required = [
    ...layout.proxies
      .flatMap(({ guess, grades }) => [guess, grades])
      .flatMap((field) => (field ? columnsOfField(field) : []))
      .map((column) => [column, "the proxy"] as const),
    [layout.model?.column ?? null, "the model"],
    [layout.weight, "the survey weight"],
    ...layout.where.map(({ column }) => [column, msg`needed to tell which rows --where keeps`] as const),
  ] as const;
  for (const [column, role] of required) {
    if (column !== null && findColumn(column, source.columns) === undefined) {
      throw new InputError(
        msg`The validation file ${nameOf(source)} has no column ${quote(column)}, which is ${role}. Add it, or match the rows to the data with --id COL.`,
      );
    }
  }
  const own: Layout = {
    ...layout,
    outcome: null,
    predicted: [],
    actual: null,
    proxies: await withTruthsIn(source, layout.proxies, settings),
  };
  const table = await tallyLayout(withBlankColumns(source), own);
  const absent = layout.groups
    .map(({ column }) => column)
    .filter((name) => !findColumn(name, source.columns));
  return { name: source.inputs[0]?.name ?? "", layout: own, table, absent, warnings: source.warnings() };
}

/** The source under the data's column names, with a blank column for each that it lacks. */
function withBlankColumns(source: Source): Source {
  const own = (column: string | undefined) =>
    column === undefined ? undefined : findColumn(column, source.columns);
  return {
    ...source,
    async tally(request) {
      const present = request.keys.flatMap((key, index) => {
        const column = own(key.column);
        if (key.kind !== "formula" || !("columns" in key.formula))
          return column === undefined ? [] : [{ key: { ...key, column } as Key, index }];
        const columns = key.formula.columns.flatMap((name) => own(name) ?? []);
        return columns.length < key.formula.columns.length
          ? []
          : [{ key: { ...key, formula: { ...key.formula, columns } }, index }];
      });
      const table = await source.tally({
        keys: present.map(({ key }) => key),
        count: own(request.count),
        weight: typeof request.weight === "string" ? own(request.weight) : undefined,
        products: request.products && {
          ...request.products,
          columns: request.products.columns.flatMap((name) => own(name) ?? []),
        },
      });
      const cells = table.cells.map((cell) => ({
        ...cell,
        values: request.keys.map((key, index) => {
          const place = present.findIndex((entry) => entry.index === index);
          // Without a count column each row is one row, which is a valid count.
          return place < 0 && key.kind === "valid" ? 1 : (cell.values[place] ?? null);
        }),
      }));
      return { ...table, keys: request.keys, cells };
    },
  };
}

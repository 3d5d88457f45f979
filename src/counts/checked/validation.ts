// Checked rows in a file of their own, under the data's column names.
import { InputError } from "../../spec/input-error.js";
import { findColumn } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { type ReadCell, readCells } from "../clean/read-cells.js";
import type { Field, Layout } from "../layout/layout.js";
import { tallyLayout } from "../layout/request.js";
import { isNamed, type LayoutSettings, resolveField, trueCondition } from "../layout/resolve.js";
import type { RawTable, Source } from "../query/source.js";

/** The true column's name in a validation file, where the user names none. */
export const DEFAULT_TRUTH = "truth";

const nameOf = (source: Source) => quote(source.inputs[0]?.name ?? "");

/** The true column of a validation file, read in the same form as the proxy. */
export async function truthField(
  source: Source,
  proxy: NonNullable<Layout["proxy"]>,
  settings: LayoutSettings,
): Promise<Field> {
  const flag = `--${proxy.of}, in the validation file ${nameOf(source)}`;
  const field = await resolveField(trueCondition(settings) ?? DEFAULT_TRUTH, flag, source.columns, () => {
    throw new InputError(`${flag}: a percentile of the checked rows is not the population's. Give a number.`);
  });
  const { column, text } = field;
  return isNamed(proxy.field)
    ? { ...proxy.field, column, text, flag: `--${proxy.of}` }
    : { ...field, flag: `--${proxy.of}` };
}

/** The files' checked rows. Whatever a file lacks of the group, prediction, label and strata is null. */
export async function readValidations(
  sources: readonly Source[],
  { proxy, ...layout }: Layout,
  data: RawTable,
  settings: LayoutSettings,
): Promise<{ cells: ReadCell[]; warnings: Notice[] }> {
  const files = [];
  for (const source of sources) {
    if (proxy) files.push(await readValidation(source, { ...layout, proxy }, data, settings));
  }
  return { cells: files.flatMap(({ cells }) => cells), warnings: files.flatMap(({ warnings }) => warnings) };
}

async function readValidation(
  source: Source,
  layout: Layout & { readonly proxy: NonNullable<Layout["proxy"]> },
  data: RawTable,
  settings: LayoutSettings,
): Promise<{ cells: ReadCell[]; warnings: Notice[] }> {
  const required = [
    [layout.proxy.field.column, "the proxy"],
    [layout.weight, "the survey weight"],
    ...layout.where.map(({ column }) => [column, "needed to tell which rows --where keeps"] as const),
  ] as const;
  for (const [column, role] of required) {
    if (column !== null && findColumn(column, source.columns) === undefined) {
      throw new InputError(
        `The validation file ${nameOf(source)} has no column ${quote(column)}, which is ${role}. Add it, or match the rows to the data with --id COL.`,
      );
    }
  }
  const own: Layout = {
    ...layout,
    outcome: null,
    proxy: { ...layout.proxy, truth: await truthField(source, layout.proxy, settings) },
  };
  const table = await tallyLayout(withBlankColumns(source), own);
  const { cells, unplaced, warnings } = readCells(own, table, settings, { data });
  const absent = [...layout.groups, layout.proxy.truth, own.proxy?.truth].flatMap((field) =>
    field && (field === own.proxy?.truth || findColumn(field.column, source.columns) === undefined)
      ? [`Column ${quote(field.column)} is missing`]
      : [],
  );
  const checked = [...cells, ...unplaced];
  const notices = [
    ...source.warnings(),
    ...warnings.filter(({ message }) => !absent.some((start) => message.startsWith(start))),
  ];
  if (checked.length === 0) notices.push({ code: "no-checked-rows", message: "It holds no checked row." });
  return {
    cells: checked,
    warnings: notices.map(({ code, message }) => ({
      code,
      message: `In the validation file ${nameOf(source)}: ${message}`,
    })),
  };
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
        return column === undefined ? [] : [{ key: { ...key, column }, index }];
      });
      const table = await source.tally({
        keys: present.map(({ key }) => key),
        count: own(request.count),
        weight: own(request.weight),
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

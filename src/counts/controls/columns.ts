// Finds the columns that a gap is adjusted for, and whether each holds numbers or categories.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { canonical } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { byCodePoint, requireColumn } from "../../spec/names.js";
import { listOf, quote } from "../../spec/phrases.js";
import { distinctValues } from "../clean/distinct-values.js";
import type { RowsByValue } from "../clean/read-field.js";
import { columnsOfField, type Layout } from "../layout/layout.js";
import { type LayoutSettings, numbersIn } from "../layout/resolve.js";
import { inRole } from "../layout/roles.js";
import { keepColumns } from "../passes/keep.js";
import type { ControlColumn } from "../query/fitted.js";
import { type Key, type Source, TooMany } from "../query/source.js";

export const MOST_CONTROLS = 30;
/** The most levels of one category, and of all together. */
export const MOST_LEVELS = 300;
const MOST_LEVELS_IN_ALL = 600;
const GLANCED_ROWS = 2000;

export const keyOfControl = ({ column, levels }: ControlColumn): Key => ({
  kind: levels ? "text" : "number",
  column,
});

export const idAsControl = (column: string) =>
  new InputError(
    msg`Column ${quote(column)} looks like an id, so no two rows are alike in it. Leave it out of --adjust.`,
  );

/** Among rows alike in the group, or in the very thing that is measured, there is no gap to find. */
function checkNotJudged(column: string, layout: Layout, { id }: LayoutSettings): void {
  const truth = inRole(layout.proxies, "group")?.truth;
  const judged = inRole(layout.proxies, "prediction");
  const decisions = [...layout.predictions, judged?.guess, judged?.grades, judged?.truth];
  const parts = [
    ...[...layout.groups, ...(truth ? [truth] : [])].flatMap((field) =>
      columnsOfField(field).map((name) => [name, "names the groups"] as const),
    ),
    ...decisions.map((field) => [field?.column, "holds the decision"] as const),
    ...[layout.outcome, ...layout.predicted].map((name) => [name, "holds the amount"] as const),
  ];
  const [, part] = parts.find(([name]) => name === column) ?? [];
  if (part) {
    throw new InputError(
      msg`${mention("adjust", column)} would hide any gap, since that column ${part}. Leave it out.`,
    );
  }
  if (id !== undefined && canonical(id) === canonical(column)) throw idAsControl(column);
}

/** Each value's spellings, the commonest value first. */
function levelsOf(rowsByText: RowsByValue): string[][] {
  return [...groupBy(rowsByText, ([text]) => canonical(String(text)))]
    .map(([value, alike]) => ({ value, alike, rows: sum(alike, ([, rows]) => rows) }))
    .sort((one, other) => other.rows - one.rows || byCodePoint(one.value, other.value))
    .map(({ alike }) => alike.map(([text]) => String(text)).sort(byCodePoint));
}

function tooManyLevels(column: string, seen?: RowsByValue): InputError {
  const texts = [...(seen?.keys() ?? [])].filter((value) => typeof value === "string").sort(byCodePoint);
  return new InputError(
    seen?.has(1) && texts[0] !== undefined
      ? msg`Column ${quote(column)}, in --adjust, holds numbers, and also ${listOf(texts.map(quote), "and", 4)}.
          Correct those, or say that they mean missing: ${mention("alsoMissing", texts[0])}`
      : msg`Column ${quote(column)}, in --adjust, has over ${MOST_LEVELS} values that are not numbers: is it an id, a date or free text?
          Make it a number, or a category with fewer values.`,
  );
}

/** A column with any text but a missing value is a category. The source is told to keep the columns at hand. */
export async function findControls(
  source: Source,
  layout: Layout,
  settings: LayoutSettings,
): Promise<ControlColumn[] | null> {
  if (!settings.adjust?.length) return null;
  const names = [...new Set(settings.adjust.map((name) => requireColumn(name, source.columns, "--adjust")))];
  if (names.length > MOST_CONTROLS)
    throw new InputError(
      msg`--adjust names ${names.length} columns, and the most is ${MOST_CONTROLS}. Keep those that the decision rests on.`,
    );
  for (const column of names) checkNotJudged(column, layout, settings);
  const { filters, count } = await numbersIn(source, layout, names[0] ?? "", settings);

  async function valuesOf(rows: Source, key: Key, asNumbers?: RowsByValue): Promise<RowsByValue> {
    const table = await rows
      .tally({ keys: [key], filters, count, maxValues: { 0: 4 * MOST_LEVELS } })
      .catch((error) => {
        throw error instanceof TooMany ? tooManyLevels(key.column, asNumbers) : error;
      });
    return distinctValues(table, key, settings);
  }
  /** `earlier` is what a glance showed. Text that it found need not be looked for again. */
  async function controlIn(rows: Source, column: string, earlier?: RowsByValue) {
    const hasText = (values?: RowsByValue) => [...(values?.keys() ?? [])].some((value) => value !== 1);
    const seen =
      earlier && hasText(earlier) ? earlier : await valuesOf(rows, { kind: "valid", column, rule: "number" });
    if (!hasText(seen)) return { column, seen };
    const levels = levelsOf(await valuesOf(rows, { kind: "text", column }, seen));
    if (levels.length > MOST_LEVELS) throw tooManyLevels(column, seen);
    return { column, seen, levels };
  }

  // A glance refuses free text at once, and tells the source which columns to keep as numbers.
  const glance = source.glance?.(GLANCED_ROWS);
  const glanced = [];
  for (const column of names)
    glanced.push(glance ? await controlIn(glance, column) : { column, seen: undefined });
  const ids: Key[] =
    settings.id === undefined
      ? []
      : [{ kind: "text", column: requireColumn(settings.id, source.columns, "--id") }];
  await keepColumns(source, layout, [...ids, ...glanced.map(keyOfControl)]);

  const controls: ControlColumn[] = [];
  for (const { column, seen: earlier } of glanced) {
    const { seen, ...control } = await controlIn(source, column, earlier);
    if (seen.size === 0)
      throw new InputError(msg`Column ${quote(column)} is blank in every row. Leave it out of --adjust.`);
    controls.push(control);
  }
  const levels = sum(controls, (control) => control.levels?.length ?? 0);
  if (levels > MOST_LEVELS_IN_ALL)
    throw new InputError(
      msg`The categories in --adjust have ${levels} values in all, and the most is ${MOST_LEVELS_IN_ALL}. Leave one out, or merge its rare values.`,
    );
  return controls;
}

// From the user's options to a layout: names are matched to columns, and percentiles become numbers.

import type { ValueSettings } from "../../reading/values.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Condition } from "../../spec/condition.js";
import { requireColumn } from "../../spec/names.js";
import { readCells } from "../clean/read-cells.js";
import type { NumericColumn } from "../passes/histogram.js";
import type { Filter, Source } from "../query/source.js";
import { checkLayout } from "./check-layout.js";
import type { BandsField } from "./layout.js";
import { type Field, isNamed, keyOf, type Layout, NO_FIELDS } from "./layout.js";
import { indexOfKey, tallyLayout } from "./request.js";
import type { FieldResolver, NumbersOf } from "./resolve-field.js";
import { ascending, fieldResolver } from "./resolve-field.js";
import { resolveProxies } from "./resolve-proxies.js";
import { ROLES, type Role } from "./roles.js";

export type LayoutSettings = Partial<Spec> &
  ValueSettings & {
    /** The column of dates that `trend` cuts into periods. */
    readonly date?: string;
    /** The two predictions, or the two numeric models, are compared row by row, the baseline first. */
    readonly paired?: boolean;
    /** The flags that named the two `paired` models, for messages. */
    readonly modelFlags?: readonly string[];
    /** The roles whose truth is named as several raters' columns. */
    readonly voted?: readonly Role[];
  };

/** Without `scoreBands`, the score has one band. Clusters' ids keep their case until `withIdCase` has looked at them. */
export async function resolveLayout(source: Source, settings: LayoutSettings): Promise<Layout> {
  const { columns } = source;
  const named = (name: string | undefined, flag: string) =>
    name === undefined ? null : requireColumn(name, columns, flag);
  const count = named(settings.count, "--count");
  const each = async (
    resolver: FieldResolver,
    conditions: readonly Condition[] | undefined,
    flag: string,
    holdsNames: boolean,
  ) => {
    const fields: Field[] = [];
    for (const condition of conditions ?? []) fields.push(await resolver.field(condition, flag, holdsNames));
    return fields;
  };

  const allRows: NumbersOf = async (column) => ({ source, column, filters: [], count: count ?? undefined });
  const where = await each(fieldResolver(columns, settings, allRows), settings.where, "--where", false);
  const kept = fieldResolver(columns, settings, (column) =>
    numbersIn(source, { where, count }, column, settings),
  );
  const classes = settings.classes === true;
  const { proxies, exact } = await resolveProxies(kept, settings, settings.voted);
  const inferred = proxies.flatMap(({ role, guess, truth, otherRaters, truthText }) =>
    guess && ROLES[role].makesGroups
      ? [{ ...guess, attribute: (otherRaters ? null : truth?.column) ?? truthText ?? "" }]
      : [],
  );
  const groups = await each(kept, exact.group, "--group", true);
  const score = scoreFields(named(settings.score, "--score"), settings);
  const [label = null] = await each(kept, exact.label === undefined ? [] : [exact.label], "--label", classes);
  const model = named(settings.model, "--model");
  const date = named(settings.date, "--date");
  const cluster = (settings.cluster ?? [named(settings.pair, "--pair") ?? []].flat()).map((name) =>
    requireColumn(name, columns, "--cluster"),
  );

  const predictions: Field[] = [];
  for (const [index, condition] of (exact.prediction ?? []).entries())
    predictions.push(await kept.field(condition, settings.modelFlags?.[index] ?? "--prediction", classes));

  const layout: Layout = {
    groups: [
      ...inferred,
      ...groups.map((field) => (isNamed(field) ? field : { ...field, attribute: field.text })),
    ],
    predictions: [...predictions, ...score.predictions],
    label,
    given: await each(kept, exact.given, "--given", true),
    proxies,
    where,
    score: score.bands,
    outcome: named(settings.outcome, "--outcome"),
    count,
    weight: named(settings.weight, "--weight"),
    predicted: (exact.predicted ?? []).map((name, index) =>
      requireColumn(name, columns, settings.modelFlags?.[index] ?? "--predicted"),
    ),
    actual: named(settings.actual, "--actual"),
    model: model === null ? null : { kind: "categories", column: model, text: model, flag: "--model" },
    cluster:
      cluster[0] === undefined
        ? null
        : {
            kind: "cluster",
            column: cluster[0],
            columns: cluster,
            text: cluster.join(", "),
            flag: "--cluster",
          },
    date:
      date === null
        ? null
        : { kind: "dates", column: date, text: date, flag: "--date", order: settings.dateOrder },
    paired: settings.paired,
  };
  checkLayout(layout, settings, columns);
  return layout;
}

/** The score's bands, and the prediction that `threshold` makes of it. */
function scoreFields(
  column: string | null,
  { threshold: cutoff, scoreDirection, scoreBands = [] }: LayoutSettings,
): { bands: BandsField | null; predictions: Field[] } {
  if (column === null) return { bands: null, predictions: [] };
  const operator = scoreDirection === "low" ? "<=" : ">=";
  return {
    bands: {
      kind: "bands",
      column,
      text: column,
      flag: "--score",
      edges: ascending(scoreBands, "--score-bands"),
      single: false,
    },
    predictions:
      cutoff === undefined
        ? []
        : [
            {
              kind: "compare",
              column,
              text: `${column}${operator}${cutoff}`,
              flag: "--threshold",
              operator,
              cutoff,
            },
          ],
  };
}

/** A column's numbers in the rows that `where` keeps. With a `where`, this takes a pass to learn its spellings. */
export async function numbersIn(
  source: Source,
  { where, count }: Pick<Layout, "where" | "count">,
  column: string,
  settings: LayoutSettings,
): Promise<NumericColumn> {
  let filters: Filter[] = [];
  if (where.length > 0) {
    const layout = { ...NO_FIELDS, where };
    const { keys, cells } = readCells(layout, await tallyLayout(source, layout), settings);
    filters = where.map(keyOf).map((key) => {
      const index = indexOfKey(keys, key);
      return { key, values: [...new Set(cells.map(({ raw }) => raw.values[index] ?? null))] };
    });
  }
  return { source, column, filters, count: count ?? undefined };
}

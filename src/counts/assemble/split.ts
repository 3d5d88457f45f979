// Splits the cleaned cells into one table for each attribute, model and class.

import { groupBy } from "../../collections/group-by.js";
import { canonical } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, nameOf, quote } from "../../spec/phrases.js";
import { mergeCells, sameName } from "../cells.js";
import type { ReadCell } from "../clean/read-cells.js";
import type { Reading } from "../clean/read-field.js";
import { type Vocabulary, vocabularyOf } from "../clean/vocabulary.js";
import { type Attribute, attributesOf, nameOrder } from "../layout/attributes.js";
import type { Layout } from "../layout/layout.js";
import type { Cell, CheckedCell, GroupCounts, Loss, Stratum, Table } from "../table.js";
import { reweigh, totalOf } from "../tally.js";

/** The most entries in `groups` of a result: groups times strata, over all attributes, models and classes. */
const MAX_ENTRIES = 20_000;

/** How one model, and one class of it, reads a cell. */
interface View extends Pick<Table, "model" | "class" | "allClasses"> {
  readonly read: (cell: ReadCell) => Pick<Cell, "prediction" | "label" | "proxy" | "truth">;
  readonly lacks: (cell: ReadCell) => Cell["lacks"];
}

/** `data` holds every usable row of the data, and `validation` the checked rows from outside it. */
export function splitTables(
  layout: Layout,
  data: readonly ReadCell[],
  validation: readonly ReadCell[],
  intersect: Parameters<typeof attributesOf>[1],
  losses: readonly Loss[],
): { tables: Table[]; strata: Stratum[]; warnings: Notice[] } {
  const checked = underDataNames(validation, data);
  const every = [...data, ...checked];
  const column = (text: string | null | undefined, of: (cell: ReadCell) => Reading | null) => ({
    text: text ?? "truth",
    readings: every.map(of),
  });
  const proxied = [
    column(layout.proxy?.field.text, (cell) => cell.proxy),
    column(layout.proxy?.truthText, (cell) => cell.truth),
  ];
  const covariate = vocabularyOf(layout.proxy?.of === "given" ? proxied : []);
  const classes = vocabularyOf(
    [
      ...(layout.proxy?.of === "label" ? proxied : [column(layout.label?.text, (cell) => cell.label)]),
      ...layout.predictions.map(({ text }, index) => column(text, (cell) => cell.predictions[index] ?? null)),
    ].filter(({ readings }) => readings.some((reading) => typeof reading === "string")),
  );

  const stratumOf = ({ given }: ReadCell) =>
    given.length > 0 && given.every(Boolean)
      ? given.map((value, index) => (value === true ? (layout.given[index]?.text ?? "") : String(value)))
      : null;
  const strata = strataOf(layout, data.map(stratumOf), covariate);
  const views = viewsOf(layout, classes, covariate);
  const warnings = [...covariate.warnings, ...classes.warnings];

  const attributes = attributesOf(layout.groups, intersect).map((attribute) => {
    const id = (cell: ReadCell) => JSON.stringify(attribute.groupOf(cell.groups));
    const own = groupBy(data, id);
    const outside = groupBy(checked, id);
    const strangers = [...outside].filter(([key]) => key !== "null" && !own.has(key));
    if (strangers.length > 0) {
      const names = strangers.map(([, [cell]]) => quote(nameOf(attribute.groupOf(cell.groups) ?? [])));
      warnings.push({
        code: "unknown-checked-groups",
        message: `Checked rows of ${listOf(names)} are not used: the data has no such group.`,
      });
    }
    const members = [...own].flatMap(([key, cells]) => {
      const name = attribute.groupOf(cells[0].groups);
      return name ? [{ name, cells, outside: outside.get(key) ?? [] }] : [];
    });
    checkSeveral(
      attribute,
      members.map(({ name }) => name),
      losses,
    );
    const order = nameOrder(attribute.fields);
    members.sort((first, second) => order(first.name, second.name));
    return {
      attribute,
      members,
      rest: { name: [], cells: own.get("null") ?? [], outside: outside.get("null") ?? [] },
    };
  });

  const groups = attributes.reduce((total, { members }) => total + members.length, 0);
  if (groups * views.length * (strata.length + 1) > MAX_ENTRIES) {
    throw new InputError(
      `${counted(groups, "group")}, ${counted(strata.length, "stratum", "strata")} and ${counted(views.length, "model or class", "models or classes")} make over ` +
        `${counted(MAX_ENTRIES, "combination")}, too many to report. Is each column really a category? If so, audit fewer in one run.`,
    );
  }

  const tables = views.flatMap((view) =>
    attributes.map(({ attribute, members, rest }): Table => {
      const cellOf = (cell: ReadCell): Cell => ({
        stratum: stratumOf(cell),
        ...view.read(cell),
        band: cell.band,
        lacks: view.lacks(cell),
        samplingStratum: cell.samplingStratum,
        unreached: cell.unreached,
        tally: cell.tally,
      });
      const checkedOf = (from: ReadCell): CheckedCell[] => {
        const { proxy, truth, ...cell } = cellOf(from);
        if (proxy === null || truth === null || from.checkWeight === 0) return [];
        const complete =
          (layout.predictions.length === 0 || cell.prediction !== null) &&
          (layout.label === null || cell.label !== null) &&
          !from.given.includes(null);
        return [{ ...cell, proxy, truth, complete, tally: reweigh(cell.tally, from.checkWeight) }];
      };
      const countsOf = ({
        name,
        cells,
        outside,
      }: {
        name: string[];
        cells: ReadCell[];
        outside: ReadCell[];
      }): GroupCounts => ({
        name,
        rows: totalOf(cells).rows,
        cells: merged(cells.map(cellOf)),
        checked: merged([...cells, ...outside].filter(({ truth }) => truth !== null).flatMap(checkedOf)),
      });
      const { read: _, lacks: __, ...scope } = view;
      return {
        attribute: attribute.columns,
        ...scope,
        hasPrediction: layout.predictions.length > 0,
        hasLabel: layout.label !== null || layout.proxy?.of === "label",
        groups: members.map(countsOf),
        ungrouped: countsOf(rest),
      };
    }),
  );
  return { tables, strata, warnings };
}

function merged<C extends Cell>(cells: readonly C[]): C[] {
  const keyed = cells.map((cell) => {
    const { tally, ...keys } = cell;
    return { cell, tally, id: JSON.stringify(keys) };
  });
  return mergeCells(keyed, ({ id }) => id)
    .sort((first, second) => (first.id < second.id ? -1 : 1))
    .map(({ cell, tally }) => ({ ...cell, tally }));
}

/** Checked rows with their groups and strata spelled as the data spells them. */
function underDataNames(validation: readonly ReadCell[], data: readonly ReadCell[]): ReadCell[] {
  if (validation.length === 0) return [];
  const respell = <T extends Reading | null>(listOfCell: (cell: ReadCell) => readonly T[]) => {
    const key = (name: T, place: number) => `${place}:${canonical(String(name))}`;
    const names = new Map(
      data.flatMap((cell) => listOfCell(cell).map((name, place) => [key(name, place), name] as const)),
    );
    return (cell: ReadCell) =>
      listOfCell(cell).map((name, place) => (name === null ? name : (names.get(key(name, place)) ?? name)));
  };
  const groups = respell((cell) => cell.groups);
  const given = respell((cell) => cell.given);
  return validation.map((cell) => ({ ...cell, groups: groups(cell), given: given(cell) }));
}

function checkSeveral(
  { columns }: Attribute,
  [only, second]: readonly string[][],
  losses: readonly Loss[],
): void {
  if (second) return;
  const found = only ? `only one group, ${quote(nameOf(only))},` : "no group";
  const lost = losses.find(({ attribute, whole }) => whole && sameName(attribute, columns));
  const cause = lost
    ? `The rows of ${quote(nameOf(lost.group))} were skipped for lacking ${quote(lost.column)}.`
    : "Check --group and --where.";
  throw new InputError(
    `Column ${quote(nameOf(columns))} has ${found} in the rows used, so there is nothing to compare. ${cause}`,
  );
}

function strataOf(
  { given, proxy }: Layout,
  seen: readonly (string[] | null)[],
  covariate: Vocabulary,
): Stratum[] {
  const exact = [
    ...new Map(seen.flatMap((name) => (name ? [[JSON.stringify(name), name]] : []))).values(),
  ].sort(nameOrder(given));
  if (given.length > 0 && exact.length === 0) {
    throw new InputError(
      `No row used meets --given ${listOf(given.map(({ text }) => quote(text)))}, so there is nothing to compare.`,
    );
  }
  if (proxy?.of !== "given") return exact.map((name) => ({ name, exact: name, truth: null }));
  const values =
    covariate.entries.length > 0
      ? covariate.entries
      : [{ name: proxy.truthText ?? proxy.field.text, value: true }];
  return values.flatMap(({ name, value }) =>
    (given.length > 0 ? exact : [null]).map((part) => ({
      name: [name, ...(part ?? [])],
      exact: part,
      truth: value,
    })),
  );
}

function viewsOf(layout: Layout, classes: Vocabulary, covariate: Vocabulary): View[] {
  const ofLabel = layout.proxy?.of === "label";
  const models = layout.predictions.length > 0 ? layout.predictions : [layout.score];
  return models.flatMap((field, index) => {
    const columns = {
      prediction: layout.predictions[index]?.column,
      label: (ofLabel ? layout.proxy?.field : layout.label)?.column,
      score: layout.score?.column,
      outcome: layout.outcome,
    };
    const needs = Object.keys(columns) as (keyof typeof columns)[];
    const lacks = (cell: ReadCell) =>
      cell.lacks.length > 0 ? needs.filter((need) => cell.lacks.includes(columns[need] ?? "")) : undefined;
    const view = (
      name: string | null,
      yes: (reading: Reading, cell: ReadCell) => boolean,
      allClasses = false,
    ): View => {
      const answer = (reading: Reading | null, cell: ReadCell) =>
        reading === null ? null : yes(reading, cell);
      const proxied = (reading: Reading | null, cell: ReadCell) =>
        ofLabel ? answer(reading, cell) : covariate.valueOf(reading);
      return {
        model: field?.text ?? "",
        class: name,
        allClasses,
        lacks,
        read: (cell) => ({
          prediction: answer(cell.predictions[index] ?? null, cell),
          label: answer(cell.label, cell),
          proxy: proxied(cell.proxy, cell),
          truth: proxied(cell.truth, cell),
        }),
      };
    };
    if (field?.kind !== "categories") return [view(null, (reading) => reading === true)];
    const each = classes.entries.map(({ name, value }) =>
      view(name, (reading) => classes.valueOf(reading) === value),
    );
    if (layout.label === null && !ofLabel) return each;
    // Asked "is this the predicted class?", the prediction always says yes, and the label says yes when it is right.
    return [
      view(
        null,
        (reading, cell) => classes.valueOf(reading) === classes.valueOf(cell.predictions[index] ?? null),
        true,
      ),
      ...each,
    ];
  });
}

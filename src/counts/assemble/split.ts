// Splits the cleaned cells into one table for each attribute, model and class.

import { sum } from "../../collections/sum.js";
import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import { counted } from "../../spec/phrases.js";
import { hasAnswer, hasEveryGuess, mergeCells } from "../cells.js";
import type { ReadCell } from "../clean/read-cells.js";
import type { Attribute } from "../layout/attributes.js";
import type { Layout, ProxiedVariable } from "../layout/layout.js";
import type { Cell, CheckedCell, GroupCounts, Loss, ProxyDescription, Stratum, Table } from "../table.js";
import { reweigh, totalOf } from "../tally.js";
import type { Members, Membership } from "./members.js";
import { membershipOf, underDataNames } from "./members.js";
import { exactStratumOf, strataOf } from "./strata.js";
import type { View } from "./views.js";
import { labelField, viewsOf, vocabulariesOf } from "./views.js";

/** The most entries in `groups` of a result: groups times strata, over all attributes, models and classes. */
const MAX_ENTRIES = 20_000;

/** `data` holds every usable row of the data, and `validation` the checked rows from outside it. */
export function splitTables(
  layout: Layout,
  data: readonly ReadCell[],
  validation: readonly ReadCell[],
  attributes: readonly Attribute[],
  losses: readonly Loss[],
): { tables: Table[]; strata: Stratum[]; warnings: Notice[] } {
  const checked = underDataNames(validation, data);
  const vocabularies = vocabulariesOf(layout, [...data, ...checked]);
  const strata = strataOf(layout, data, vocabularies.given);
  const views = viewsOf(layout, vocabularies);
  const memberships = attributes.map((attribute) => membershipOf(attribute, data, checked, losses));

  const groups = sum(memberships, (membership) => membership.groups.length);
  if (groups * views.length * (strata.length + 1) > MAX_ENTRIES) {
    throw new InputError(
      `${counted(groups, "group")}, ${counted(strata.length, "stratum", "strata")} and ${counted(views.length, "model or class", "models or classes")} make over ` +
        `${counted(MAX_ENTRIES, "combination")}, too many to report. Is each column really a category? If so, audit fewer in one run.`,
    );
  }
  return {
    tables: views.flatMap((view) => memberships.map((membership) => tableFor(layout, view, membership))),
    strata,
    warnings: [...Object.values(vocabularies), ...memberships].flatMap(({ warnings }) => warnings),
  };
}

export function describeProxy({ role, guess, truthText }: ProxiedVariable): ProxyDescription {
  return { of: role, text: guess.text, truthText, kind: "guess" };
}

function tableFor(layout: Layout, view: View, { attribute, groups, ungrouped }: Membership): Table {
  const cellOf = (cell: ReadCell): Cell => ({
    stratum: exactStratumOf(layout, cell),
    ...view.read(cell),
    band: cell.band,
    lacks: view.lacks(cell),
    samplingStratum: cell.samplingStratum,
    unreached: cell.unreached,
    tally: cell.tally,
  });
  const checkedOf = (from: ReadCell): CheckedCell[] => {
    const cell = cellOf(from);
    if (!hasEveryGuess(cell) || from.checkWeight === 0) return [];
    const hasFields =
      (layout.predictions.length === 0 || cell.prediction !== null) &&
      (layout.label === null || cell.label !== null) &&
      !from.given.includes(null);
    // A row of the data that lacks a field is as complete as the rows that it stands for.
    return [
      { ...cell, complete: hasFields || from.lacks.length > 0, tally: reweigh(cell.tally, from.checkWeight) },
    ];
  };
  const countsOf = ({ name, cells, outside }: Members): GroupCounts => ({
    name,
    rows: totalOf(cells).rows,
    cells: merged(cells.map(cellOf)),
    checked: merged([...cells, ...outside].filter(hasAnswer).flatMap(checkedOf)),
  });
  return {
    attribute: attribute.columns,
    model: view.model,
    class: view.class,
    allClasses: view.allClasses,
    hasPrediction: layout.predictions.length > 0,
    hasLabel: labelField(layout) !== undefined,
    proxies: layout.proxies.map(describeProxy),
    groups: groups.map(countsOf),
    ungrouped: countsOf(ungrouped),
  };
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

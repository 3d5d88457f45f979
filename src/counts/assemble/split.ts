// Splits the cleaned cells into one table for each attribute, model and class.

import { sum } from "../../collections/sum.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, quote } from "../../spec/phrases.js";
import { hasAnswer, mergeCells } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Vocabulary } from "../clean/vocabulary.js";
import type { Attribute } from "../layout/attributes.js";
import { type Layout, type ProxiedVariable, probabilitiesIn, ratingIn } from "../layout/layout.js";
import type { Role } from "../layout/roles.js";
import { ROLES } from "../layout/roles.js";
import type { CountedCase } from "../passes/cases.js";
import type { Cell, CheckedCell, GroupCounts, Loss, ProxyDescription, Stratum, Table } from "../table.js";
import { reweigh, type Tally, totalOf, unweighted } from "../tally.js";
import { casesOf } from "./cases.js";
import type { Members, Membership } from "./members.js";
import { marginsOf, membershipOf, underDataNames } from "./members.js";
import { withTrueRating } from "./ratings.js";
import { exactStratumOf, strataOf } from "./strata.js";
import { withUnanswered } from "./unanswered.js";
import type { View } from "./views.js";
import { hasLabel, viewsOf, vocabulariesOf } from "./views.js";

/** The most entries in `groups` of a result: groups times strata, over all attributes, models and classes. */
const MAX_ENTRIES = 20_000;

/** `data` holds every usable row of the data, `validation` the checked rows from outside it, and `skipped` the rest. */
export function splitTables(
  layout: Layout,
  {
    data,
    validation,
    skipped,
    cases,
  }: Readonly<Record<"data" | "validation" | "skipped", readonly ReadCell[]>> & {
    readonly cases?: readonly CountedCase[];
  },
  attributes: readonly Attribute[],
  losses: readonly Loss[],
  numericOf: (view: View) => Pick<Table, "numeric" | "rating">,
): { tables: Table[]; strata: Stratum[]; warnings: Notice[] } {
  const checked = underDataNames(validation, data);
  // A true class whose rows were all skipped keeps its table, or nothing would show that it is lost.
  const skippedClasses = skipped.map((cell) => ({ ...cell, predictions: [], proxies: [] }));
  const vocabularies = vocabulariesOf(layout, [...data, ...checked, ...skippedClasses]);
  const strata = strataOf(layout, data, vocabularies.given);
  const views = viewsOf(layout, vocabularies, data);
  const inferred = vocabularies.group.entries.map(({ name }) => name);
  if (inferred.length === 1 && probabilitiesIn(layout)) {
    throw new InputError(
      msg`--group-probability names only ${quote(inferred[0] ?? "")}, and no row is known to be in another group, so there is nothing to compare.
        Give a second group's probability too. For everyone else, that is a column of 1 less the first.`,
    );
  }
  // A case is traced to its own cells, so those must stay apart.
  const margins = attributes.length > 1 && !cases ? marginsOf(data, attributes) : [];
  const memberships = attributes.map((attribute, index) =>
    membershipOf(
      attribute,
      { data: margins[index] ?? data, checked, skipped },
      losses,
      inferred.length > 0 && attribute.fields[0] === layout.groups[0] ? inferred : null,
    ),
  );

  const groups = sum(memberships, (membership) => membership.groups.length);
  if (groups * views.length * (strata.length + 1) > MAX_ENTRIES) {
    throw new InputError(
      `${counted(groups, "group")}, ${counted(strata.length, "stratum", "strata")} and ${counted(views.length, "model or class", "models or classes")} make over ` +
        `${counted(MAX_ENTRIES, "combination")}, too many to report. Is each column really a category? If so, audit fewer in one run.`,
    );
  }
  return {
    tables: views.flatMap((view) =>
      memberships.map((membership) => ({
        ...tableFor(layout, view, membership, vocabularies.group, cases),
        ...numericOf(view),
      })),
    ),
    strata,
    warnings: [...Object.values(vocabularies), ...memberships].flatMap(({ warnings }) => warnings),
  };
}

export function describeProxy({
  role,
  guess,
  grades,
  truthText,
  isRating,
}: ProxiedVariable): ProxyDescription {
  const described = {
    of: role,
    text: (isRating ? grades : guess)?.text ?? "",
    truthText,
    ...(isRating && { isRating }),
  };
  if (grades?.kind === "probabilities")
    return {
      ...described,
      kind: "probabilities",
      probabilities: { groups: grades.groups, bands: grades.bands },
    };
  return { ...described, kind: grades ? "score" : guess ? "guess" : "none" };
}

/** `--group-probability black=…` belongs to the group that the guess spells "Black". */
function spelledAsGroups(proxy: ProxyDescription, names: Vocabulary): ProxyDescription {
  if (!proxy.probabilities) return proxy;
  const groups = proxy.probabilities.groups.map((name) => String(names.valueOf(name)));
  return { ...proxy, probabilities: { ...proxy.probabilities, groups } };
}

function tableFor(
  layout: Layout,
  view: View,
  { attribute, isInferred, groups, ungrouped }: Membership,
  groupNames: Vocabulary,
  cases: readonly CountedCase[] | undefined,
): Table {
  const isOwn = ({ role }: { role: Role }) =>
    role === "prediction" ? view.isJudged : isInferred || !ROLES[role].makesGroups;
  const isRated = view.isJudged && ratingIn(layout) !== undefined;
  const ofModel = (cells: readonly ReadCell[]) => cells.filter(({ model }) => model === view.modelValue);
  const cellOf = (cell: ReadCell): Cell => {
    const { proxies, ...answers } = view.read(cell);
    return {
      stratum: exactStratumOf(layout, cell),
      ...answers,
      proxies: proxies.filter(isOwn),
      exactParts:
        isInferred && attribute.fields.length > 1
          ? (attribute.groupOf(cell.groups.with(0, ""))?.slice(1) ?? null)
          : undefined,
      band: cell.band,
      bucket: cell.bucket,
      period: cell.period,
      lacks: view.lacks(cell),
      samplingStratum: cell.samplingStratum,
      unreached: cell.unreached,
      origin: cell.origin,
      tally: isRated ? withTrueRating(cell, layout) : cell.tally,
    };
  };
  const checkedOf = (from: ReadCell): CheckedCell[] => {
    const cell = cellOf(from);
    if (!hasAnswer(cell) || from.checkWeight === 0) return [];
    const hasFields =
      (layout.predictions.length === 0 || view.isJudged || cell.prediction !== null) &&
      (layout.label === null || cell.label !== null) &&
      !from.given.includes(null);
    // A checked row of the data that lacks a field stands for other rows that lack it too, so it counts as complete.
    return [
      { ...cell, complete: hasFields || from.lacks.length > 0, tally: reweigh(cell.tally, from.checkWeight) },
    ];
  };
  const mayBeOfModel = (cells: readonly ReadCell[]) =>
    cells.filter(({ model = view.modelValue }) => model === view.modelValue);
  const skippedOf = (cells: readonly ReadCell[], skipped: readonly ReadCell[]) =>
    mayBeOfModel(skipped).map((cell) => ({ ...cellOf(cell), tally: largestTally(layout, cell, cells) }));
  const countsOf = ({ name, cells, outside, skipped }: Members): GroupCounts => ({
    name,
    rows: totalOf(ofModel(cells)).rows,
    cells: merged(
      withUnanswered(ofModel(cells), mayBeOfModel([...new Set([...outside, ...ungrouped.outside])]), cellOf),
    ),
    checked: merged(
      ofModel([...cells, ...outside])
        .filter(hasAnswer)
        .flatMap(checkedOf),
    ),
    ...(skipped.length > 0 && { skipped: merged(skippedOf(cells, skipped)) }),
  });
  return {
    attribute: attribute.columns,
    model: view.model,
    modelValue: view.modelValue,
    class: view.class,
    allClasses: view.allClasses,
    hasPrediction: view.isJudged ? !isRated : layout.predictions.length > 0,
    hasLabel: hasLabel(layout),
    proxies: layout.proxies.filter(isOwn).map((proxy) => spelledAsGroups(describeProxy(proxy), groupNames)),
    groups: groups.map(countsOf),
    ungrouped: countsOf(ungrouped),
    ...(cases && { cases: casesOf(cases, groups, view.modelValue, cellOf) }),
  };
}

/** A blank weight or count has no worst case, so the largest among the group's other rows serves. */
export function largestTally(
  { weight, count }: Layout,
  { tally, lacks }: ReadCell,
  others: readonly ReadCell[],
): Tally {
  const most = (of: keyof Pick<Tally, "rows" | "heaviest">) =>
    others.reduce((largest, other) => Math.max(largest, other.tally[of]), 1);
  const [noWeight, noCount] = [weight, count].map((column) => column !== null && lacks.includes(column));
  if (!noWeight && !noCount) return tally;
  const rows = noCount ? Math.max(tally.rows, most("rows")) : tally.rows;
  return reweigh(unweighted(rows), noWeight ? most("heaviest") : tally.heaviest);
}

function merged<C extends Cell>(cells: readonly C[]): C[] {
  const keyed = cells.map((cell) => ({
    cell,
    tally: cell.tally,
    id: JSON.stringify({ ...cell, tally: undefined }),
  }));
  return mergeCells(keyed, ({ id }) => id)
    .sort((first, second) => (first.id < second.id ? -1 : 1))
    .map(({ cell, tally }) => (tally === cell.tally ? cell : { ...cell, tally }));
}

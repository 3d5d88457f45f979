// Adds up count files, and refuses those that were counted under different conditions.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg, type Wording } from "../../spec/message.js";
import { fold } from "../../spec/names.js";
import { quote } from "../../spec/phrases.js";
import { fieldsOf, keyOf, probabilitiesIn, withProbabilities } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import { positionOf } from "../query/bands.js";
import { withHalfTheBands } from "../query/formula.js";
import type { RawValue } from "../query/source.js";
import type { Checking } from "../table.js";
import { addAlike } from "./checks.js";
import type { SavedCounts } from "./file.js";
import { sortedJson } from "./sorted-json.js";

/** The reading options that a count file keeps, since its values are cleaned each time that it is audited. */
export const VALUE_KEYS = ["missing", "alsoMissing", "accept"];

/** The options that decide what is counted. Any other can still be changed when the counts are audited. */
export const COUNTED_BY = [
  ...[
    "group",
    "bands",
    "prediction",
    "score",
    "threshold",
    "scoreDirection",
    "scoreBands",
    "label",
    "classes",
    "outcome",
    "given",
  ],
  ...["where", "count", "weight", "labelProxy", "givenProxy", ...VALUE_KEYS],
  ...[
    "merge",
    "predicted",
    "actual",
    "model",
    "cluster",
    "groupProxy",
    "groupProbability",
    "labelProxyScore",
    "givenProxyScore",
    "predictionProxy",
    "predictionProxyScore",
  ],
];

/** Whether two values of an option mean the same. A single value equals a list of one, and case is ignored. */
export function isSameOption(one: unknown, other: unknown): boolean {
  const plain = (value: unknown) => fold(sortedJson([value ?? []].flat().filter((item) => item !== false)));
  return plain(one) === plain(other);
}

type Named = SavedCounts & { readonly name: string };

/** A file in the bins of `other`, where that is from before version 2.0.0, and has only a proxy score's four bands. */
function inBinsOf(other: Named, file: Named): Named {
  let { table } = file;
  const proxies = file.layout.proxies.map((proxy, place) => {
    const [fine, coarse] = [proxy.grades, other.layout.proxies[place]?.grades];
    if (fine?.kind !== "bands" || coarse?.kind !== "bands" || coarse.edges.length >= fine.edges.length)
      return proxy;
    if (!coarse.edges.every((edge) => fine.edges.includes(edge))) return proxy;
    const index = indexOfKey(table.keys, keyOf(fine));
    const edges = coarse.edges.map((edge) => positionOf(edge, fine.edges));
    const moved = (value: RawValue = null) => (typeof value === "number" ? positionOf(value, edges) : value);
    const grades = { ...fine, edges: coarse.edges };
    const cells = table.cells.map((cell) => ({
      ...cell,
      values: cell.values.with(index, moved(cell.values[index])),
    }));
    table = { ...table, keys: table.keys.with(index, keyOf(grades)), cells };
    return { ...proxy, grades };
  });
  return { ...file, layout: { ...file.layout, proxies }, table };
}

/** A file in the bands of probability of `other`. With clusters, one from before version 2.0.0 may have twice as many. */
function inBandsOf(other: Named, file: Named): Named {
  const [fine, coarse] = [probabilitiesIn(file.layout), probabilitiesIn(other.layout)];
  if (!fine || !coarse || fine.bands !== 2 * coarse.bands) return file;
  const { layout, table } = file;
  const index = indexOfKey(table.keys, keyOf(fine));
  const moved = (value: RawValue = null) =>
    typeof value === "number" ? withHalfTheBands(value, fine) : value;
  const cells = table.cells.map((cell) => ({
    ...cell,
    values: cell.values.with(index, moved(cell.values[index])),
  }));
  const keys = table.keys.with(index, keyOf({ ...fine, bands: coarse.bands }));
  return {
    ...file,
    layout: withProbabilities(layout, { bands: coarse.bands }),
    table: { ...table, keys, cells },
  };
}

/** Two files may have the same counts by chance, but not of inputs with the same names and sizes. */
export function checkNoCopies(files: readonly Named[]): void {
  const contentOf = ({ inputs, table }: Named) => sortedJson([inputs, table.cells]);
  for (const [first, copy] of groupBy(files, contentOf).values()) {
    if (copy)
      throw new InputError(
        `${quote(copy.name)} is a copy of ${quote(first.name)}, so its rows would count twice. Leave one out.`,
      );
  }
}

/** Adds up files that were counted under the same conditions. */
export function mergeSaved(
  files: readonly [Named, ...Named[]],
): Pick<SavedCounts, "layout" | "table" | "checking"> {
  const asCoarseAs = (other: Named, file: Named) => inBandsOf(other, inBinsOf(other, file));
  const first = files.reduce((coarsest, file) => asCoarseAs(file, coarsest));
  const others = files.slice(1).map((file) => asCoarseAs(first, file));
  for (const other of others) {
    const refusal = (how: Wording) =>
      new InputError(msg`${quote(first.name)} and ${quote(other.name)} cannot be merged: ${how}`);
    const key = COUNTED_BY.find((each) => !isSameOption(first.options[each], other.options[each]));
    if (key)
      throw refusal(
        msg`they were counted with a different ${mention(key)}. Count both with the same options.`,
      );
    if (Boolean(first.layout.cluster) !== Boolean(other.layout.cluster))
      throw refusal(
        msg`the ids repeat in only one, which made them its clusters. Count both with that column as --cluster.`,
      );
    if (Boolean(first.checking?.planned) !== Boolean(other.checking?.planned))
      throw refusal(
        "only one has planned labels, so the other's rows had no chance of being checked. Plan labels for both, or audit them apart.",
      );
    const [own, theirs] = [savedFields(first), savedFields(other)];
    const field = own.find((each, index) => !isSameOption(each, theirs[index]));
    if (field?.flag === "--score")
      throw refusal(msg`their score bands have different edges. Count both with the same --score-bands.`);
    if (field?.kind === "cluster")
      throw refusal(
        "one holds cluster ids that differ only in case, such as A1 and a1. Write the ids one way, and count it again.",
      );
    if (field || own.length !== theirs.length) {
      throw refusal(
        `${quote(field?.text ?? "the true column")} was cut or read differently in each. Give a number in place of any percentile, and count again.`,
      );
    }
  }
  const tables = [first, ...others].map(({ table }) => table);
  const cells = addAlike(
    tables.flatMap((table) => table.cells),
    ({ values }) => values,
  );
  return {
    layout: first.layout,
    table: { keys: first.table.keys, cells, malformed: sum(tables, ({ malformed }) => malformed) },
    checking: addedChecking(files.flatMap(({ checking }) => checking ?? [])),
  };
}

/** Dates are saved as ISO text, so the order in which they were written does not matter. */
const savedFields = ({ layout }: Named) => fieldsOf(layout).map(({ order: _, ...field }) => field);

function addedChecking(parts: readonly Checking[]): Checking {
  return {
    planned: parts.some(({ planned }) => planned),
    look: parts.flatMap(({ look }) => look ?? []).sort((one, other) => one.share - other.share)[0],
    checkedItems: sum(parts, ({ checkedItems }) => checkedItems ?? 0) || null,
    unanswered: sum(parts, ({ unanswered }) => unanswered),
  };
}

// Adds up count files, and refuses those that were counted under different conditions.

import { groupBy } from "../../collections/group-by.js";
import { InputError } from "../../spec/input-error.js";
import { fold } from "../../spec/names.js";
import { flagOf } from "../../spec/option.js";
import { quote } from "../../spec/phrases.js";
import { fieldsOf } from "../layout/layout.js";
import type { RawTable } from "../query/source.js";
import { addCells } from "../query/source.js";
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
  ],
];

/** Whether two values of an option mean the same. A single value equals a list of one, and case is ignored. */
export function isSameOption(one: unknown, other: unknown): boolean {
  const plain = (value: unknown) => fold(sortedJson([value ?? []].flat().filter((item) => item !== false)));
  return plain(one) === plain(other);
}

/** Adds up tables that were counted under the same conditions. */
export function mergeSaved([first, ...others]: readonly [
  SavedCounts & { name: string },
  ...(SavedCounts & { name: string })[],
]): RawTable {
  for (const other of others) {
    const refusal = (how: string) =>
      new InputError(`${quote(first.name)} and ${quote(other.name)} cannot be merged: ${how}`);
    const key = COUNTED_BY.find((each) => !isSameOption(first.options[each], other.options[each]));
    if (key)
      throw refusal(`they were counted with a different ${flagOf(key)}. Count both with the same flags.`);
    const [own, theirs] = [fieldsOf(first.layout), fieldsOf(other.layout)];
    const field = own.find((each, index) => !isSameOption(each, theirs[index]));
    if (field?.flag === "--score")
      throw refusal("their score bands have different edges. Count both with the same --score-bands.");
    if (field?.kind === "cluster")
      throw refusal(
        "one was counted by release 1.1, which kept cluster ids such as A1 and a1 apart. Count it again.",
      );
    if (field || own.length !== theirs.length) {
      throw refusal(
        `${quote(field?.text ?? "the true column")} was cut or read differently in each. Give a number in place of any percentile, and count again.`,
      );
    }
  }
  const tables = [first, ...others].map(({ table }) => table);
  const alike = groupBy(
    tables.flatMap(({ cells }) => cells),
    ({ values }) => JSON.stringify(values),
  );
  const cells = [...alike.values()].map((same) => addCells(same[0].values, same));
  return {
    keys: first.table.keys,
    cells,
    malformed: tables.reduce((total, { malformed }) => total + malformed, 0),
  };
}

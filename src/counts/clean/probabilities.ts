// Group probabilities that cannot be right, and those that are percentages.

import { InputError } from "../../spec/input-error.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { Field, Layout } from "../layout/layout.js";
import { keyOf, probabilitiesIn } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import { BAD_PROBABILITIES } from "../query/formula.js";
import type { RawTable, RawValue } from "../query/source.js";
import { totalOf } from "../tally.js";

type Probabilities = Field & { readonly kind: "probabilities" };

export function checkProbabilities(
  { columns, scale }: Probabilities,
  seen: ReadonlyMap<string | number, number>,
): void {
  const whole = scale === 1 ? "1" : "100%";
  const faults = {
    negative: "one is negative",
    overOne: `one is well over ${whole}`,
    sumOverOne: `they add up to well over ${whole}`,
  };
  const found = Object.entries(faults).flatMap(([name, fault]) => {
    const rows = seen.get(BAD_PROBABILITIES[name as keyof typeof faults]);
    return rows ? [`in ${counted(rows, "row")} ${fault}`] : [];
  });
  if (found.length === 0) return;
  const otherWay =
    seen.has(BAD_PROBABILITIES.sumOverOne) && found.length === 1
      ? "and check that each column is another group's"
      : "or list a code such as -1 with --also-missing";
  throw new InputError(
    `The probabilities in ${listOf(columns.map(quote))} cannot be right: ${listOf(found)}. Correct them, ${otherWay}.`,
  );
}

/** Probabilities are read as percentages only if this share of the rows is over 1. A smaller share are mistakes. */
const LEAST_SHARE_OVER_ONE = 0.25;

/** The layout with its probabilities read as percentages, if the table shows them to be. */
export function asPercentages(layout: Layout, { keys, cells }: RawTable): Layout | null {
  const field = probabilitiesIn(layout);
  if (!field) return null;
  const index = indexOfKey(keys, keyOf(field));
  const rowsWhere = (test: (code: RawValue | undefined) => boolean) =>
    totalOf(cells.filter(({ values }) => test(values[index]))).rows;
  if (
    rowsWhere((code) => code === BAD_PROBABILITIES.overOne) <=
    LEAST_SHARE_OVER_ONE * rowsWhere((code) => typeof code === "number")
  )
    return null;
  const scaled = <F extends Field | null>(each: F): F =>
    each?.kind === "probabilities" ? { ...each, scale: 100 } : each;
  return {
    ...layout,
    groups: layout.groups.map(scaled),
    proxies: layout.proxies.map((proxy) => ({
      ...proxy,
      guess: scaled(proxy.guess),
      grades: scaled(proxy.grades),
    })),
  };
}

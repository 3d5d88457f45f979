// A plan's lots: the rows that are alike in everything that sets their chance of being checked.
import { byCodePoint, fold } from "../spec/names.js";
import { fingerprint } from "./draw-record.js";
import type { Layout } from "./layout.js";
import type { ReadCell } from "./read-cells.js";
import { groupBy } from "./slice.js";
import { totalOf } from "./tally.js";

export interface Design {
  readonly fingerprint: number;
  readonly lots: readonly (readonly ReadCell[])[];
}

export function designOf(cells: readonly ReadCell[], byBand: boolean): Design {
  const keyOf = ({ groups, predictions, label, given, proxy, band }: ReadCell) =>
    JSON.stringify([groups, predictions, label, given, proxy, byBand ? band : null]);
  const lots = [...groupBy(cells, keyOf)].sort(([first], [second]) => byCodePoint(first, second));
  return {
    fingerprint: fingerprint(lots.map(([key, members]) => `${key}${totalOf(members).rows}`).join()),
    lots: lots.map(([, members]) => members),
  };
}

export function wherePrints({ where }: Layout): number[] {
  return where.map(({ text }) => fingerprint(fold(text).replace(/\s/g, "")));
}

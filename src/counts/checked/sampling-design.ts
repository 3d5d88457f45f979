// A plan's sampling strata: the rows that are alike in everything that sets their chance of being checked.

import { groupBy } from "../../collections/group-by.js";
import { byCodePoint, fold } from "../../spec/names.js";
import { hasEveryGuess } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Layout } from "../layout/layout.js";
import { totalOf } from "../tally.js";
import { type DrawRecord, fingerprint } from "./draw-record.js";

export interface Design {
  readonly fingerprint: number;
  readonly samplingStrata: readonly (readonly ReadCell[])[];
}

/** With `graded`, rows are also told apart by how sure the proxy is of them. */
export function designOf(cells: readonly ReadCell[], byBand: boolean, graded = false): Design {
  const keyOf = ({ groups, predictions, label, given, proxies, band }: ReadCell) =>
    JSON.stringify([
      groups,
      predictions,
      label,
      given,
      ...proxies.map(({ reading, grade }) => (grade === undefined || !graded ? reading : [reading, grade])),
      byBand ? band : null,
    ]);
  const samplingStrata = [...groupBy(cells, keyOf)].sort(([first], [second]) => byCodePoint(first, second));
  return {
    fingerprint: fingerprint(samplingStrata.map(([key, members]) => `${key}${totalOf(members).rows}`).join()),
    samplingStrata: samplingStrata.map(([, members]) => members),
  };
}

/** The design among these rows that has this fingerprint, if it was made for these very strata. */
export function recordedDesign(
  cells: readonly ReadCell[],
  { design, byBand }: Pick<DrawRecord, "design" | "byBand">,
): Design | undefined {
  // Release 1.1.0 drew only rows that have every guess, and 1.0.0 only rows that lack nothing.
  const guessed = cells.filter(hasEveryGuess);
  for (const frame of [cells, guessed, guessed.filter(({ lacks }) => lacks.length === 0)]) {
    const designs = [false, true].map((graded) => designOf(frame, byBand, graded));
    const found = designs.find((each) => each.fingerprint === design);
    if (found) return found;
  }
  return undefined;
}

export function wherePrints({ where }: Layout): number[] {
  return where.map(({ text }) => fingerprint(fold(text).replace(/\s/g, "")));
}

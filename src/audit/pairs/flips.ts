// How the two variants of each case differ, and how often runs of one variant differ from each other.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { inRole } from "../../counts/layout/roles.js";
import { MOST_FLIPPED_IDS } from "../../counts/passes/cases.js";
import type { CaseRows, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import type { Pairs } from "../../fairness/estimator.js";
import { byCodePoint } from "../../spec/names.js";
import type { PairedCase, SortedCases } from "./cases.js";

/** What some alike rows add up to, or null where that is not known. */
type Reader = (rows: CaseRows) => number | null;

/** The mean over a variant's runs, or NaN where none can be read. */
function meanOver(runs: readonly CaseRows[], read: Reader): number {
  const known = runs.filter((rows) => read(rows) !== null);
  return sum(known, (rows) => read(rows) ?? 0) / totalOf(known).rows;
}

/** The group's variant minus the reference's. */
export const differenceIn = ({ sides: [own = [], other = []] }: PairedCase, read: Reader) =>
  meanOver(own, read) - meanOver(other, read);

/** What the model did: its yeses or its number. Where nobody checked, the judge is taken at its word. */
function outputOf({ rating, numeric }: Table): Reader {
  return ({ cell, tally }) => {
    const { truth = null, reading = null } = inRole(cell.proxies, "prediction") ?? {};
    const output = cell.prediction ?? truth ?? reading;
    const column = rating && truth === null ? rating : numeric?.prediction;
    if (!column) return output === null ? null : Number(output) * tally.rows;
    return rating && output === null ? null : (tally.moments[column.index]?.sum ?? null);
  };
}

/** Over the cases with a repeated variant: the chance that two of its runs differ, and that two of different variants do. */
function repeatsIn(cases: readonly PairedCase[], read: Reader): Pairs["repeats"] {
  const found = cases.flatMap(({ count, sides }) => {
    const known = sides.map((side) => side.filter((rows) => read(rows) !== null));
    const inside = [...groupBy(known.flat(), ({ variant }) => variant).values()].flatMap((runs) => {
      const [share, { rows }] = [meanOver(runs, read), totalOf(runs)];
      return rows > 1 ? [(2 * share * (1 - share) * rows) / (rows - 1)] : [];
    });
    const [own = 0, other = 0] = known.map((side) => meanOver(side, read));
    const between = own * (1 - other) + other * (1 - own);
    return inside.length > 0 && between >= 0
      ? [{ count, within: sum(inside, Number) / inside.length, between }]
      : [];
  });
  const size = sum(found, ({ count }) => count);
  const mean = (of: "within" | "between") => sum(found, (each) => each.count * each[of]) / size;
  return size > 0 ? { cases: size, within: mean("within"), between: mean("between") } : null;
}

/** A difference this small is rounding. */
const TINY = 1e-9;

export function flipsIn(table: Table, { complete, incomplete }: SortedCases): Omit<Pairs, "values"> {
  const read = outputOf(table);
  const bySign = groupBy(complete, (each) => {
    const difference = differenceIn(each, read);
    return Math.abs(difference) > TINY ? Math.sign(difference) : 0;
  });
  const [higher = [], lower = []] = [bySign.get(1), bySign.get(-1)];
  const sizeOf = (cases: readonly PairedCase[]) => sum(cases, ({ count }) => count);
  const idsOf = (cases: readonly PairedCase[]) =>
    cases
      .flatMap(({ ids }) => ids)
      .sort(byCodePoint)
      .slice(0, MOST_FLIPPED_IDS);
  return {
    complete: sizeOf(complete),
    incomplete: sizeOf(incomplete),
    groupOnly: sizeOf(higher),
    referenceOnly: sizeOf(lower),
    repeats: table.numeric ? null : repeatsIn(complete, read),
    ...(complete.some(({ ids }) => ids.length > 0) && {
      ids: { groupOnly: idsOf(higher), referenceOnly: idsOf(lower) },
    }),
  };
}

// The scale of a proxy's score. A few scores that are off it, such as an 8 among probabilities, must not move its bands.

import { sum } from "../../collections/sum.js";
import { identityOf } from "../../reading/values.js";
import type { Extremes } from "../query/source.js";
import { type Bin, binsBy, type NumericColumn } from "./histogram.js";

/** Some scores that are off the scale: one value, or a range such as "11 to 50". */
export interface Stray {
  readonly value: string;
  readonly rows: number;
}

const TOPS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100];
const EDGES = [0, 0.5, ...TOPS, 50].sort((one, other) => one - other);
/** The scales that judges are usually given, narrowest first. */
const USUAL: readonly Extremes[] = TOPS.flatMap((greatest) =>
  [1, 0].filter((least) => least < greatest).map((least) => ({ least, greatest })),
);

/**
 * Strays are at most `share` of the rows, and the scale's last step holds `drop` times as many, which tells them from a
 * thin tail. They matter only if they would stretch the scale by `stretch` of its width.
 */
const STRAYS = { share: 0.02, drop: 20, stretch: 0.25 };

const rowsIn = (bins: readonly Bin[]) => sum(bins, ({ rows }) => rows);
const textOf = ({ least, greatest }: Bin) => (least === greatest ? `${least}` : `${least} to ${greatest}`);

/** The bins that are off the narrowest usual scale that holds all but a few rows. */
function strayBins(bins: readonly Bin[]): Bin[] {
  for (const { least, greatest } of USUAL) {
    const [below, above] = [
      bins.filter((bin) => bin.least < least),
      bins.filter((bin) => bin.least > greatest),
    ];
    const strays = [...below, ...above];
    const inside = bins.filter((bin) => !strays.includes(bin));
    const firstStep = inside.filter((bin) => bin.least < Number(EDGES[EDGES.indexOf(least) + 1]));
    const lastStep = inside.filter((bin) => bin.least > Number(EDGES[EDGES.indexOf(greatest) - 1]));
    if (
      rowsIn(strays) > STRAYS.share * rowsIn(bins) ||
      STRAYS.drop * rowsIn(below) > rowsIn(firstStep) ||
      STRAYS.drop * rowsIn(above) > rowsIn(lastStep)
    )
      continue;
    const margin = STRAYS.stretch * (greatest - least);
    return strays.some((bin) => bin.least < least - margin || bin.greatest > greatest + margin) ? strays : [];
  }
  return [];
}

/** The scale is 0 to 1, 0 to 100, or else the scores' own range. `accept` lists scores that are on it however rare. */
export async function scoreScale(
  numbers: NumericColumn,
  accept: readonly string[] = [],
): Promise<{ from: number; to: number; strays: Stray[] }> {
  const bins = await binsBy(numbers, { kind: "position", column: numbers.column, edges: EDGES });
  const accepted = new Set(accept.map(identityOf));
  const off = strayBins(bins).filter((bin) => !accepted.has(identityOf(textOf(bin))));
  const on = bins.filter((bin) => !off.includes(bin));
  const [least, greatest] = [on[0]?.least ?? 0, on.at(-1)?.greatest ?? 1];
  const strays = off.map((bin) => ({ value: textOf(bin), rows: bin.rows }));
  if (least < 0 || greatest > 100 || (greatest > 1 && greatest <= 10))
    return { from: least, to: greatest, strays };
  return { from: 0, to: greatest > 1 ? 100 : 1, strays };
}

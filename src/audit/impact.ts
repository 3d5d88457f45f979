// The tables of a hiring audit under New York City's Local Law 144.
import version from "generated:version";
import { lossNotices } from "../counts/losses.js";
import type { InputDescription } from "../counts/source.js";
import type { Counts, Cutoff, RowAccount, Table } from "../counts/table.js";
import { totalOf } from "../counts/tally.js";
import { type Estimate, estimated, undefinedBecause } from "../fairness/estimate.js";
import type { IMPACT_OPTIONS } from "../spec/impact-options.js";
import { distinctNotices, type Notice } from "../spec/notice.js";
import type { SettingsOf } from "../spec/option.js";
import { counted, nameOf } from "../spec/phrases.js";
import { ratioOf } from "../stats/interval.js";
import { proportion } from "../stats/proportion.js";
import { sum } from "../stats/sum.js";
import { sameDecision } from "./caveats.js";

export type ImpactSettings = SettingsOf<typeof IMPACT_OPTIONS> & { readonly input?: readonly string[] };

export interface ImpactCategory {
  readonly group: readonly string[];
  readonly size: number;
  /** Those selected, or those who scored above the median. */
  readonly selected: number;
  readonly rate: Estimate;
  /** The rate over the highest category's. The intervals of one table hold together. */
  readonly impactRatio: Estimate;
  /** The ratio as observed is under four fifths. It is a screen, not a legal finding. */
  readonly belowFourFifths: boolean | null;
  /** Where the ratio's whole interval lies. */
  readonly interval: "below" | "above" | "both-sides" | null;
  /** Left out of the ratios for being under 2% of the rows. */
  readonly excluded: boolean;
}

export interface ImpactTable {
  readonly attribute: readonly string[];
  readonly highest: readonly string[] | null;
  readonly unknown: number;
  readonly categories: readonly ImpactCategory[];
}

export interface ImpactResult {
  readonly schemaVersion: 1;
  readonly version: string;
  readonly measure: "selectionRate" | "scoringRate";
  readonly median: number | null;
  readonly tables: readonly ImpactTable[];
  readonly rows: RowAccount;
  readonly cutoffs: readonly Cutoff[];
  readonly warnings: readonly Notice[];
  readonly spec: ImpactSettings;
  readonly inputs: readonly InputDescription[];
}

export const FOUR_FIFTHS = 0.8;
const isSmall = (rows: number, everyone: number) => rows * 50 < everyone;

function impactTable(
  { attribute, groups, ungrouped }: Table,
  { confidence, excludeSmall }: ImpactSettings,
): ImpactTable {
  const everyone = sum(groups, ({ rows }) => rows) + ungrouped.rows;
  const alpha = 1 - confidence;
  const all = groups.map(({ name, rows, cells }) => ({
    group: name,
    size: rows,
    selected: totalOf(cells.filter(({ prediction }) => prediction)).rows,
    excluded: excludeSmall === true && isSmall(rows, everyone),
  }));
  // In floats, 2/3 over 5/6 falls just short of four fifths.
  const cross = (one: (typeof all)[number], other: (typeof all)[number]) =>
    BigInt(one.selected) * BigInt(other.size);
  const included = all.filter(({ excluded }) => !excluded);
  const [highest] = included.toSorted((one, other) => Number(cross(other, one) - cross(one, other)));
  const pairs = Math.max(1, (included.length * (included.length - 1)) / 2);
  const rates = new Map(
    included.map((category) => [category, proportion(category.selected, category.size, alpha / pairs)]),
  );

  const categories = all.map((category): ImpactCategory => {
    const own = rates.get(category);
    const listed = { ...category, rate: estimated(proportion(category.selected, category.size, alpha)) };
    if (!own || !highest?.selected) {
      const why = own ? "nobody was selected" : "the category is under 2% of the rows";
      return { ...listed, impactRatio: undefinedBecause(why), belowFourFifths: null, interval: null };
    }
    // Any category may truly be the highest, so the ratio is the least of those to all the others.
    const ratios = [...rates].flatMap(([other, rate]) => (other === category ? [] : [ratioOf(own, rate)]));
    const [low, high] = [
      Math.min(1, ...ratios.map((ratio) => ratio.low)),
      Math.min(1, ...ratios.map((ratio) => ratio.high)),
    ];
    return {
      ...listed,
      impactRatio: estimated({
        value: Number(cross(category, highest)) / Number(cross(highest, category)),
        low,
        high,
      }),
      belowFourFifths: 5n * cross(category, highest) < 4n * cross(highest, category),
      interval: high < FOUR_FIFTHS ? "below" : low >= FOUR_FIFTHS ? "above" : "both-sides",
    };
  });
  return { attribute, highest: highest?.group ?? null, unknown: ungrouped.rows, categories };
}

function smallHighest({ highest, categories, unknown }: ImpactTable): Notice[] {
  const size = categories.find(({ group }) => group === highest)?.size;
  if (
    !highest ||
    size === undefined ||
    !isSmall(size, sum(categories, (category) => category.size) + unknown)
  )
    return [];
  const message = `Ratios are to ${nameOf(highest)}, a category of only ${counted(size, "person", "people")}. --exclude-small leaves out those under 2%.`;
  return [{ code: "small-highest", message }];
}

export function impactOf(
  { tables, rows, cutoffs, warnings, inputs, losses }: Counts,
  spec: ImpactSettings,
): ImpactResult {
  const scored = spec.score !== undefined;
  const results = tables.map((table) => impactTable(table, spec));
  return {
    schemaVersion: 1,
    version,
    measure: scored ? "scoringRate" : "selectionRate",
    median: scored ? (cutoffs.at(-1)?.value ?? null) : null,
    tables: results,
    rows,
    cutoffs,
    warnings: distinctNotices([
      ...lossNotices(losses),
      ...tables.flatMap(sameDecision),
      ...results.flatMap(smallHighest),
      ...warnings,
    ]),
    spec,
    inputs,
  };
}

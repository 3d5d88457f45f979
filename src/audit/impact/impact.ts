// The tables of a hiring audit under New York City's Local Law 144.
import version from "generated:version";
import { sameName } from "../../counts/cells.js";
import { findGroup, type NamedGroup } from "../../counts/layout/attributes.js";
import type { InputDescription } from "../../counts/query/source.js";
import type { Counts, Cutoff, GroupCounts, RowAccount, Table, ValueAccount } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { type Estimate, estimated, undefinedBecause } from "../../fairness/estimate.js";
import type { IMPACT_OPTIONS } from "../../spec/commands/impact.js";
import { distinctNotices, type Notice } from "../../spec/notice.js";
import type { SettingsOf } from "../../spec/option.js";
import { ratioOf } from "../../stats/interval.js";
import { proportion } from "../../stats/proportion.js";
import { rowCaveats } from "../caveats.js";
import { everyoneIn, isSmall, largeExclusions, smallHighest } from "./notices.js";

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
  /** Left out of the ratios by name, or for being under 2% of the rows. */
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
  /** What the ratios do not cover. Show these beside them. Each is among `warnings` too. */
  readonly caveats: readonly Notice[];
  /** Each attribute, then all of them together, and then, with three or more, each pair. */
  readonly tables: readonly ImpactTable[];
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
  readonly cutoffs: readonly Cutoff[];
  readonly warnings: readonly Notice[];
  readonly spec: ImpactSettings;
  readonly inputs: readonly InputDescription[];
}

export const FOUR_FIFTHS = 0.8;

const selectedIn = ({ cells }: GroupCounts) => totalOf(cells.filter(({ prediction }) => prediction)).rows;

export const ALL_EXCLUDED = "every category is excluded";
export const UNDER_TWO_PERCENT = "the category is under 2% of the rows";

/** A category that is named takes with it each of its intersections. */
const isPartOf = (named: NamedGroup, attribute: readonly string[], group: readonly string[]) =>
  named.attribute.every((column, index) => group[attribute.indexOf(column)] === named.group[index]);

/** Why a table has no ratio at all, or null if it has some. */
function whyNoRatio(table: Table, included: readonly { selected: number }[], scored: boolean): string | null {
  if (included.length === 0) return ALL_EXCLUDED;
  if (included.length === 1) return "only one category is left to compare";
  if (included.some(({ selected }) => selected > 0)) return null;
  if ([...table.groups, table.ungrouped].some((group) => selectedIn(group) > 0))
    return `all who ${scored ? "scored above the median" : "were selected"} are unknown or in an excluded category`;
  return scored
    ? "over half of the scores tie at the top, and so none is above the median"
    : "nobody was selected";
}

function impactTable(
  table: Table,
  { confidence, excludeSmall, score }: ImpactSettings,
  { unknown, named }: { unknown: number; named: readonly NamedGroup[] },
): ImpactTable {
  const { attribute, groups } = table;
  const everyone = everyoneIn(table);
  const isNamed = (group: readonly string[]) => named.some((each) => isPartOf(each, attribute, group));
  const alpha = 1 - confidence;
  const all = groups.map((group) => ({
    group: group.name,
    size: group.rows,
    selected: selectedIn(group),
    excluded: isNamed(group.name) || (excludeSmall === true && isSmall(group.rows, everyone)),
  }));
  // In floats, 2/3 over 5/6 falls just short of four fifths.
  const cross = (one: (typeof all)[number], other: (typeof all)[number]) =>
    BigInt(one.selected) * BigInt(other.size);
  const included = all.filter(({ excluded }) => !excluded);
  const [highest] = included.toSorted((one, other) => Number(cross(other, one) - cross(one, other)));
  const noRatio = whyNoRatio(table, included, score !== undefined);
  const pairs = Math.max(1, (included.length * (included.length - 1)) / 2);
  const rates = new Map(
    included.map((category) => [category, proportion(category.selected, category.size, alpha / pairs)]),
  );

  const categories = all.map((category): ImpactCategory => {
    const own = rates.get(category);
    const listed = { ...category, rate: estimated(proportion(category.selected, category.size, alpha)) };
    if (!own || !highest || noRatio) {
      const whyExcluded = isNamed(category.group) ? "the category is excluded by name" : UNDER_TWO_PERCENT;
      const why = (own && noRatio) ?? whyExcluded;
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
  return { attribute, highest: highest?.group ?? null, unknown, categories };
}

export function impactOf(counts: Counts, spec: ImpactSettings): ImpactResult {
  const { tables, rows, values, cutoffs, warnings, inputs } = counts;
  const scored = spec.score !== undefined;
  const named = (spec.exclude ?? []).map((text) => findGroup(text, tables, "--exclude"));
  const results = tables.map((table) => {
    const unknown = rows.unknown.find(({ attribute }) => sameName(attribute, table.attribute))?.count ?? 0;
    return impactTable(table, spec, { unknown, named });
  });
  const caveats = distinctNotices([
    // Nobody is above the median only where scores tie, which is no mistake in a condition.
    ...rowCaveats(counts).filter(({ code }) => !(scored && code === "same-decision")),
    ...tables.flatMap((table) => largeExclusions(table, named)),
  ]);
  return {
    schemaVersion: 1,
    version,
    measure: scored ? "scoringRate" : "selectionRate",
    median: scored ? (cutoffs.at(-1)?.value ?? null) : null,
    caveats,
    tables: results,
    rows,
    values,
    cutoffs,
    warnings: distinctNotices([
      ...caveats,
      ...tables.flatMap((table, index) => smallHighest(table, results[index]?.highest ?? null)),
      ...warnings,
    ]),
    spec,
    inputs,
  };
}

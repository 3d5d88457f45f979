// The tables of a hiring audit under New York City's Local Law 144.

import version from "generated:version";
import { sameName } from "../../counts/cells.js";
import { findGroup, type NamedGroup } from "../../counts/layout/attributes.js";
import type { InputDescription } from "../../counts/query/source.js";
import type {
  Counts,
  Cutoff,
  ProxyDescription,
  RowAccount,
  Table,
  ValueAccount,
} from "../../counts/table.js";
import { bounded, type Estimate, estimated, undefinedBecause } from "../../fairness/estimate.js";
import { hasInferredGroup } from "../../proxy/partition.js";
import { withoutRows } from "../../spec/commands/audit.js";
import type { ImpactSettings } from "../../spec/commands/impact.js";
import { distinctNotices, type Notice } from "../../spec/notice.js";
import type { ClusterSummary } from "../result.js";
import { resultNotices } from "../result-notices.js";
import { toSettleImpact } from "../settle/impact.js";
import type { ToSettle } from "../settle/result.js";
import { likelySize } from "../subject.js";
import { clusterSummary } from "../summaries.js";
import { justifier } from "./justification.js";
import { everyoneIn, isSmall, largeExclusions, smallHighest } from "./notices.js";
import type { RateAnswers } from "./rates.js";
import { asAuditSpec, rateReader, selectedIn } from "./rates.js";

export interface ImpactCategory {
  readonly group: readonly string[];
  readonly size: number;
  /** Those selected, or those who scored above the median. Like `size`, it goes by the guess where groups are inferred. */
  readonly selected: number;
  readonly rate: Estimate;
  /** The rate over the highest category's. The intervals of one table hold together. */
  readonly impactRatio: Estimate;
  /** Where groups are inferred, the ratio with the guess taken at its word. */
  readonly naiveRatio?: number | null;
  /** The ratio as observed is under four fifths. It is a screen, not a legal finding. */
  readonly belowFourFifths: boolean | null;
  /** Where the ratio's whole interval lies. */
  readonly interval: "below" | "above" | "both-sides" | null;
  /** Left out of the ratios by name, or for being under 2% of the rows. */
  readonly excluded: boolean;
  /** Only where it is excluded: the auditor's reason, or null if none was given. */
  readonly justification?: string | null;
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
  /** Null where some ratio is surely below four fifths, or none may be. */
  readonly toSettle: ToSettle | null;
  /** Each attribute, then all of them together, and then, with three or more, each pair. */
  readonly tables: readonly ImpactTable[];
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
  readonly cutoffs: readonly Cutoff[];
  readonly proxy: ProxyDescription | null;
  readonly raters: Counts["raters"];
  readonly clusters: ClusterSummary | null;
  readonly assumptions: readonly Notice[];
  readonly warnings: readonly Notice[];
  readonly spec: ImpactSettings;
  readonly inputs: readonly InputDescription[];
}

export const FOUR_FIFTHS = 0.8;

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
  counts: Counts,
  spec: ImpactSettings,
  named: readonly NamedGroup[],
): ImpactTable & RateAnswers & { isStoppedByBlanks: boolean } {
  const { attribute, groups } = table;
  const isInferred = hasInferredGroup(table);
  const isNamed = (group: readonly string[]) => named.some((each) => isPartOf(each, attribute, group));
  const all = groups.map((group) => ({
    counts: group,
    group: group.name,
    size: group.rows,
    selected: selectedIn(group),
    excluded:
      isNamed(group.name) ||
      (spec.excludeSmall === true &&
        isSmall(isInferred ? likelySize(table, group) : group.rows, everyoneIn(table))),
  }));
  type Category = (typeof all)[number];
  const included = all.filter(({ excluded }) => !excluded);
  const noRatio = whyNoRatio(table, included, spec.score !== undefined);
  const alpha = 1 - spec.confidence;
  const pairs = Math.max(1, (included.length * (included.length - 1)) / 2);
  const reader = rateReader(table, counts, spec);
  const rates = new Map(all.map((category) => [category, reader.rate(category.counts, alpha)]));

  // In floats, 2/3 over 5/6 falls just short of four fifths.
  const cross = (one: Category, other: Category) => BigInt(one.selected) * BigInt(other.size);
  const [observed] = included
    .filter(({ size }) => size > 0)
    .toSorted((one, other) => Number(cross(other, one) - cross(one, other)));
  const observedRatio = (category: Category) =>
    observed?.selected && category.size > 0
      ? Number(cross(category, observed)) / Number(cross(observed, category))
      : null;
  const valueFor = (category?: Category) => (category && rates.get(category)?.value) ?? null;
  // A rate that is only bounded leaves open which category is the highest.
  const highest = !isInferred
    ? observed
    : included.every((category) => valueFor(category) !== null)
      ? included.toSorted((one, other) => Number(valueFor(other)) - Number(valueFor(one)))[0]
      : undefined;

  // A category that lost all its rows is in no ratio, and may have had the highest rate of all.
  const hasLostCategory = counts.losses.some(
    (loss) =>
      loss.whole &&
      sameName(loss.attribute, attribute) &&
      !isNamed(loss.group) &&
      !(spec.excludeSmall && isSmall(loss.rows / loss.share, everyoneIn(table))),
  );
  let isStoppedByBlanks = false;
  const categories = all.map((category): ImpactCategory => {
    const { counts: own, ...rest } = category;
    const listed = { ...rest, rate: rates.get(category) ?? undefinedBecause("") };
    const none = (why: string) => ({
      ...listed,
      impactRatio: undefinedBecause(why),
      belowFourFifths: null,
      interval: null,
    });
    if (category.excluded)
      return none(isNamed(category.group) ? "the category is excluded by name" : UNDER_TWO_PERCENT);
    if (noRatio) return none(noRatio);
    if (listed.rate.kind === "undefined") return none(listed.rate.reason);
    // Any category may truly be the highest, so the ratio is the least of those to all the others.
    const leastBy = (ratio: typeof reader.ratio) => {
      const ratios = included.flatMap((other) =>
        other === category ? [] : [ratio(own, other.counts, alpha / pairs)],
      );
      const [low = 0, high = 1] = (["low", "high"] as const).map((end) =>
        Math.min(1, ...ratios.map((each) => each[end])),
      );
      return { low, high };
    };
    const seen = leastBy(reader.ratio);
    const known = hasLostCategory ? { ...seen, low: Math.min(seen.low, listed.rate.low) } : seen;
    // A ratio clears four fifths only if it does so however the blanks went.
    const worst = known.low >= FOUR_FIFTHS && reader.ratioAtWorst ? leastBy(reader.ratioAtWorst) : known;
    const { low, high } = worst.low < FOUR_FIFTHS ? worst : known;
    isStoppedByBlanks ||= low < known.low;
    const value = isInferred
      ? valueFor(highest)
        ? Number(valueFor(category)) / Number(valueFor(highest))
        : null
      : observedRatio(category);
    const isBelow =
      isInferred || !observed
        ? Number(value) < FOUR_FIFTHS
        : 5n * cross(category, observed) < 4n * cross(observed, category);
    return {
      ...listed,
      impactRatio: value === null ? bounded({ low, high }) : estimated({ value, low, high }),
      ...(isInferred && { naiveRatio: observedRatio(category) }),
      belowFourFifths:
        value !== null ? isBelow : high < FOUR_FIFTHS ? true : low >= FOUR_FIFTHS ? false : null,
      interval: high < FOUR_FIFTHS ? "below" : low >= FOUR_FIFTHS ? "above" : "both-sides",
    };
  });
  const unknown = counts.rows.unknown.find((entry) => sameName(entry.attribute, attribute))?.count ?? 0;
  return {
    attribute,
    highest: highest?.group ?? null,
    unknown,
    categories,
    isStoppedByBlanks,
    ...reader.answers(),
  };
}

/** `quality` is the published table's rows, where `spec` names its file. */
export function impactOf(counts: Counts, spec: ImpactSettings, quality = spec.quality): ImpactResult {
  const { tables, rows, values, cutoffs, inputs } = counts;
  const scored = spec.score !== undefined;
  const named = (spec.exclude ?? []).map((text) => findGroup(text, tables, "--exclude"));
  const answered = tables.map((table) => impactTable(table, counts, { ...spec, quality }, named));
  const reasonFor = justifier(
    spec.exclusionReason ?? [],
    answered.flatMap(({ categories }) => categories),
  );
  const results = answered.map(({ notes: _, widenings: __, isStoppedByBlanks: ___, ...table }) => ({
    ...table,
    categories: table.categories.map((each) =>
      each.excluded ? { ...each, justification: reasonFor(each) } : each,
    ),
  }));
  const { caveats, assumptions, warnings } = resultNotices(counts, asAuditSpec(spec), {
    stopped: answered.find(({ isStoppedByBlanks }) => isStoppedByBlanks),
    notes: [answered.flatMap(({ notes }) => notes)],
    // Nobody is above the median only where scores tie, which is no mistake in a condition.
    untrue: scored ? ["same-decision"] : [],
    caveats: [
      ...tables.flatMap((table) => largeExclusions(table, named)),
      ...tables.flatMap((table, index) => smallHighest(table, results[index]?.highest ?? null)),
    ],
  });
  return {
    schemaVersion: 1,
    version,
    measure: scored ? "scoringRate" : "selectionRate",
    median: scored ? (cutoffs.at(-1)?.value ?? null) : null,
    caveats,
    toSettle: toSettleImpact(answered, FOUR_FIFTHS, counts, spec),
    tables: results,
    rows,
    values,
    cutoffs,
    proxy: counts.proxies[0] ?? null,
    raters: counts.raters,
    clusters: clusterSummary(
      counts,
      answered.flatMap(({ widenings }) => widenings),
    ),
    assumptions,
    warnings: distinctNotices([...caveats, ...warnings]),
    spec: withoutRows(spec),
    inputs,
  };
}

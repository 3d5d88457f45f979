import { sum } from "../../collections/sum.js";
import type { Counts } from "../../counts/table.js";
import { bounded, type Estimate, estimated, pointOf } from "../../fairness/estimate.js";
import type { ImpactSettings } from "../../spec/commands/impact.js";
import { ratioOf } from "../../stats/interval.js";
import { dataInHand, whatWouldSettle } from "./forecast.js";
import type { OpenGap } from "./open-gap.js";
import type { ToSettle } from "./result.js";

interface Category {
  readonly group: readonly string[];
  readonly size: number;
  readonly rate: Estimate;
  readonly interval: "below" | "above" | "both-sides" | null;
}

interface RatedTable {
  readonly attribute: readonly string[];
  readonly highest: readonly string[] | null;
  readonly categories: readonly Category[];
  readonly isStoppedByBlanks: boolean;
}

/** Null where some ratio is surely below `line`, or none may be. */
export function toSettleImpact(
  tables: readonly RatedTable[],
  line: number,
  counts: Counts,
  spec: ImpactSettings,
): ToSettle | null {
  const intervals = tables.flatMap(({ categories }) => categories.map(({ interval }) => interval));
  if (intervals.includes("below") || !intervals.includes("both-sides")) return null;
  const gaps = tables.flatMap(({ attribute, categories, highest, isStoppedByBlanks }) => {
    const rated = categories.filter(({ interval }) => interval !== null);
    const top = rated.find(({ group }) => group === highest) ?? rated[0];
    if (!top) return [];
    const alpha = 1 - spec.confidence;
    const together = alpha / Math.max(1, (rated.length * (rated.length - 1)) / 2);
    const sideOf = ({ group, size, rate }: Category) => ({
      attribute,
      group,
      stratum: null,
      rows: size,
      value: rate,
      among: size,
    });
    return rated
      .filter((category) => category !== top)
      .map((category): OpenGap => {
        const [own, other] = [pointOf(category.rate), pointOf(top.rate)];
        return {
          gap: own && other ? estimated(ratioOf(own, other)) : bounded({ low: 0, high: 1 }),
          alpha,
          passAlpha: together,
          excessAlpha: together,
          tolerance: { on: "ratio", low: line, high: 1 / line },
          sides: [sideOf(category), sideOf(top)],
          pairKey: JSON.stringify(attribute),
          proxy: counts.proxies.length > 0 ? { width: null } : undefined,
          isStoppedByBlanks,
        };
      });
  });
  const [table] = counts.tables;
  const checked =
    table?.proxies.length && gaps.every(({ gap }) => gap.kind === "estimated")
      ? [...table.groups, table.ungrouped].flatMap((group) => group.checked)
      : [];
  return whatWouldSettle(
    gaps,
    dataInHand(
      counts,
      spec,
      sum(checked, ({ tally }) => tally.rows),
    ),
  );
}

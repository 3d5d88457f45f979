// The precision and recall stated for a guess at the group, in which each group is one of the guess's classes.

import type { Counts, Table } from "../../../counts/table.js";
import type { Spec } from "../../../spec/commands/audit.js";
import { publishedQuality } from "../../quality/published.js";
import { ANY, type QualityRanges } from "../../quality/quality.js";
import { statedOverall, statedShares } from "../../quality/stated.js";

export interface StatedFigures {
  /** For the groups that have any, by the first part of their names. */
  readonly byGroup: ReadonlyMap<string, QualityRanges>;
  /** The share of all guesses that are right, and the share of the groups' rows that are guessed right. */
  readonly overall: QualityRanges | null;
  readonly spread: number | null;
}

export const NO_FIGURES: StatedFigures = { byGroup: new Map(), overall: null, spread: null };

export function statedFigures(table: Table, counts: Counts, spec: Spec): StatedFigures {
  const attribute = table.attribute.slice(0, 1);
  const names = [...new Set(table.groups.flatMap(({ name }) => name.slice(0, 1)))];
  const groupings = [{ attribute, groups: names.map((name) => ({ name: [name] })) }];
  const precisionOf = statedShares(spec.precision, groupings, "--precision");
  const recallOf = statedShares(spec.recall, groupings, "--recall");
  const published = Array.isArray(spec.quality) ? publishedQuality(spec.quality, counts) : null;

  function figuresOf(name: string): QualityRanges | undefined {
    if (published) return published(name)?.overall;
    const [precision, recall] = [precisionOf(attribute, [name]), recallOf(attribute, [name])];
    return (precision ?? recall) && { precision: precision ?? ANY, recall: recall ?? ANY, missed: ANY };
  }

  return {
    byGroup: new Map(
      names.flatMap((name) => {
        const figures = figuresOf(name);
        return figures ? [[name, figures] as const] : [];
      }),
    ),
    overall: statedOverall(spec),
    spread: spec.qualitySpread ?? null,
  };
}

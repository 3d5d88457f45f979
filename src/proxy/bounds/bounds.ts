// Sharp bounds on a rate, from the proxy's quality alone.

import type { Terms } from "../../inference/rate-limits.js";
import { countLimits } from "../../stats/count-limits.js";
import type { Interval } from "../../stats/interval.js";
import { criticalValue, weightedProportion } from "../../stats/proportion.js";
import { ratioRange, type Stock } from "../../stats/ratio-range.js";
import { type Span, withSamplingError } from "../../stats/span.js";
import { heaviestIn, type Part, type RowKind } from "../partition.js";
import {
  ANY,
  type Limits,
  limitsOf,
  loosestLimits,
  type Quality,
  shiftedFigures,
  widened,
} from "../quality/quality.js";

/** One group's rows and the proxy's quality there: as observed, or with one estimate moved to a confidence limit. */
export interface State {
  readonly parts: readonly Part[];
  readonly quality: Quality;
}

export function flaggedMass(
  parts: readonly Part[],
  flagged: boolean,
  key: "weight" | "weightSquared" = "weight",
): number {
  let mass = 0;
  for (const part of parts) if (part.flagged === flagged) mass += part[key];
  return mass;
}

/**
 * The limits on the group's true cases. If the stated quality cannot fit these rows, the figures that fail are
 * ignored.
 */
export function limitsIn({ parts, quality }: State): Limits {
  const flagged = flaggedMass(parts, true);
  const unflagged = flaggedMass(parts, false);
  return limitsOf(quality, flagged, unflagged) ?? loosestLimits(quality, flagged, unflagged);
}

/** Whether the quality fits the rows as seen, fits them only within sampling error, or cannot be right. */
export function fitOf({ parts, quality }: State, alpha: number): "fits" | "by-chance" | "contradicted" {
  const [flagged, unflagged] = [true, false].map((side) => ({
    weight: flaggedMass(parts, side),
    weightSquared: flaggedMass(parts, side, "weightSquared"),
  }));
  if (!flagged || !unflagged || limitsOf(quality, flagged.weight, unflagged.weight)) return "fits";
  const total = flagged.weight + unflagged.weight;
  const wide = {
    own: widened(quality.own, alpha),
    overall: quality.overall && widened(quality.overall, alpha),
  };
  const { value, low, high } = weightedProportion(flagged, unflagged, alpha);
  return [value, low, high].some((share) => limitsOf(wide, share * total, (1 - share) * total))
    ? "by-chance"
    : "contradicted";
}

/**
 * The least and greatest rate that the quality allows. They are sharp unless only overall quality is known. Null
 * where no row can be in the denominator.
 */
export function boundsIn(state: State, termsOf: (kind: RowKind) => Terms): Interval | null {
  const { kept, missed, recall } = limitsIn(state);
  const [first, second]: [Stock[], Stock[]] = [[], []];
  let [numerator, denominator] = [0, 0];
  for (const part of state.parts) {
    const { ifTrue, ifFalse } = termsOf(part);
    numerator += part.weight * ifFalse.numerator;
    denominator += part.weight * ifFalse.denominator;
    (part.flagged ? first : second).push({
      size: part.weight,
      numerator: ifTrue.numerator - ifFalse.numerator,
      denominator: ifTrue.denominator - ifFalse.denominator,
    });
  }
  return ratioRange({
    numerator,
    denominator,
    first: { stocks: first, taken: kept },
    second: { stocks: second, taken: missed },
    share: recall,
  });
}

/**
 * For each count and each measured share, two copies of the state: with that one at its lower and its upper
 * confidence limit.
 */
export function movedStates({ parts, quality }: State, alpha: number): State[][] {
  const [heaviest, z] = [heaviestIn(parts), criticalValue(alpha)];
  const ends = (mass: Part | NonNullable<Quality["overall"]>["flagged"]) => {
    const { low, high } = countLimits(mass, heaviest, z);
    return [low, high];
  };
  const { own, overall } = quality;
  const overalls = overall
    ? [
        ...shiftedFigures(overall, alpha),
        ...(["flagged", "unflagged"] as const).map((side) =>
          ends(overall[side]).map((weight) => ({ ...overall, [side]: { ...overall[side], weight } })),
        ),
      ]
    : [];
  return [
    ...parts.map((part, index) =>
      ends(part).map((weight) => ({ quality, parts: parts.with(index, { ...part, weight }) })),
    ),
    ...shiftedFigures(own, alpha).map((pair) =>
      pair.map((moved) => ({ parts, quality: { own: moved, overall } })),
    ),
    ...overalls.map((pair) => pair.map((moved) => ({ parts, quality: { own, overall: moved } }))),
  ];
}

export function boundedSpan(state: State, termsOf: (kind: RowKind) => Terms, alpha: number): Span | null {
  const bounds = boundsIn(state, termsOf);
  const moved = movedStates(state, alpha).map((pair) => pair.map((other) => boundsIn(other, termsOf) ?? ANY));
  return bounds && withSamplingError(bounds, moved, ANY);
}

// The main pass's cells, broken down by the controls.

import type { ControlColumn, ControlValues } from "../query/fitted.js";
import type { RawCell, TallyRequest } from "../query/source.js";

/** Rows of one cell that have the same controls. Their weights are divided by their `chance` of being drawn. */
export interface Pattern extends Pick<RawCell, "tally" | "extremes"> {
  readonly values: ControlValues;
  readonly chance: number;
}

export interface ControlSample {
  readonly controls: readonly ControlColumn[];
  /** The main pass, and its cells by `Cell.origin`, each with the patterns that were drawn from it. */
  readonly request: TallyRequest;
  readonly origins: readonly {
    readonly raw: RawCell;
    readonly patterns: readonly Pattern[];
    readonly isWhole: boolean;
  }[];
  /** The same cells, and those that the user's filters leave out. */
  readonly all: readonly RawCell[];
  /** What each of the engine's sums must be multiplied by, to be in the units as written. */
  readonly units: readonly number[];
}

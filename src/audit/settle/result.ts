// What would settle an inconclusive verdict, as every job's JSON gives it.

/** One group, or its part in a stratum. */
export interface GroupName {
  readonly attribute: readonly string[];
  readonly group: readonly string[];
  readonly stratum: readonly string[] | null;
}

/** The further data, like those in hand, that give a verdict about four times in five. */
export interface DataNeeded {
  /** That the groups truly do not differ (in `compare`, that no gap changed), or that every gap is as measured. */
  readonly supposing: "no-gap" | "as-measured";
  /** The verdict that they would then give. */
  readonly verdict: "within" | "exceeds";
  /** More rows in all. It is 0 where checking the rows in hand will do. */
  readonly rows: number;
  /** The groups that those rows must come from, most first. Empty where all groups must grow in step. */
  readonly groups: readonly (GroupName & { readonly rows: number })[];
  /** The new clusters that those rows must come in. Null without clusters. */
  readonly clusters: number | null;
  /** More rows, or items, to check. Null unless checked rows correct a proxy. */
  readonly labels: number | null;
}

export interface ToSettle {
  /** One entry for each supposition that the data allow, and under which more data would help. */
  readonly needs: readonly DataNeeded[];
  /**
   * Why no amount is given for the gaps as measured: one lies almost on the tolerance, or is only bounded, or is held
   * open by blanks, or is an AUC whose scores are known only by band, or has too few rows to forecast from.
   */
  readonly obstacle: "on-tolerance" | "bounds" | "blanks" | "score-bands" | "too-few" | null;
  /** The group whose gap lies almost on the tolerance, where that is the obstacle. */
  readonly onTolerance: GroupName | null;
  /** Some values are blank, and a pass at these amounts supposes that they are filled in. */
  readonly hasBlanks: boolean;
  /** The group that adds most to the width of an open interval. */
  readonly leastKnown: GroupName | null;
}

// The usual ways to audit with group probabilities: by weighting, and by regression.

import { memo } from "../../../collections/memo.js";
import type { GroupCounts } from "../../../counts/table.js";
import { perQuestion, type RateQuestion } from "../../grounds.js";
import { type Fitting, type Regression, regressionOf } from "./regression.js";
import { type JointRows, placeOf, rowsKey } from "./rows.js";
import { type WeightedRate, weightedRate } from "./weighted.js";

/** Both leave out the rows with blank probabilities, and take any other proxy at its word. */
export interface ProbabilityShortcuts {
  /** Null for a group that has no probability. */
  weighted(group: GroupCounts, question: RateQuestion): WeightedRate | null;
  /** The fit on all rows, or for an intersection on those that share its exactly known attributes. */
  regression(group: GroupCounts, question: RateQuestion): Regression;
}

export function probabilityShortcuts(rows: JointRows, fitting: Fitting): ProbabilityShortcuts {
  const { table } = rows;
  const columns = table.proxies.find(({ of }) => of === "group")?.probabilities?.groups.length ?? 0;
  const fitted = memo(
    ([group, question]: readonly [GroupCounts, RateQuestion]) =>
      regressionOf(fitting(rows.merged(), rows.apparentEffect(group, question), columns)),
    rowsKey,
  );
  return {
    weighted: perQuestion((group, question) => {
      const place = placeOf(table, group);
      return place < 0
        ? null
        : weightedRate(rows.merged(), rows.apparentEffect(group, question), place, question.alpha);
    }),
    regression: (group, question) => fitted([group, question]),
  };
}

// A score that was read the wrong way round gives decisions that no model made, so their gaps are no ground for a pass.

import { naiveCounts } from "../../counts/cells.js";
import { inRole } from "../../counts/layout/roles.js";
import type { Cell, Counts, Table } from "../../counts/table.js";
import { confusionIn } from "../../fairness/confusion.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import type { Spec } from "../../spec/commands/audit.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { weightedProportion } from "../../stats/proportion.js";

type Scored = Pick<Spec, "score" | "scoreDirection">;

function noticeOf(areas: readonly Interval[], { score = "", scoreDirection = "high" }: Scored): Notice[] {
  if (!areas.some(({ high }) => high < 0.5) || areas.some(({ low }) => low > 0.5)) return [];
  const other = scoreDirection === "high" ? "low" : "high";
  const message = msg`True cases have ${other}er scores in ${quote(score)} than the rest, but a ${scoreDirection} score was taken to mean yes. If ${other} means yes, say so: --score-direction ${other}`;
  return [{ code: "score-reversed", ...message }];
}

/** By each group's AUC, the score ranks true cases below the others in some group beyond chance, and above them in none. */
export const reversedScore = (areas: readonly (Estimate | undefined)[], spec: Scored) =>
  noticeOf(
    areas.flatMap((area) => (area && intervalOf(area)) ?? []),
    spec,
  );

const isDecidedAndLabelled = ({ prediction, label, proxies }: Cell) =>
  typeof prediction === "boolean" && typeof (label ?? inRole(proxies, "label")?.truth) === "boolean";

/** The same, where `tables` hold only the decisions at a cut. Their AUC is the mean of the two shares decided rightly. */
export function reversedCut(tables: readonly Table[], spec: Scored & Pick<Spec, "confidence">): Notice[] {
  const areas = tables.flatMap(({ groups }) =>
    groups.flatMap((group) => {
      const cells = naiveCounts(group).cells.filter(isDecidedAndLabelled);
      const { tp, fn, fp, tn } = confusionIn({ ...group, cells }, null, null);
      if (tp.weight + fn.weight === 0 || tn.weight + fp.weight === 0) return [];
      const alpha = 1 - spec.confidence;
      const [found, cleared] = [weightedProportion(tp, fn, alpha), weightedProportion(tn, fp, alpha)];
      return [{ low: (found.low + cleared.low) / 2, high: (found.high + cleared.high) / 2 }];
    }),
  );
  return noticeOf(areas, spec);
}

/** The counts that a verdict goes by. A user who has stated the direction is told of the doubt, and may still pass. */
export const doubting = (counts: Counts, reversed: readonly Notice[], direction?: string): Counts =>
  direction ? counts : { ...counts, warnings: [...counts.warnings, ...reversed] };

// The area under the ROC curve, where rows come in clusters.

import { groupBy } from "../collections/group-by.js";
import type { Cell } from "../counts/table.js";
import { type Tally, totalOf } from "../counts/tally.js";
import { bucketSizes, effectiveClusters, inflationOf, lessCertain } from "../inference/clusters.js";
import type { Bucketed } from "../inference/statistic.js";
import { areaUnderCurve } from "../stats/auc.js";
import { farther, jackknifeLimits } from "../stats/jackknife.js";
import { withUnseen } from "../stats/unseen.js";

type Banded = Bucketed & Pick<Cell, "label" | "band">;

/**
 * `areaUnderCurve` of a group's fine `bins`, which have no buckets. Its `cells` have, so the area over their coarse
 * score bands is jackknifed, and the bins count for as much less as that shows. Without buckets nothing changes.
 */
export function clusteredArea(
  bins: readonly Readonly<Record<"positive" | "negative", Tally>>[],
  cells: readonly Banded[],
  alpha: number,
): ReturnType<typeof areaUnderCurve> {
  const byRows = areaUnderCurve(bins, alpha);
  const scored = cells.filter(({ label, band }) => label !== null && band !== null);
  const sizes = bucketSizes(scored);
  if (!byRows || sizes.size === 0) return byRows;

  const ofLabel = (among: readonly Banded[], label: boolean) => among.filter((cell) => cell.label === label);
  const bands = [...groupBy(scored, ({ band }) => band ?? 0)].sort(([one], [other]) => one - other);
  const coarseWithout = (left: number | null) =>
    areaUnderCurve(
      bands.map(([, band]) => {
        const kept = band.filter(({ bucket }) => bucket !== left);
        return { positive: totalOf(ofLabel(kept, true)), negative: totalOf(ofLabel(kept, false)) };
      }),
      alpha,
    );
  const classes = [ofLabel(scored, true), ofLabel(scored, false)];
  const arms = classes.map((members) => bucketSizes(members));
  const jackknife = jackknifeLimits((left) => coarseWithout(left)?.value ?? null, arms, alpha);
  const anyArea = { low: 0, high: 1 };
  if (!jackknife || jackknife.high === Infinity) return farther(byRows, anyArea);

  const factor = inflationOf(jackknife, coarseWithout(null)?.variance ?? 0, sizes, totalOf(scored), alpha);
  const fewer = bins.map(({ positive, negative }) => ({
    positive: lessCertain(positive, factor),
    negative: lessCertain(negative, factor),
  }));
  const clusters = Math.min(
    ...classes.map((members) => effectiveClusters(bucketSizes(members), totalOf(members))),
  );
  const unseen = withUnseen({ low: byRows.value, high: byRows.value }, anyArea, clusters, alpha);
  return farther(byRows, areaUnderCurve(fewer, alpha), unseen);
}

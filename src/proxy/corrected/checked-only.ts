// The gap among the checked rows alone, to show what the proxy adds to them.

import { groupBy } from "../../collections/group-by.js";
import type { GroupCounts } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { proportion } from "../../stats/proportion.js";
import { sampledBy } from "./post-stratify.js";

/** The chance of wrongly finding that a simple random sample is not one. */
const UNLIKELY = 0.001;

/** The checked rows as a group of their own, or null unless they look like a simple random sample of it. */
export function checkedAlone(group: GroupCounts): GroupCounts | null {
  const cells = group.checked.filter(({ complete }) => complete);
  const { rows, weight, weightSquared } = totalOf(cells);
  const all = totalOf(group.cells);
  const isEven = (tally: typeof all) =>
    Math.abs(tally.weight ** 2 / tally.weightSquared - tally.rows) < 1e-6 * tally.rows;
  // Uneven weights come from a plan or a survey, whose heavy rows a small sample may have missed.
  if (rows === 0 || !isEven(all) || !isEven({ ...all, rows, weight, weightSquared })) return null;
  const [kinds, sampled] = [groupBy(group.cells, sampledBy), groupBy(cells, sampledBy)];
  const even = [...kinds].every(([key, members]) => {
    const { low, high } = proportion(totalOf(sampled.get(key) ?? []).rows, rows, UNLIKELY / kinds.size);
    const share = totalOf(members).rows / group.rows;
    return low <= share && share <= high;
  });
  return even ? { ...group, rows, cells } : null;
}

import type { Operator } from "../../spec/condition.js";

/** Where a number lies among ascending edges, as the `position` key defines it. */
export function positionOf(value: number, edges: readonly number[]): number {
  let below = 0;
  for (let end = edges.length; below < end; ) {
    const middle = (below + end) >>> 1;
    if ((edges[middle] ?? Infinity) < value) below = middle + 1;
    else end = middle;
  }
  return 2 * below + (edges[below] === value ? 1 : 0);
}

/** The band of a position. Band 0 lies under the first edge, and each other band holds its lower edge. */
export function bandAt(position: number): number {
  return Math.ceil(position / 2);
}

export function bandNames({
  edges,
  single,
}: {
  readonly edges: readonly (number | string)[];
  readonly single?: boolean;
}): string[] {
  if (edges.length === 0) return ["all"];
  const upward = edges.map((edge, index) => {
    if (single) return `${edge}`;
    return index === edges.length - 1 ? `>=${edge}` : `${edge} to <${edges[index + 1]}`;
  });
  return [`<${edges[0]}`, ...upward];
}

/** The positions, against one cutoff, at which each comparison holds. */
export const YES_POSITIONS: Readonly<Record<Operator, readonly number[]>> = {
  "<": [0],
  "<=": [0, 1],
  ">=": [1, 2],
  ">": [2],
};

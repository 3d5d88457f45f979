// From all the candidates that differ beyond chance, to the few that account for the rest.

import { memo } from "../../collections/memo.js";
import type { PacedMap } from "../../counts/query/control.js";
import type { Gap } from "../../fairness/estimator.js";
import { judge, type Tolerance, type Verdict } from "../../fairness/verdict.js";
import { criticalValue } from "../../stats/proportion.js";
import { type Conjunction, isInside, isPartOf } from "./candidates.js";
import type { RateCell, RateTable } from "./rate-table.js";
import { splitsOf } from "./splits.js";
import {
  hasBothRates,
  outerGap,
  type Sides,
  type StrictGap,
  shareOf,
  sidesOf,
  strictGap,
} from "./strict-gap.js";

/** The most subgroups that are taken for one rate. */
export const MOST_TAKEN = 12;
/** Of a subgroup and its complement, one with less than this share of the rows is the one to name. */
const MINORITY = 0.4;

export interface Search {
  readonly table: RateTable;
  /** Every candidate, against everyone else. */
  readonly all: readonly Sides[];
  readonly alpha: number;
  readonly tolerance: Tolerance;
  /** The rate counts errors, so of two halves the higher is named, and otherwise the lower. */
  readonly countsErrors: boolean;
  readonly map: PacedMap;
}

export interface Finding {
  readonly sides: Sides;
  readonly gap: StrictGap;
  /** How large the gap surely is, on the scale that is judged. */
  readonly sureSize: number;
}

/** Some of the rows, and the candidates that may still be taken among them. */
interface Region {
  readonly cells: readonly RateCell[];
  readonly candidates: readonly Conjunction[];
}

/** How far an interval stays from no gap. It is 0 or less where chance could explain the gap. */
function sureSizeOf(gap: Gap, on: Tolerance["on"]): number {
  const { low, high } = gap[on];
  if (low === null) return 0;
  return on === "ratio"
    ? Math.max(Math.log(low), -Math.log(high ?? Infinity))
    : Math.max(low, -(high ?? Infinity));
}

const differs = (gap: Gap) => sureSizeOf(gap, "difference") > 0;

/** The first item to pass a test that may be slow. */
async function firstOf<T>(items: Iterable<T>, passes: (item: T) => boolean, map: PacedMap) {
  for (const item of items) if ((await map([item], passes))[0]) return item;
  return undefined;
}

/**
 * Takes the candidate with the greatest likelihood ratio, and parts its rows from the rest. Another is taken only if
 * it still differs, in the same way as from everyone else: among the rest, or as a part of one taken, inside that one.
 * So parents, children and complements that only echo a subgroup are left out.
 */
export async function findSubgroups(search: Search): Promise<{ findings: Finding[]; truncated: boolean }> {
  const { table, alpha, tolerance, countsErrors, map } = search;
  // An interval excludes 0 only where the evidence is near z² or above, so weak candidates need none.
  const leastEvidence = criticalValue(alpha) ** 2 / 2;
  const isStrong = ({ evidence }: Sides) => evidence > leastEvidence;
  const strong = new Map(search.all.filter(isStrong).map((sides) => [sides.candidate, sides]));
  const findingOf = memo((sides: Sides): Finding => {
    const gap = strictGap(sides, table.cells, table, alpha);
    return { sides, gap, sureSize: sureSizeOf(gap, tolerance.on) };
  });
  const isMinority = ({ own, others }: Sides) => Number(own.rows < MINORITY * (own.rows + others.rows));

  async function withBest(region: Region) {
    const local = await map(splitsOf(region.candidates, region.cells), sidesOf);
    const ranked = local
      .map((here) => ({ here, overall: strong.get(here.candidate) ?? here }))
      .filter(({ here, overall }) => isStrong(here) && here.difference * overall.difference > 0)
      .sort(
        (one, other) =>
          other.here.evidence - one.here.evidence ||
          other.overall.evidence - one.overall.evidence ||
          one.here.candidate.runs.length - other.here.candidate.runs.length ||
          isMinority(other.overall) - isMinority(one.overall) ||
          (one.overall.difference - other.overall.difference) * (countsErrors ? -1 : 1),
      );
    const best = await firstOf(
      ranked,
      ({ here, overall }) =>
        differs(findingOf(overall).gap) && differs(strictGap(here, region.cells, table, alpha)),
      map,
    );
    return best ? [{ ...region, ...best }] : [];
  }

  const taken: Sides[] = [];
  let open = await withBest({ cells: table.cells, candidates: [...strong.keys()] });
  while (taken.length < MOST_TAKEN) {
    const [next, ...others] = open.sort((one, other) => other.here.evidence - one.here.evidence);
    if (!next) break;
    const { candidate } = next.overall;
    if (!taken.includes(next.overall)) taken.push(next.overall);
    const left = next.candidates.filter((each) => each !== candidate);
    open = [
      ...others,
      ...(await withBest({
        cells: next.cells.filter((cell) => isInside(cell, candidate)),
        candidates: left.filter((each) => isPartOf(each, candidate)),
      })),
      ...(await withBest({
        cells: next.cells.filter((cell) => !isInside(cell, candidate)),
        candidates: left.filter((each) => !isPartOf(each, candidate)),
      })),
    ];
  }

  // The list must show any gap that exceeds the tolerance, and a list that was cut short must show the worst.
  const findings = taken.map(findingOf);
  const truncated = open.length > 0;
  const exceeds = ({ gap }: Finding) => judge(gap, tolerance) === "exceeds";
  if (findings.length > 0 && (truncated || !findings.some(exceeds))) {
    const worst = await worstOf([...strong.values()], findingOf, search);
    if (worst && !findings.includes(worst) && (truncated || exceeds(worst))) findings.push(worst);
  }
  return { findings, truncated };
}

async function worstOf(
  all: readonly Sides[],
  findingOf: (sides: Sides) => Finding,
  { tolerance, map }: Search,
) {
  const sizeOf = ({ own, others, difference }: Sides) =>
    Math.abs(tolerance.on === "ratio" ? Math.log(shareOf(own) / shareOf(others)) : difference);
  let worst: Finding | undefined;
  await map(
    all.toSorted((one, other) => sizeOf(other) - sizeOf(one)),
    (sides) => {
      const least = worst?.sureSize ?? 0;
      if (sizeOf(sides) > least && findingOf(sides).sureSize > least) worst = findingOf(sides);
    },
  );
  return worst;
}

/** A pass needs every candidate, found or not, to be within the tolerance. */
export async function verdictOn(search: Search, findings: readonly Finding[]): Promise<Verdict> {
  const { table, all, alpha, tolerance, map } = search;
  if (findings.some(({ gap }) => judge(gap, tolerance) === "exceeds")) return "exceeds";
  if (!all.some(hasBothRates)) return "undefined";
  const isWithin = (gap: Gap | null) => gap !== null && judge(gap, tolerance) === "within";
  const unsettled = await firstOf(
    all.toSorted((one, other) => one.own.rows - other.own.rows),
    (sides) =>
      !hasBothRates(sides) ||
      !(isWithin(outerGap(sides, table, alpha)) || isWithin(strictGap(sides, table.cells, table, alpha))),
    map,
  );
  return unsettled ? "inconclusive" : "within";
}

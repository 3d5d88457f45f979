// Where a plan stands before its next wave, and what more labels would do from there.

import { sum } from "../../collections/sum.js";
import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { isChecked } from "../../counts/cells.js";
import { type Design, designOf, recordedDesign } from "../../counts/checked/sampling-design.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import type { Counts } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { type Answerer, asExpected, type GapFinder, imaginedGaps } from "../../proxy/planning/forecast.js";
import type { StratumSize, Target } from "../../proxy/planning/plan-model.js";
import { type Variance, varianceOf } from "../../proxy/planning/variance.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { availableCriteria, checkMetrics } from "../criteria.js";
import { blocksOf, checksFrom, type FrameBlock, type Item, isFree, unitsIn } from "./frame.js";
import type { Budget } from "./looks.js";
import { openEnds } from "./open-gaps.js";
import { type Aim, aimOf, targetsOf, withAim } from "./targets.js";

export interface Situation extends Aim {
  readonly design: Design;
  readonly counts: Counts;
  readonly blocks: readonly FrameBlock[];
  /** One for each block. These, `checked` and `free` count items where whole items are drawn. */
  readonly sizes: readonly StratumSize[];
  readonly checked: number;
  readonly free: number;
  readonly targets: readonly Target[];
  /** One for each target. Its terms are by block. */
  readonly variances: readonly Variance[];
}

/** A sampling stratum must expect this many labels on average, before the strata also go by how sure the proxy is. */
const LABELS_FOR_GRADES = 20;

/** Later waves keep the first wave's sampling strata, so that their labels make one sample. */
function chosenDesign(
  cells: readonly ReadCell[],
  byBand: boolean,
  { budget = 0, untilSure }: Budget,
): Design {
  for (const design of new Set(cells.flatMap(({ record }) => record?.design ?? []))) {
    const begun = recordedDesign(cells, { design, byBand });
    if (begun) return begun;
  }
  const graded = designOf(cells, byBand, true);
  // More strata would put off the first look.
  const labels = untilSure ? budget / 4 : budget;
  return labels >= LABELS_FOR_GRADES * graded.samplingStrata.length ? graded : designOf(cells, byBand);
}

function countsByStratum(gathered: Gathered, design: Design, spec: Spec): Counts {
  const samplingStrata = new Map(
    design.samplingStrata.flatMap((cells, samplingStratum) =>
      cells.map((cell) => [cell, samplingStratum] as const),
    ),
  );
  // Once some rows with a blank guess are checked, the audit corrects them like any others. So the plan does too.
  const guesses = gathered.layout.proxies.map(({ guess }) => guess?.column);
  const numbered = (cells: readonly ReadCell[]) =>
    cells.map((cell) => ({
      ...cell,
      lacks: cell.lacks.filter((column) => !guesses.includes(column)),
      samplingStratum: samplingStrata.get(cell),
      unreached: undefined,
    }));
  const { read } = gathered;
  return buildCounts(
    { ...gathered, read: { ...read, cells: numbered(read.cells), unplaced: numbered(read.unplaced) } },
    spec.intersect,
  );
}

function varianceByBlock(blocks: readonly FrameBlock[]): (target: Target) => Variance {
  const homes = new Map(
    blocks.flatMap(({ strata }, place) =>
      strata.map(({ index, checksPerDraw }) => [index, { place, checksPerDraw }] as const),
    ),
  );
  return (target) => {
    const { floor, terms } = varianceOf(target);
    const moved = terms.map(({ samplingStratum, spread, unseen, end }) => {
      const { place = -1, checksPerDraw = 1 } = homes.get(samplingStratum) ?? {};
      return {
        samplingStratum: place,
        spread: spread / checksPerDraw,
        unseen: unseen / checksPerDraw ** 2,
        end,
      };
    });
    return { floor, terms: moved };
  };
}

/** `items` are those of `itemsOf`, where an id names several rows. */
export function situationOf(
  gathered: Gathered,
  spec: Spec & Budget,
  items: readonly Item[] | null = null,
): Situation {
  const { layout, read } = gathered;
  const aim = aimOf(layout, spec);
  const design = chosenDesign([...read.cells, ...read.unplaced], aim.metrics.includes("calibration"), spec);
  if (layout.proxies.every(({ guess }) => guess === null) && design.samplingStrata.flat().every(isChecked)) {
    if (!spec.untilSure || !gathered.checking?.planned)
      throw new InputError(
        msg`Every row has its label, so there is nothing to check. If that label is itself a guess, name it with --label-proxy.`,
      );
  }
  const counts = countsByStratum(gathered, design, spec);
  availableCriteria(counts, aim.criteria);
  checkMetrics(counts, spec);
  const blocks = blocksOf(design, items);
  const sizes = blocks.map((block) => ({
    rows: unitsIn(block, () => true),
    checked: unitsIn(block, isChecked),
    free: unitsIn(block, isFree),
  }));
  const checksPerRow = checksFrom(
    blocks,
    sizes.map(({ rows }) => rows),
  ).map((checks, index) => checks / totalOf(design.samplingStrata[index] ?? []).rows);
  const targets = targetsOf(counts, withAim(spec, aim), aim, checksPerRow);
  return {
    ...aim,
    design,
    counts,
    blocks,
    sizes,
    checked: sum(sizes, ({ checked }) => checked),
    free: sum(sizes, ({ free }) => free),
    targets,
    variances: targets.map(varianceByBlock(blocks)),
  };
}

/** The gaps at a look that spends `share`, after so many more draws from each block. */
export function gapsAfter(
  { blocks }: Situation,
  draws: readonly number[],
  share: number,
  { answerer = asExpected, isPlanned = true }: { answerer?: Answerer; isPlanned?: boolean } = {},
): GapFinder {
  return imaginedGaps({ checks: checksFrom(blocks, draws).map(Math.round), isPlanned, share }, answerer);
}

/** The variances of the gaps that keep the verdict open. If none seems to, blanks or clusters do, and all count. */
export function openVariances({ targets, variances }: Situation, gapOf: GapFinder): readonly Variance[] {
  const open = openEnds(targets, gapOf);
  const aimed = targets.flatMap((target, index) => {
    const [variance, ends] = [variances[index], open.get(target)];
    return variance && ends && variance.terms.length > 0 ? [{ ...variance, ends }] : [];
  });
  return aimed.length > 0 ? aimed : variances;
}

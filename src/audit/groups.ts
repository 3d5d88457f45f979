import { sum } from "../collections/sum.js";
import { isFullyChecked } from "../counts/cells.js";
import type { PacedMap } from "../counts/query/control.js";
import type { Cell, GroupCounts, Stratum } from "../counts/table.js";
import { totalOf } from "../counts/tally.js";
import { confusionIn, mapConfusion } from "../fairness/confusion.js";
import type { MetricName } from "../fairness/metrics.js";
import type { Note } from "../proxy/notes.js";
import { bearsOn, hasInferredGroup } from "../proxy/partition.js";
import type { BandResult, GroupResult } from "./result.js";
import { apparentCells, bandsOf, isJudged, metricsOf, type Subject } from "./subject.js";

const BY_BAND: readonly MetricName[] = ["calibration", "meanOutcome"];
const NOT_OF_ONE_GROUP: readonly MetricName[] = ["calibration", "numberSelected"];

/** Each group's own numbers, over all rows and then in each stratum. `subjects` are those of one table. */
export async function groupResults(
  subjects: readonly [Subject, ...Subject[]],
  map: PacedMap,
): Promise<{ groups: GroupResult[]; notes: Note[] }> {
  const notes = new Set<Note>();
  const [first] = subjects;
  const { counts, spec, scope } = first;
  const table =
    counts.tables.find(
      (each) =>
        each.attribute === scope.attribute && each.model === scope.model && each.class === scope.class,
    ) ?? first.table;
  const alpha = 1 - spec.confidence;
  const metrics = subjects.flatMap(metricsOf);
  const bands = [...new Set(subjects.flatMap(bandsOf))].sort((one, other) => one - other);
  const isInferred = hasInferredGroup(table);
  const isLowYes = spec.scoreDirection === "low";
  const places = new Map(table.groups.map((group, place) => [group, place]));
  /** The subject that holds a metric, and the group's rows there. */
  const within = (metric: MetricName, group: GroupCounts) => {
    const subject = subjects.find((each) => each.metrics.includes(metric)) ?? first;
    return { estimator: subject.estimator, rows: subject.table.groups[places.get(group) ?? 0] ?? group };
  };
  const read = (
    names: readonly MetricName[],
    group: GroupCounts,
    stratum: Stratum | null,
    band: number | null,
  ) =>
    Object.fromEntries(
      names.map((metric) => {
        const { estimator, rows } = within(metric, group);
        const answer = estimator.metric(rows, { metric, stratum, band, alpha });
        for (const note of answer.notes ?? []) notes.add(note);
        return [metric, answer.estimate];
      }),
    );

  function bandResult(group: GroupCounts, stratum: Stratum | null, band: number): BandResult {
    const { rows, weight, moments } = totalOf(apparentCells(group, stratum, band));
    const isSelected = (cell: Cell) => (isLowYes ? -1 : 1) * ((cell.band ?? 0) - band) >= 0;
    const shareUp = (among: (cell: Cell) => boolean) => {
      const cells =
        stratum?.truth == null && !isInferred
          ? apparentCells(group, stratum).filter((cell) => cell.band !== null && among(cell))
          : [];
      const all = sum(cells, ({ tally }) => tally.weight);
      return all > 0 ? sum(cells, (cell) => (isSelected(cell) ? cell.tally.weight : 0)) / all : null;
    };
    return {
      band: counts.score?.bands[band] ?? "",
      fromHereUp: {
        selectionRate: shareUp(() => true),
        truePositiveRate: shareUp(({ label }) => label === true),
        falsePositiveRate: shareUp(({ label }) => label === false),
      },
      size: rows,
      meanScore: weight > 0 && moments[0] ? moments[0].sum / weight : null,
      metrics: read(
        metrics.filter((metric) => BY_BAND.includes(metric)),
        group,
        stratum,
        band,
      ),
    };
  }

  const entries = [null, ...counts.strata].flatMap((stratum) =>
    table.groups.map((group) => ({ stratum, group })),
  );
  const groups = await map(entries, ({ stratum, group }) => {
    const proxied = bearsOn(table, { metric: "accuracy", stratum, band: null });
    const labelled = within("accuracy", group).rows;
    const hasConfusion =
      table.hasLabel &&
      table.hasPrediction &&
      !table.allClasses &&
      !isInferred &&
      (!proxied || isFullyChecked(labelled));
    const confusion = hasConfusion ? confusionIn(labelled, stratum, null) : null;
    return {
      ...scope,
      group: group.name,
      stratum: stratum?.name ?? null,
      size: totalOf(apparentCells(group, stratum).filter((cell) => !cell.lacks?.includes("prediction"))).rows,
      judged: isJudged(first, group, stratum),
      confusion: confusion && mapConfusion((outcome) => confusion[outcome].rows),
      metrics: read(
        metrics.filter((metric) => !NOT_OF_ONE_GROUP.includes(metric)),
        group,
        stratum,
        null,
      ),
      bands: bands.map((band) => bandResult(group, stratum, band)),
    };
  });
  return { groups, notes: [...notes] };
}

// Turns a raw cell into a cleaned one, by reading each of its values with its field's reader.

import { memo } from "../../collections/memo.js";
import { OPPOSITES } from "../../spec/condition.js";
import type { DrawRecord } from "../checked/draw-record.js";
import { type Vote, withVotes } from "../checked/votes.js";
import { type Field, type Layout, truthsOf } from "../layout/layout.js";
import { ROLES } from "../layout/roles.js";
import { bandAt } from "../query/bands.js";
import { decodeProbabilities } from "../query/formula.js";
import type { RawCell } from "../query/source.js";
import type { Cell, ProxiedValue } from "../table.js";
import type { Tally } from "../tally.js";
import type { FieldReader } from "./field-reader.js";
import type { NeededColumn } from "./missing-rows.js";
import type { Reading } from "./read-field.js";
/** A raw cell with what its values mean. Each list is in the order of the layout's own, and null is a missing value. */
export interface ReadCell extends Pick<Cell, "period" | "samplingStratum" | "unreached" | "origin"> {
  readonly raw: RawCell;
  readonly tally: Tally;
  readonly groups: readonly (string | null)[];
  readonly predictions: readonly (Reading | null)[];
  readonly label: Reading | null;
  readonly given: readonly (Reading | null)[];
  readonly proxies: readonly ProxiedValue[];
  /** The answers, where the rows have several for one role. */
  readonly votes?: readonly Vote[];
  /** For a checked row, one over its chance of being checked, up to a constant. */
  readonly checkWeight: number;
  /** The rows were picked for checking, and came back blank or tied. */
  readonly isUnanswered?: true;
  readonly record?: DrawRecord;
  /**
   * How a plan sampled these rows, if one did. A picked row stands for `weight` rows of that `stratum`, and
   * the rows that were deleted from the sheets stand for up to `deleted`, on the same scale.
   */
  readonly draw?: { readonly stratum: string; readonly weight: number; readonly deleted: number };
  readonly band: number | null;
  /** The rows' date, as 2025-03-14, or as 2025-03 where the column gives only months. */
  readonly date?: string;
  /** In a file in long form, the model that the rows belong to. */
  readonly model?: string;
  readonly bucket?: number;
  /** The columns that these rows lack. They still count in the metrics that do not need those. */
  readonly lacks: readonly string[];
}

/** A plan samples the rows whose likeliest group has at least this probability apart from the less certain ones. */
const SURE = 0.8;

/** The edges of a proxy score's bands, as shares of its scale. Stored plans depend on them, so they cannot change. */
const SCORE_EDGES = [0.1, 0.5, 0.9];

/** There may be a million cells, so their empty lists are one. */
const NONE: readonly never[] = [];

export function cellReader(
  layout: Layout,
  readers: ReadonlyMap<Field, FieldReader>,
  needed: readonly NeededColumn[],
): (raw: RawCell) => ReadCell {
  const hasRaters = layout.proxies.some(({ otherRaters }) => otherRaters);
  const gradesOf = memo((field: Field | null) => memo((value: number | null) => gradeOf(field, value)));
  return (raw) => {
    const read = (field: Field | null) => (field && readers.get(field)?.read(raw)) ?? null;
    const numberOf = (field: Field | null) =>
      field && read(field) !== null ? Number(readers.get(field)?.rawOf(raw)) : null;
    const textOf = (field: Field | null) => read(field)?.toString();
    const proxies = layout.proxies.map(
      ({ role, guess, grades, truth }): ProxiedValue => ({
        role,
        reading: guess ? (read(guess) ?? (ROLES[role].makesGroups ? "" : null)) : false,
        truth: read(truth),
        ...gradesOf(grades)(numberOf(grades)),
      }),
    );
    const position = numberOf(layout.score);
    const lacked = needed.filter(({ isMissing }) => isMissing(raw)).map(({ column }) => column);
    const cell = {
      raw,
      tally: raw.tally,
      groups: layout.groups.map((field) => groupName(field, read(field))),
      predictions: layout.predictions.map(read),
      label: read(layout.label),
      given: layout.given.length > 0 ? layout.given.map(read) : NONE,
      proxies: proxies.length > 0 ? proxies : NONE,
      checkWeight: 1,
      band: position === null ? null : bandAt(position),
      date: textOf(layout.date),
      model: textOf(layout.model),
      bucket: numberOf(layout.cluster) ?? undefined,
      lacks: lacked.length > 0 ? [...new Set(lacked)] : NONE,
    };
    if (!hasRaters) return cell;
    const votes = layout.proxies.flatMap((proxy) =>
      truthsOf(proxy).flatMap((field) => {
        const truth = read(field);
        return truth === null ? [] : { role: proxy.role, truth, count: 1 };
      }),
    );
    return withVotes(cell, votes, layout.proxies);
  };
}

function gradeOf(field: Field | null, value: number | null): Pick<ProxiedValue, "bands" | "grade"> {
  if (value === null) return {};
  if (field?.kind !== "probabilities") {
    const bin = bandAt(value);
    const bins = field?.kind === "bands" ? field.edges.length + 1 : 0;
    // Count files before version 2.0.0 have one bin for each band.
    if (bins <= SCORE_EDGES.length + 1) return { bands: [bin], grade: bin };
    const grade = SCORE_EDGES.filter((share) => bin / bins >= share).length;
    return { bands: [grade + bin / bins], grade };
  }
  const { bands } = decodeProbabilities(value, field);
  return { bands, grade: Number(Math.max(...bands) >= SURE * field.bands) };
}

/** A condition makes two groups, named by it and by its opposite. */
function groupName(field: Field, reading: Reading | null): string | null {
  if (typeof reading !== "boolean") return reading;
  if (field.kind === "values")
    return `${field.column}${reading === field.negated ? "!=" : "="}${field.values.join(",")}`;
  if (field.kind !== "compare" && field.kind !== "date") return String(reading);
  return `${field.column}${reading ? field.operator : OPPOSITES[field.operator]}${field.cutoff}`;
}

// From counted cells to a comparison of two models, in any JavaScript runtime.

import { buildCounts } from "../../counts/assemble/build.js";
import { atLook } from "../../counts/checked/look.js";
import type { Control } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import {
  type CompareSpec,
  type PairedSettings,
  pairedSettings,
  recordedSpec,
} from "../../spec/commands/compare.js";
import { conditionText } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { listMessages, mention, msg } from "../../spec/message.js";
import { fold } from "../../spec/names.js";
import { listOf, quote } from "../../spec/phrases.js";
import type { GatheredRows } from "../inputs/opening.js";
import { compareCounts } from "./compare-counts.js";
import type { CompareResult } from "./result.js";

/** A count file may hold the two models in either order. It has each numeric model's sums, but not those of their differences. */
function savedPair(counts: Counts, { prediction = [], predicted }: PairedSettings): Counts {
  const wanted = predicted ?? prediction.map(conditionText);
  const counted = [...new Set(counts.tables.map(({ model }) => model))];
  const tables = wanted.map((text) => counts.tables.filter(({ model }) => fold(model) === fold(text)));
  if (counted.length === 2 && tables.every(({ length }) => length > 0))
    return { ...counts, tables: tables.flat(), numericChange: undefined };
  const flags = wanted.map((text) => msg`${mention(predicted ? "predicted" : "prediction")} ${quote(text)}`);
  throw new InputError(
    msg`The counts are of ${listOf(counted.map(quote))}. Count again with just ${listMessages(flags)}, and no --model.`,
  );
}

export async function compareGathered(
  { gathered, spec, quality, isSaved }: GatheredRows<PairedSettings>,
  written: CompareSpec,
  control?: Control,
): Promise<CompareResult> {
  const counts = buildCounts(gathered, spec.intersect);
  const found = await compareCounts(
    isSaved ? savedPair(counts, pairedSettings(written)) : counts,
    atLook({ ...spec, quality }, counts.look),
    control,
  );
  return { ...found, spec: recordedSpec(spec, written, gathered.id) };
}

// From rows or counted cells to a comparison of two models, in any JavaScript runtime.

import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { gather } from "../../counts/passes/gather.js";
import type { Control } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import type { Counts } from "../../counts/table.js";
import { checkSpec } from "../../spec/commands/audit.js";
import {
  type CompareSpec,
  type PairedSettings,
  pairedSettings,
  recordedSpec,
} from "../../spec/commands/compare.js";
import { conditionText } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { fold } from "../../spec/names.js";
import { listOf, quote } from "../../spec/phrases.js";
import { checkComparable, compareCounts } from "./compare-counts.js";
import type { CompareResult } from "./result.js";

/** Checks what was written, and gives the settings to gather the rows by. */
export function compareSettings(written: CompareSpec): PairedSettings {
  const settings = pairedSettings(written);
  checkComparable(settings);
  return settings;
}

/** A count file may hold the two models in either order. It has each numeric model's sums, but not those of their differences. */
function savedPair(counts: Counts, { prediction = [], predicted }: PairedSettings): Counts {
  const wanted = predicted ?? prediction.map(conditionText);
  const counted = [...new Set(counts.tables.map(({ model }) => model))];
  const tables = wanted.map((text) => counts.tables.filter(({ model }) => fold(model) === fold(text)));
  if (counted.length === 2 && tables.every(({ length }) => length > 0))
    return { ...counts, tables: tables.flat(), numericChange: undefined };
  const flags = wanted.map((text) => `${predicted ? "--predicted" : "--prediction"} ${quote(text)}`);
  throw new InputError(
    `The counts are of ${listOf(counted.map(quote))}. Count again with just ${listOf(flags)}, and no --model.`,
  );
}

interface GatheredPair {
  readonly gathered: Gathered;
  readonly spec: PairedSettings;
  /** The published table's rows, where `spec` names its file. */
  readonly quality?: PairedSettings["quality"];
  readonly isSaved?: boolean;
}

export async function compareGathered(
  { gathered, spec, quality = spec.quality, isSaved }: GatheredPair,
  written: CompareSpec,
  control?: Control,
): Promise<CompareResult> {
  const counts = buildCounts(gathered, spec.intersect);
  const found = await compareCounts(
    isSaved ? savedPair(counts, pairedSettings(written)) : counts,
    { ...spec, quality },
    control,
  );
  return { ...found, spec: recordedSpec(spec, written, gathered.id) };
}

/** `validation` holds the files of checked rows. `written.quality` must be rows, not a path. */
export async function compareSource(
  source: Source,
  written: CompareSpec,
  validation?: readonly Source[],
  control?: Control,
): Promise<CompareResult> {
  const spec = compareSettings(written);
  checkSpec(spec);
  return compareGathered({ gathered: await gather(source, spec, validation), spec }, written, control);
}

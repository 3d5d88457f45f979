// From counted cells to a comparison of models, in any JavaScript runtime.

import { atLook } from "../../counts/checked/look.js";
import type { Control } from "../../counts/query/control.js";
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
import { lineupOf, modelsIn } from "./lineup.js";
import type { CompareResult } from "./result.js";
import { unevenRates } from "./same-rate.js";

/** The models' names in a count file, which may hold them in any order. */
function savedModels({ gathered }: GatheredRows<PairedSettings>, written: CompareSpec): string[] {
  if (written.sameRate)
    throw new InputError(
      msg`--same-rate needs the rows, since saved counts hold decisions and not the scores to cut.`,
    );
  const { prediction = [], predicted } = pairedSettings(written);
  const wanted = predicted ?? prediction.map(conditionText);
  const counted = modelsIn(gathered);
  const found = wanted.flatMap((text) => counted.filter((model) => fold(model) === fold(text)));
  if (!gathered.layout.model && counted.length === wanted.length && found.length === wanted.length)
    return found;
  const flags = wanted.map((text) => msg`${mention(predicted ? "predicted" : "prediction")} ${quote(text)}`);
  throw new InputError(
    msg`The counts are of ${listOf(counted.map(quote))}. Count again with just ${listMessages(flags)}, and no --model.`,
  );
}

export async function compareGathered(
  rows: GatheredRows<PairedSettings>,
  written: CompareSpec,
  control?: Control,
): Promise<CompareResult> {
  const { gathered, spec, quality, isSaved } = rows;
  const lineup = lineupOf(gathered, spec, isSaved && savedModels(rows, written));
  const [baseline = "", challenger = ""] = lineup.models;
  const { look } = lineup.countsOf(baseline, challenger);
  const found = await compareCounts(lineup, atLook({ ...spec, quality }, look), control);
  const recut = written.sameRate ? lineup.models.slice(-(written.score?.length ?? 0)) : [];
  const caveats = [...found.caveats, ...unevenRates(found.overall, recut)];
  return { ...found, caveats, spec: recordedSpec(spec, written, gathered.id) };
}

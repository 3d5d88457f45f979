// Cuts each challenger's score so that it says yes as often as the baseline does.

import { readCells } from "../../counts/clean/read-cells.js";
import { tallyLayout } from "../../counts/layout/request.js";
import { resolveLayout } from "../../counts/layout/resolve.js";
import { type Bin, binsBy, cutting, type NumericColumn, wholeRange } from "../../counts/passes/histogram.js";
import { usedRowFilters } from "../../counts/passes/used-rows.js";
import type { Source } from "../../counts/query/source.js";
import { totalOf } from "../../counts/tally.js";
import { checkDistinct, cutAt, type PairedSettings } from "../../spec/commands/compare.js";
import type { Condition } from "../../spec/condition.js";
import type { Notice } from "../../spec/notice.js";
import { percent, quote } from "../../spec/phrases.js";
import type { OverallChange } from "./result.js";

const STEPS = 2000;

/** The number with the fewest digits that lets in the score `yes`, and keeps out the next score `no`. */
function roundedCut(yes: number, no: number | undefined): number {
  for (let digits = 1; no !== undefined && digits < 16; digits++) {
    const cut = Number(((yes + no) / 2).toPrecision(digits));
    if ((cut - yes) * (cut - no) < 0) return cut;
  }
  return yes;
}

/** The cut at which the share of yeses is nearest to `share`. Each pass narrows in on the score that crosses it. */
async function cutFor(numbers: NumericColumn, share: number, isLowYes: boolean): Promise<number> {
  const whole = await wholeRange(numbers);
  if (!whole) return 0;
  const wanted = share * whole.rows;
  const [nearest, farthest] = isLowYes ? (["least", "greatest"] as const) : (["greatest", "least"] as const);
  let [crossing, taken] = [whole, 0];
  let [lastYes, firstNo]: (number | undefined)[] = [];
  while (crossing.least < crossing.greatest) {
    const ascending: Bin[] = await binsBy(numbers, cutting(numbers.column, crossing, STEPS), {
      within: crossing,
    });
    const bins = isLowYes ? ascending : ascending.toReversed();
    for (const [place, bin] of bins.entries()) {
      crossing = bin;
      const next = bins[place + 1];
      if (!next || taken + bin.rows >= wanted) {
        firstNo = next?.[nearest] ?? firstNo;
        break;
      }
      taken += bin.rows;
      lastYes = bin[farthest];
    }
  }
  if (lastYes !== undefined && wanted - taken < crossing.rows / 2)
    [crossing, firstNo] = [{ ...crossing, least: lastYes }, crossing.least];
  return Number.isInteger(crossing.least) ? crossing.least : roundedCut(crossing.least, firstNo);
}

/** The settings' models, of which the last `scores` are cut anew. Shares are of the weight of the rows that count. */
export async function atSameRate(
  source: Source,
  settings: PairedSettings,
  scores: number,
): Promise<Condition[]> {
  const { prediction = [], scoreEnd } = settings;
  const layout = await resolveLayout(source, settings);
  const read = readCells(layout, await tallyLayout(source, layout), settings, { keepIncomplete: true });
  const yeses = read.cells.filter(({ predictions }) => predictions[0] === true);
  const share = totalOf(yeses).weight / totalOf(read.cells).weight;
  const rows = {
    source,
    filters: usedRowFilters(read),
    count: layout.count ?? undefined,
    weight: layout.weight ?? undefined,
  };
  const models = prediction.slice(0, -scores);
  for (const { column } of layout.predictions.slice(-scores))
    models.push(cutAt(column, await cutFor({ ...rows, column }, share, scoreEnd === "low"), scoreEnd));
  checkDistinct(models);
  return models;
}

/** A smaller difference in the rate of yeses is no reason to doubt that the models are compared alike. */
const NEAR = 0.01;

/** Says so where equal scores keep one of these `models` from the baseline's rate. */
export function unevenRates(overall: readonly OverallChange[], models: readonly string[]): Notice[] {
  return models.flatMap((model) => {
    const { before, after } =
      overall.find((each) => each.model === model && each.metric === "selectionRate") ?? {};
    if (before?.value == null || after?.value == null || Math.abs(after.value - before.value) <= NEAR)
      return [];
    const message = `Many rows share a score, so the nearest cut, ${quote(model)}, says yes to ${percent(after.value)}, where the baseline says yes to ${percent(before.value)}.`;
    return [{ code: "rate-not-matched", message }];
  });
}

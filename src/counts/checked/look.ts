// Each wave of a plan ends in a look at the verdict, and each look is one more chance to be wrong. So the looks share
// out the chance of error that --confidence allows (alpha spending: Lan and DeMets 1983).

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Look } from "../table.js";
import type { DrawRecord } from "./draw-record.js";

/** With less than this much of its sheets answered, a look is one that the plan did not allow for. */
const FINISHED = 0.8;
const UNFINISHED_SHARE = 0.1;

/** The record of the wave that was drawn last. A later design has more rows checked before it. */
export function latestOf(records: readonly DrawRecord[]): DrawRecord | undefined {
  return records.toSorted(
    (one, other) =>
      other.before - one.before ||
      (other.wave?.number ?? 0) - (one.wave?.number ?? 0) ||
      (one.wave?.share ?? 1) - (other.wave?.share ?? 1),
  )[0];
}

/** `answered` has one record for each row that came back with an answer. Older records tell of no look. */
export function latestLook(answered: readonly DrawRecord[]): Look | null {
  const { wave, design } = latestOf(answered) ?? {};
  if (wave?.share === undefined) return null;
  const own = answered.filter((record) => record.design === design);
  const sheets = groupBy(own, (record) => record.wave?.sheet).values();
  const isFinished = own.length >= FINISHED * sum(sheets, ([first]) => first.wave?.allDrawn ?? 0);
  return {
    wave: wave.number,
    budget: wave.budget,
    untilSure: wave.untilSure === true,
    isLast: wave.isLast === true,
    isFinished,
    share: wave.share * (isFinished ? 1 : UNFINISHED_SHARE),
  };
}

/** The settings to work out intervals by, so that they hold at `confidence` whenever the checking stops. */
export function atLook<Settings extends { readonly confidence: number }>(
  spec: Settings,
  look?: Pick<Look, "share"> | null,
): Settings {
  return look && look.share < 1 ? { ...spec, confidence: 1 - (1 - spec.confidence) * look.share } : spec;
}

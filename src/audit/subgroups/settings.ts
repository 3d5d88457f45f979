// From a user's options to the settings that the rows are counted by.

import { checkNoRaters } from "../../counts/layout/raters.js";
import type { Source } from "../../counts/query/source.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { SubgroupSettings } from "../../spec/commands/subgroups.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { findColumn, requireColumn } from "../../spec/names.js";
import type { GatherSettings } from "../inputs/opening.js";
import { defaultBandsOf } from "./default-bands.js";
import { namedRates } from "./searches.js";

const GLANCE = 1000;

/** Refuses, before any row is read, whatever cannot be searched. */
export function searchSettings(settings: SubgroupSettings): SubgroupSettings & GatherSettings {
  namedRates(settings);
  if (settings.score !== undefined && settings.threshold === undefined)
    throw new InputError(
      msg`subgroups compares decisions, so --score needs --threshold. Add it, or leave --score out.`,
    );
  return { ...settings, prepare: (source) => settingsFromRows(source, settings) };
}

/** What to change in the settings once the source is open. */
async function settingsFromRows(source: Source, settings: SubgroupSettings): Promise<Partial<Spec>> {
  checkNoRaters("prediction", settings.prediction?.[0], source.columns);
  checkNoRaters("label", settings.label, source.columns);
  const { group = [], codes = [], bands = [], merge = [] } = settings;
  const columnsIn = (names: readonly string[]) =>
    names.flatMap((name) => findColumn(name, source.columns) ?? []);
  const settled = columnsIn([...codes, ...[...bands, ...merge].map((entry) => entry.replace(/=[^=]*$/, ""))]);
  const open = [...new Set(columnsIn(group))].filter((column) => !settled.includes(column));
  const firstRows = source.glance?.(GLANCE) ?? source;
  const found = open.length > 0 ? await defaultBandsOf(source, firstRows, open, settings) : [];
  return { ...asDecision(source, settings), ...(found.length > 0 && { bands: [...bands, ...found] }) };
}

/** A search needs only the side of the threshold that a score is on, which spares the passes that bin it. */
function asDecision(
  { columns }: Source,
  { score, threshold, scoreDirection, prediction = [] }: SubgroupSettings,
): Partial<Spec> {
  if (score === undefined || threshold === undefined) return {};
  const column = requireColumn(score, columns, "--score");
  const decision = scoreDirection === "low" ? { column, atMost: threshold } : { column, atLeast: threshold };
  return {
    prediction: [...prediction, decision],
    score: undefined,
    threshold: undefined,
    scoreDirection: undefined,
  };
}

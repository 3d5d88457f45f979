// From a hiring audit's options to the settings that its rows are counted by.

import { checkNoRaters } from "../../counts/layout/raters.js";
import type { LayoutSettings } from "../../counts/layout/resolve.js";
import { splitTotals } from "../../counts/query/totals.js";
import type { ImpactSettings } from "../../spec/commands/impact.js";
import type { Condition } from "../../spec/condition.js";
import { columnOf } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { listMessages, mention, msg } from "../../spec/message.js";
import { UNKNOWN_GROUPS } from "../../spec/missing-words.js";
import { requireColumn } from "../../spec/names.js";
import { quote } from "../../spec/phrases.js";
import type { GatherSettings } from "../inputs/opening.js";
import { asAuditSpec } from "./rates.js";

/** The condition or column that says who was selected. */
function selectionOf(spec: ImpactSettings): Condition {
  const named = spec.prediction ?? spec.score ?? spec.selected;
  if (spec.group === undefined) throw new InputError(msg`Name the protected attribute: --group COL`);
  if (named === undefined)
    throw new InputError(
      msg`Name who was selected with --prediction COND, or the score with --score COL. For a table of totals, give --count COL and --selected COL.`,
    );
  const measures = (["prediction", "score", "selected"] as const).filter((key) => spec[key] !== undefined);
  if (measures.length > 1)
    throw new InputError(
      msg`${listMessages(measures.map((key) => mention(key)))} each say who counts as selected. Keep one.`,
    );
  const ofRows = (["groupProxy", "groupProbability", "cluster"] as const).find(
    (key) => spec[key] !== undefined,
  );
  if (spec.selected !== undefined && ofRows)
    throw new InputError(
      msg`--selected and ${mention(ofRows)} cannot be used together: a table of totals has no rows of single people.`,
    );
  if (spec.validation && spec.groupProxy === undefined && !spec.groupProbability)
    throw new InputError(
      msg`--validation needs --group-proxy or --group-probability. Add it, or leave --validation out.`,
    );
  return named;
}

/** Checks the options, and gives the settings to count the rows by. */
export function selectionSettings(spec: ImpactSettings): GatherSettings & LayoutSettings {
  const named = selectionOf(spec);
  const { score, selected, unknown = UNKNOWN_GROUPS } = spec;
  return {
    ...asAuditSpec(spec),
    unknown,
    prediction: [named],
    async prepare(source) {
      checkNoRaters("prediction", named, source.columns);
      if (score !== undefined)
        return { prediction: [{ column: requireColumn(score, source.columns, "--score"), above: "p50" }] };
      if (selected === undefined) return {};
      const totals = totalColumns(source.columns, selected, spec);
      return { prediction: [{ column: totals.selected }], source: splitTotals(source, totals, spec) };
    },
  };
}

/** The two columns of a table of totals. The one of those selected is read as a decision, so it can be nothing else. */
function totalColumns(columns: readonly string[], written: string, spec: ImpactSettings) {
  const all = spec.count;
  if (all === undefined)
    throw new InputError(msg`--selected needs --count COL, the column of all applicants.`);
  const selected = requireColumn(written, columns, "--selected");
  for (const key of ["count", "group", "where"] as const) {
    if ([spec[key] ?? []].flat().some((condition) => columnOf(condition, columns) === selected))
      throw new InputError(
        msg`--selected and ${mention(key)} both name ${quote(selected)}. Give ${mention(key)} another column.`,
      );
  }
  return { count: requireColumn(all, columns, "--count"), selected };
}

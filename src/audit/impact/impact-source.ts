// From an open source to a hiring audit, in any runtime.

import { buildCounts } from "../../counts/assemble/build.js";
import { gather } from "../../counts/passes/gather.js";
import type { Source } from "../../counts/query/source.js";
import { splitTotals } from "../../counts/query/totals.js";
import type { Counts } from "../../counts/table.js";
import { checkSpec } from "../../spec/commands/audit.js";
import type { ImpactSettings } from "../../spec/commands/impact.js";
import type { Condition } from "../../spec/condition.js";
import { columnOf } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { requireColumn } from "../../spec/names.js";
import { flagOf } from "../../spec/option.js";
import { UNKNOWN_GROUPS } from "../../spec/options.js";
import { listOf, quote } from "../../spec/phrases.js";

import { asAuditSpec } from "./rates.js";
/** Checks the options, and gives the condition or column that says who was selected. */
export function impactColumns(spec: ImpactSettings): Condition {
  const named = spec.prediction ?? spec.score ?? spec.selected;
  if (spec.group === undefined) throw new InputError("Name the protected attribute: --group COL");
  if (named === undefined)
    throw new InputError(
      "Name who was selected with --prediction COND, or the score with --score COL. For a table of totals, give --count COL and --selected COL.",
    );
  const measures = (["prediction", "score", "selected"] as const).filter((key) => spec[key] !== undefined);
  if (measures.length > 1)
    throw new InputError(`${listOf(measures.map(flagOf))} each say who counts as selected. Keep one.`);
  const ofRows = (["groupProxy", "groupProbability", "cluster"] as const).find(
    (key) => spec[key] !== undefined,
  );
  if (spec.selected !== undefined && ofRows)
    throw new InputError(
      `--selected and ${flagOf(ofRows)} cannot be used together: a table of totals has no rows of single people.`,
    );
  if (spec.validation && spec.groupProxy === undefined && !spec.groupProbability)
    throw new InputError(
      "--validation needs --group-proxy or --group-probability. Add it, or leave --validation out.",
    );
  checkSpec(asAuditSpec(spec));
  return named;
}

export async function impactCounts(
  source: Source,
  spec: ImpactSettings,
  validation?: readonly Source[],
): Promise<Counts> {
  const named = impactColumns(spec);
  const { prediction: _, score, selected, ...rest } = spec;
  const totals = selected === undefined ? null : totalColumns(source.columns, selected, spec);
  const aboveMedian =
    score === undefined ? null : { column: requireColumn(score, source.columns, "--score"), above: "p50" };
  const settings = {
    ...rest,
    unknown: spec.unknown ?? UNKNOWN_GROUPS,
    prediction: [totals ? { column: totals.selected } : (aboveMedian ?? named)],
  };
  const gathered = await gather(totals ? splitTotals(source, totals, spec) : source, settings, validation);
  return buildCounts(gathered, gathered.layout.groups.length > 1 && "pairs");
}

/** The two columns of a table of totals. The one of those selected is read as a decision, so it can be nothing else. */
function totalColumns(columns: readonly string[], written: string, spec: ImpactSettings) {
  const all = spec.count;
  if (all === undefined) throw new InputError("--selected needs --count COL, the column of all applicants.");
  const selected = requireColumn(written, columns, "--selected");
  for (const key of ["count", "group", "where"] as const) {
    if ([spec[key] ?? []].flat().some((condition) => columnOf(condition, columns) === selected))
      throw new InputError(
        `--selected and ${flagOf(key)} both name ${quote(selected)}. Give ${flagOf(key)} another column.`,
      );
  }
  return { count: requireColumn(all, columns, "--count"), selected };
}

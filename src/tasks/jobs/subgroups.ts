import { defaultBandsOf } from "../../audit/subgroups/default-bands.js";
import type { SubgroupResult } from "../../audit/subgroups/result.js";
import { namedRates } from "../../audit/subgroups/searches.js";
import { searchSubgroups } from "../../audit/subgroups/subgroups.js";
import type { Control } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import type { Input } from "../../sources/open.js";
import { firstRows } from "../../sources/sql/scan.js";
import { type SqlSource, sqlSource } from "../../sources/sql/sql-source.js";
import type { Spec } from "../../spec/commands/audit.js";
import {
  checkSearchable,
  SUBGROUP_OPTIONS,
  type SubgroupOptions,
  type SubgroupSettings,
} from "../../spec/commands/subgroups.js";
import { InputError } from "../../spec/input-error.js";
import { findColumn, requireColumn } from "../../spec/names.js";
import { pick } from "../../spec/option.js";
import { parseOptions } from "../../spec/schema.js";
import { gatherInput } from "../shared/gather-input.js";
import { checkInput, filesRead } from "../shared/inputs.js";
import { checkReportPaths, writeReport } from "../shared/report-files.js";

export type { SubgroupOptions, SubgroupResult };

/**
 * Compares every combination of up to `depth` attributes with everyone else, and lists the few that differ beyond
 * chance, worst first. Where none differs, the chance of listing any is at most 1 − `confidence`. It assumes that the
 * rows are a random sample.
 *
 * @example
 * const result = await subgroups("loans.csv", { group: ["sex", "age", "region"], prediction: "approved" });
 * result.subgroups[0]?.conditions; // [{ column: "sex", values: ["female"], text: "sex is female" }]
 */
export async function subgroups(
  input: Input,
  options: SubgroupOptions = {},
  control: Control = {},
): Promise<SubgroupResult> {
  checkInput(input);
  checkSearchable({ ...options });
  const written = parseOptions(SUBGROUP_OPTIONS, options);
  // A metric that cannot be searched is refused before any row is read.
  namedRates(written);
  if (written.score !== undefined && written.threshold === undefined)
    throw new InputError(
      "subgroups compares decisions, so --score needs --threshold. Add it, or leave --score out.",
    );
  const files = filesRead(input, written);
  await checkReportPaths(written, files);
  const prepare = async (source: Source) => ({
    ...asDecision(source, written),
    ...(await withBands(source, written)),
  });
  const { gathered, spec } = await gatherInput(input, { ...written, prepare }, control, options);
  checkSearchable(spec);
  const keys = Object.keys(SUBGROUP_OPTIONS) as (keyof typeof SUBGROUP_OPTIONS)[];
  const result = await searchSubgroups(gathered, pick(spec, ["input", ...keys]), control);
  await writeReport(written, files, async () =>
    (await import("../../report/subgroups/page.js")).searchPage(result),
  );
  return result;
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

const GLANCE = 1000;

async function withBands(source: Source, settings: SubgroupSettings): Promise<Partial<Spec>> {
  const { group = [], codes = [], bands = [], merge = [] } = settings;
  const columnsIn = (names: readonly string[]) =>
    names.flatMap((name) => findColumn(name, source.columns) ?? []);
  const settled = columnsIn([...codes, ...[...bands, ...merge].map((entry) => entry.replace(/=[^=]*$/, ""))]);
  const open = [...new Set(columnsIn(group))].filter((column) => !settled.includes(column));
  if (open.length === 0) return {};
  let glance = source;
  if ("scanner" in source) {
    const { engine, relation } = (source as SqlSource).scanner;
    const sql = firstRows(relation.sql, GLANCE);
    glance = sqlSource(engine, { ...relation, sql, withoutBlankRows: sql }, settings);
  }
  const found = await defaultBandsOf(source, glance, open, settings);
  return found.length > 0 ? { bands: [...bands, ...found] } : {};
}

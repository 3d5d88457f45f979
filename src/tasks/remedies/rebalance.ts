import { wantedBy } from "../../audit/inputs/opening.js";
import { groupBy } from "../../collections/group-by.js";
import { byIntersection } from "../../counts/assemble/by-intersection.js";
import { readCells } from "../../counts/clean/read-cells.js";
import { tallyLayout } from "../../counts/layout/request.js";
import { resolveLayout } from "../../counts/layout/resolve.js";
import type { Control } from "../../counts/query/control.js";
import { totalOf } from "../../counts/tally.js";
import { effectiveRows, groupNeeds, type RebalanceResult, rebalanced } from "../../remedies/rebalance.js";
import { checkRewritable, rewriteRows, rewriteWarnings } from "../../sources/duckdb/rewrite.js";
import { checkOutput, writeOutput } from "../../sources/files/output.js";
import { type Input, withSources } from "../../sources/open.js";
import { REBALANCE_OPTIONS, type RebalanceOptions } from "../../spec/commands/command-options.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { parseOptions } from "../../spec/schema.js";
import { checkHoldsRows } from "../shared/count-mark.js";
import { checkInput, filesRead, NEED_GROUP, need } from "../shared/inputs.js";

/**
 * Writes the rows with weights, or resampled, so that group and label are independent, or their sizes even. A row
 * that lacks its group or label is written once, with weight 1. Without `out` it only reports.
 *
 * @example
 * await rebalance("train.csv", { group: "sex", label: "repaid", out: "weighted.csv" });
 */
export async function rebalance(
  input: Input,
  options: RebalanceOptions,
  control: Control = {},
): Promise<RebalanceResult> {
  checkInput(input);
  await checkHoldsRows(input, "rebalance");
  const spec = parseOptions(REBALANCE_OPTIONS, options);
  const { to, method, out, targetWidth, seed } = spec;
  need(spec.group, NEED_GROUP);
  if (to !== "groups")
    need(
      spec.label,
      msg`Name the true outcome with --label COND, or even out only the groups' sizes with --to=groups.`,
    );
  if (method !== "weight" && spec.column !== undefined)
    throw new InputError(msg`--column names the weights, which sampling does not write. Leave it out.`);
  const column = method === "weight" ? (spec.column ?? "weight") : null;
  const files = filesRead(input, spec);
  if (out !== undefined) await checkOutput(out, files);
  return withSources(control, async (open) => {
    const source = await open.sqlSource(input, spec, wantedBy(spec));
    if (out !== undefined) checkRewritable(source, out, column);
    const layout = await resolveLayout(source, spec);
    const read = readCells(layout, await tallyLayout(source, layout), spec);
    const { groups, rows } = byIntersection(layout, read);
    const kinds = groups.flatMap(({ name, cells }) =>
      [...groupBy(cells, ({ label }) => label as boolean | null)]
        .sort(([one], [other]) => Number(other) - Number(one))
        .map(([label, members]) => ({ members, cell: { group: name, label, rows: totalOf(members).rows } })),
    );
    const cells = rebalanced(
      kinds.map(({ cell }) => cell),
      spec,
    );
    if (out !== undefined) {
      const samplingStrata = cells.map((cell, index) => ({
        cells: kinds[index]?.members.map(({ raw }) => raw.values) ?? [],
        rows: cell.rows,
        target: cell.written,
        value: cell.weight,
      }));
      const added = column === null ? null : { name: column, whole: false, otherwise: 1 };
      await writeOutput(out, files, (draft) =>
        rewriteRows(source, { keys: read.keys, samplingStrata, added, seed }, out, draft),
      );
    }
    return {
      schemaVersion: 1,
      to,
      method,
      out: out ?? null,
      column,
      cells,
      effectiveRows: effectiveRows(cells),
      targetWidth,
      groups: groupNeeds(cells, targetWidth, 1 - spec.confidence),
      rows,
      values: read.values,
      warnings: [
        ...source.warnings(),
        ...read.warnings,
        ...(out === undefined ? [] : rewriteWarnings(source, out)),
      ],
    };
  });
}

import type { Control } from "../counts/control.js";
import { bandedLayout } from "../counts/gather.js";
import { readCells } from "../counts/read-cells.js";
import { tallyLayout } from "../counts/request.js";
import { COUNTS_FORMAT, type SavedCounts } from "../counts/saved.js";
import type { RowAccount } from "../counts/table.js";
import { type Input, withSources } from "../sources/open.js";
import { checkOutput, writeOutput } from "../sources/output.js";
import { checkSpec } from "../spec/audit-spec.js";
import { COUNT_OPTIONS, type CountOptions } from "../spec/command-options.js";
import { InputError } from "../spec/input-error.js";
import { byCodePoint } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import { READING_OPTIONS } from "../spec/options.js";
import { parseOptions } from "../spec/schema.js";
import { checkInput, filesRead, need, qualityRows, wantedBy } from "./inputs.js";

export interface CountResult {
  readonly schemaVersion: 1;
  readonly out: string;
  readonly cells: number;
  readonly rows: RowAccount;
  readonly warnings: readonly Notice[];
}

/**
 * Saves an audit's count table, which holds no row. `audit` takes one or many such files in place of the data.
 *
 * @example
 * await count("monday.csv", { group: "sex", prediction: "hired", out: "monday.counts.json" });
 */
export async function count(
  input: Input,
  options: CountOptions,
  control: Control = {},
): Promise<CountResult> {
  checkInput(input);
  const { out: path, ...spec } = parseOptions(COUNT_OPTIONS, options);
  const out = need(path, "Name the count file to write: --out day.counts.json");
  checkSpec(spec);
  if (spec.validation) {
    throw new InputError(
      "A count file holds no ids or checked rows from other files. Give --validation to the audit of the counts, or add the true column with --join.",
    );
  }
  const files = filesRead(input, spec);
  await checkOutput(out, files);
  const { saved, read } = await withSources(control, async (open) => {
    const source = await open.source(input, spec, wantedBy(spec));
    const { layout } = await bandedLayout(source, spec);
    const table = await tallyLayout(source, layout);
    const kept = Object.entries({ ...options, quality: await qualityRows(open, spec) }).filter(
      ([key]) => key === "missing" || !(key in READING_OPTIONS || key === "out" || key === "id"),
    );
    const saved: SavedCounts = {
      format: COUNTS_FORMAT,
      formatVersion: 1,
      options: Object.fromEntries(kept),
      layout,
      table: {
        ...table,
        cells: table.cells.toSorted((one, other) =>
          byCodePoint(JSON.stringify(one.values), JSON.stringify(other.values)),
        ),
      },
      inputs: source.inputs,
      warnings: source.warnings(),
    };
    return { saved, read: readCells(layout, table, spec) };
  });
  await writeOutput(out, files, `${JSON.stringify(saved)}\n`);
  return {
    schemaVersion: 1,
    out,
    cells: saved.table.cells.length,
    rows: read.rows,
    warnings: [...saved.warnings, ...read.warnings],
  };
}

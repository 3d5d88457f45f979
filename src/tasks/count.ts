import { openValidation, qualityRows, wantedBy } from "../audit/inputs/opening.js";
import { readValidations } from "../counts/checked/validation.js";
import { isDoubt } from "../counts/clean/doubts.js";
import { countRows } from "../counts/passes/gather.js";
import type { Control } from "../counts/query/control.js";
import { withAnswersOf } from "../counts/saved/checks.js";
import { countFileOf } from "../counts/saved/file.js";
import { VALUE_KEYS } from "../counts/saved/merge.js";
import type { RowAccount, ValueAccount } from "../counts/table.js";
import { checkOutput, writeOutput } from "../sources/files/output.js";
import { type Input, withSources } from "../sources/open.js";
import { checkSpec, checkUnpaired } from "../spec/commands/audit.js";
import { COUNT_OPTIONS, type CountOptions } from "../spec/commands/command-options.js";
import { msg } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import { distinctNotices } from "../spec/notice.js";
import { READING_OPTIONS } from "../spec/options.js";
import { parseOptions } from "../spec/schema.js";
import { checkHoldsRows } from "./shared/count-mark.js";
import { checkInput, filesRead, need } from "./shared/inputs.js";

export interface CountResult {
  readonly schemaVersion: 1;
  readonly out: string;
  readonly cells: number;
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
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
  await checkHoldsRows(input, "count");
  const { out: path, ...spec } = parseOptions(COUNT_OPTIONS, options);
  const out = need(path, msg`Name the count file to write: --out=day.counts.json`);
  checkSpec(spec);
  checkUnpaired(spec);
  const files = filesRead(input, spec);
  await checkOutput(out, files);
  const { saved, read } = await withSources(control, async (open) => {
    const source = await open.source(input, spec, wantedBy(spec));
    const validation = await openValidation(open, spec);
    const { layout, table, own, read, checking, withoutIds } = await countRows(source, spec, validation);
    const outside = readValidations(withoutIds, table, read, spec);
    const kept = Object.entries({ ...options, quality: await qualityRows(open, spec) }).filter(
      ([key]) =>
        VALUE_KEYS.includes(key) ||
        !(key in READING_OPTIONS || ["out", "id", "date", "validation"].includes(key)),
    );
    const saved = countFileOf({
      options: Object.fromEntries(kept),
      layout,
      table: checking ? withAnswersOf(table, read) : table,
      checking,
      validation: withoutIds,
      inputs: [source, ...validation].flatMap(({ inputs }) => inputs),
      // The saved tables show neither a doubtful number nor an id, so those warnings are kept.
      warnings: [
        ...source.warnings(),
        ...read.warnings.filter((notice) => isDoubt(notice) || !own.warnings.includes(notice)),
        ...outside.warnings.filter(isDoubt),
      ],
    });
    return { saved, read };
  });
  await writeOutput(out, files, `${JSON.stringify(saved)}\n`);
  return {
    schemaVersion: 1,
    out,
    cells: saved.table.cells.length,
    rows: read.rows,
    values: read.values,
    warnings: distinctNotices([...saved.warnings, ...read.warnings]),
  };
}

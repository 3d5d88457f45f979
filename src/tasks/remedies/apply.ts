import { readFile } from "node:fs/promises";
import { groupBy } from "../../collections/group-by.js";
import { withWholeGroups } from "../../counts/assemble/by-intersection.js";
import { readCells } from "../../counts/clean/read-cells.js";
import { isAccepted } from "../../counts/conditions/cuts.js";
import { keyOf, type Layout, NO_FIELDS } from "../../counts/layout/layout.js";
import { indexOfKey, tallyLayout } from "../../counts/layout/request.js";
import { wholeRange } from "../../counts/passes/histogram.js";
import { positionOf } from "../../counts/query/bands.js";
import type { Control } from "../../counts/query/control.js";
import type { RowAccount, ValueAccount } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { checkScale } from "../../remedies/thresholds/check-scale.js";
import {
  attributeIn,
  checkRule,
  says,
  type ThresholdRule,
  thresholdFinder,
} from "../../remedies/thresholds/rule.js";
import { checkRewritable, rewriteRows, rewriteWarnings } from "../../sources/duckdb/rewrite.js";
import { refusal } from "../../sources/files/files.js";
import { checkOutput, writeOutput } from "../../sources/files/output.js";
import { type Input, withSources } from "../../sources/open.js";
import { APPLY_OPTIONS, type ApplyOptions } from "../../spec/commands/thresholds.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { requireColumn } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { parseOptions } from "../../spec/schema.js";
import { checkHoldsRows } from "../shared/count-mark.js";
import { checkInput, filesRead, need } from "../shared/inputs.js";

export interface ApplyResult {
  readonly schemaVersion: 1;
  readonly out: string;
  readonly column: string;
  readonly selected: number;
  /** Rows that were written with a blank decision, for lack of a score or a group. */
  readonly undecided: number;
  /** The rows used are those that were decided. */
  readonly rows: RowAccount;
  /** Which values of each column counted as yes, no and missing. */
  readonly values: readonly ValueAccount[];
  readonly warnings: readonly Notice[];
}

async function readRule(path: string): Promise<ThresholdRule> {
  const bytes = await readFile(path).catch((error) => Promise.reject(refusal("read", path, error)));
  let rule: unknown;
  try {
    rule = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError(
      msg`--rule ${quote(path)} is no JSON file. Save one with: fairbound thresholds … --out=rule.json`,
    );
  }
  checkRule(rule);
  return rule;
}

/**
 * Writes the rows with a column of decisions (1 or 0) under a saved rule. For rows in memory, see `applyRule`.
 *
 * @example
 * await apply("new.csv", { rule: "rule.json", out: "decided.csv" });
 */
export async function apply(
  input: Input,
  options: ApplyOptions,
  control: Control = {},
): Promise<ApplyResult> {
  checkInput(input);
  await checkHoldsRows(input, "apply");
  const { rule: path, out: target, column, ...reading } = parseOptions(APPLY_OPTIONS, options);
  const ruleFile = need(path, msg`Name the saved rule: --rule=rule.json`);
  const out = need(target, msg`Name the file to write: --out=decided.csv`);
  const rule = await readRule(ruleFile);
  const files = [...filesRead(input, reading), ruleFile];
  await checkOutput(out, files);
  return withSources(control, async (open) => {
    const source = await open.sqlSource(input, reading, [
      rule.score,
      ...rule.attribute.map((part) => part.column),
    ]);
    checkRewritable(source, out, column);
    const named = (name: string) => ({ column: name, text: name, flag: "--rule" });
    const edges = [...new Set(rule.thresholds.flatMap(({ threshold }) => threshold ?? []))].sort(
      (one, other) => one - other,
    );
    const score = {
      ...named(requireColumn(rule.score, source.columns, "The rule's score")),
      kind: "bands",
      edges,
      single: false,
    } as const;
    const groups = attributeIn(rule, source.columns).map(({ column: name, edges: cuts }) =>
      cuts
        ? { ...named(name), kind: "bands" as const, edges: cuts, single: false }
        : { ...named(name), kind: "categories" as const },
    );
    const layout: Layout = { ...NO_FIELDS, groups, given: [score] };
    const read = readCells(layout, await tallyLayout(source, layout), reading);
    const [thresholdOf, place] = [thresholdFinder(rule), indexOfKey(read.keys, keyOf(score))];
    const decided = groupBy(read.cells, ({ groups: group, raw }) => {
      const threshold = thresholdOf(group);
      if (threshold === undefined) return null;
      // Positions among the edges are in the same order as the numbers themselves.
      return says(rule, Number(raw.values[place]), threshold === null ? null : positionOf(threshold, edges));
    });
    const samplingStrata = [true, false].map((decision) => {
      const cells = decided.get(decision) ?? [];
      const { rows } = totalOf(cells);
      return { cells: cells.map(({ raw }) => raw.values), rows, target: rows, value: Number(decision) };
    });
    const rewrite = {
      keys: read.keys,
      samplingStrata,
      added: { name: column, whole: true, otherwise: null },
      seed: 0,
    };
    const range = await wholeRange({ source, column: score.column, filters: [] });
    if (range && !isAccepted(rule.score, reading.accept)) checkScale(rule, range, range.rows);
    await writeOutput(out, files, (draft) => rewriteRows(source, rewrite, out, draft));
    const [selected = 0, rejected = 0] = samplingStrata.map(({ rows }) => rows);
    const undecided = read.rows.read - source.scanner.relation.malformed - selected - rejected;
    return {
      schemaVersion: 1,
      out,
      column,
      selected,
      undecided,
      rows: withWholeGroups(layout, read),
      values: read.values,
      warnings: [...source.warnings(), ...read.warnings, ...rewriteWarnings(source, out)],
    };
  });
}

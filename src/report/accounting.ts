// What every command says of its rows, and how a report can be made again.
import type { InputDescription } from "../counts/source.js";
import type { Cutoff, RowAccount } from "../counts/table.js";
import type { Notice } from "../spec/notice.js";
import { counted, listOf, nameOf, thousands } from "../spec/phrases.js";
import { type Block, command, facts, list, say, section } from "./blocks.js";

const REASONS = { malformed: "malformed", filtered: "filtered out by", missing: "missing" };

export function rowsText({ read, used, skipped, unknown }: RowAccount): string {
  const reasons = skipped.map(({ reason, column, count }) =>
    column === null ? `${thousands(count)} ${reason}` : `${thousands(count)} ${REASONS[reason]} ${column}`,
  );
  const lacking = unknown
    .filter(({ count }) => count > 0)
    .map(({ attribute, count }) => `${nameOf(attribute)} in ${counted(count, "row")}`);
  return [
    `${counted(read, "row")} read, ${thousands(used)} used, ${read === used ? "none" : thousands(read - used)} skipped`,
    reasons.length > 0 ? `: ${listOf(reasons, "and", Infinity)}.` : ".",
    lacking.length > 0 ? ` Unknown: ${listOf(lacking, "and", Infinity)}.` : "",
  ].join("");
}

export function rowsSection(rows: RowAccount, cutoffs: readonly Cutoff[] = []): Block[] {
  const rules = cutoffs.map(
    ({ condition, column, operator, value, ties }) =>
      `${condition} means ${column} ${operator.replace(">=", "≥").replace("<=", "≤")} ${value}. ` +
      `Rows tied at that value: ${thousands(ties)}${ties > 0 ? `, counted as ${operator.includes("=") ? "yes" : "no"}` : ""}.`,
  );
  return section("Rows", [say(rowsText(rows)), ...list(rules)]);
}

export const messages = (notices: readonly Notice[]) => notices.map(({ message }) => message);

export function reproduction(
  line: string,
  { version, inputs, spec }: { version: string; inputs: readonly InputDescription[]; spec: object },
): Block[] {
  const read = inputs
    .slice(0, 50)
    .map(({ name, bytes }) => ["Input", bytes === null ? name : `${name} (${counted(bytes, "byte")})`]);
  return section("How to reproduce this", [
    ...facts([
      ...read,
      ...(inputs.length > read.length ? [["Input", `and ${inputs.length - read.length} more`]] : []),
      ["Version", `fairbound ${version}`],
      ...("seed" in spec ? [["Seed", `${spec.seed}`]] : []),
    ]),
    command(line),
    {
      kind: "listing",
      text: JSON.stringify(spec, null, 2).replace(/\[\s+("(?:[^"\\]|\\.)*")\s+\]/g, "[$1]"),
    },
  ]);
}

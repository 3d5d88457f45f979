// What every command says of its rows, and how a report can be made again.

import type { ClusterSummary } from "../audit/result.js";
import type { InputDescription } from "../counts/query/source.js";
import type { CountedValue, Cutoff, RowAccount, ValueAccount } from "../counts/table.js";
import { commandLine } from "../spec/command-line.js";
import { plainText } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import type { OptionTable } from "../spec/option.js";
import { counted, listOf, listOfNames, nameOf, quote, thousands } from "../spec/phrases.js";
import { type Block, command, facts, list, present, say, section } from "./blocks.js";
import { REPRODUCE } from "./for-readers.js";
import { cutoffText } from "./wording.js";

const REASONS = { malformed: "malformed", filtered: "filtered out by", missing: "missing" };

export function rowsText({ read, used, skipped, unknown }: RowAccount): string {
  // With several attributes a row is skipped only if it lacks them all, though it is counted under the first.
  const attributes = new Set(unknown.flatMap(({ attribute }) => attribute));
  const lacksAll = ({ reason, column }: RowAccount["skipped"][number]) =>
    reason === "missing" && attributes.size > 1 && attributes.has(column ?? "");
  const reasons = skipped.map((skip) => {
    const why = skip.column === null ? skip.reason : `${REASONS[skip.reason]} ${skip.column}`;
    return `${thousands(skip.count)} ${lacksAll(skip) ? "with no known group" : why}`;
  });
  const isSame = ({ reason, column, count }: RowAccount["skipped"][number], rows: number) =>
    reason === "missing" && attributes.has(column ?? "") && count === rows;
  const lacking = unknown
    .filter(({ count }) => count > 0 && (attributes.size > 1 || !skipped.some((skip) => isSame(skip, count))))
    .map(({ attribute, count }) => `${nameOf(attribute)} in ${counted(count, "row")}`);
  return [
    `${counted(read, "row")} read, ${thousands(used)} used, ${read === used ? "none" : thousands(read - used)} skipped`,
    reasons.length > 0 ? `: ${listOf(reasons, "and", Infinity)}.` : ".",
    lacking.length > 0
      ? ` Unknown${skipped.some(lacksAll) ? ", counting those" : ""}: ${listOfNames(lacking, Infinity)}.`
      : "",
  ].join("");
}

/** "hired: yes is Yes (120 rows); no is No (300); missing is blank (4)." A comparison is told by its cutoff instead. */
function valuesText({ column, yes, no, missing }: ValueAccount, isCut: boolean): string[] {
  const sides = Object.entries(isCut ? { missing } : { yes, no, missing }).filter(
    ([, values]) => values.length > 0,
  );
  const told = ({ value, rows }: CountedValue) =>
    `${value === null ? "others" : value === "" ? "blank" : quote(value)} (${thousands(rows)})`;
  const text = sides.map(([side, values]) => `${side} is ${listOf(values.map(told), "or", 6)}`).join("; ");
  return text ? [`In ${column}, ${text}.`] : [];
}

interface RowsRead {
  readonly rows: RowAccount;
  readonly values: readonly ValueAccount[];
  readonly cutoffs?: readonly Cutoff[];
}

export function rowsSection({ rows, values, cutoffs = [] }: RowsRead): Block[] {
  const isCut = ({ condition }: ValueAccount) => cutoffs.some((cutoff) => cutoff.condition === condition);
  const meanings = values.flatMap((account) => valuesText(account, isCut(account)));
  const rules = cutoffs.map(
    ({ condition, column, operator, value, ties }) =>
      `${condition} means ${column} ${operator.replace(">=", "≥").replace("<=", "≤")} ${cutoffText(value)}. ` +
      `Rows tied at that value: ${thousands(ties)}${ties > 0 ? `, counted as ${operator.includes("=") ? "yes" : "no"}` : ""}.`,
  );
  return section("Rows", [say(rowsText(rows)), ...list([...new Set(meanings), ...rules])]);
}

interface Accounted extends RowsRead {
  readonly assumptions?: readonly Notice[];
  readonly caveats: readonly Notice[];
  readonly warnings: readonly Notice[];
  readonly version: string;
  readonly inputs: readonly InputDescription[];
  readonly spec: { readonly input?: readonly string[] };
}

/** How the full output ends. `limits` say what the numbers cannot tell. */
export const summaryEnding = (result: Accounted, limits: readonly string[] = []) =>
  present(
    section("Assumptions", list(result.assumptions ?? [])),
    section("What the numbers cannot tell", list(limits)),
    rowsSection(result),
  );

/** How a page ends. A warning that stands on its first page as a caveat is not repeated. */
export function pageEnding(
  name: string,
  options: OptionTable,
  result: Accounted,
  limits?: readonly string[],
): Block[] {
  const shown = result.caveats.map(plainText);
  return present(
    section("Warnings", list(result.warnings.filter(({ message }) => !shown.includes(message)))),
    summaryEnding(result, limits),
    reproduction(commandLine(name, result.spec.input ?? ["FILE"], options, result.spec), result),
  );
}

function reproduction(line: string, { version, inputs, spec }: Accounted): Block[] {
  const read = inputs
    .slice(0, 50)
    .map(({ name, bytes }) => ["Input", bytes === null ? name : `${name} (${counted(bytes, "byte")})`]);
  return section(REPRODUCE, [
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

export function clustersText(clusters: ClusterSummary | null): string {
  if (!clusters) return "";
  const { count, exact, columns, widening } = clusters;
  const effect =
    widening === null
      ? ""
      : `, which makes a typical interval ${widening.toFixed(2)} times as wide as for independent rows`;
  return `The rows come from ${exact ? "" : "about "}${counted(exact ? count : Number(count.toPrecision(2)), "cluster")} of ${listOf(columns)}${effect}.`;
}

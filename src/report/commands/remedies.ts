import { isDoubt } from "../../counts/clean/doubts.js";
import type { RebalanceResult } from "../../remedies/rebalance.js";
import type { StandInResult } from "../../remedies/stand-ins.js";
import { msg } from "../../spec/message.js";
import { counted, listOf, nameOf, percent, thousands } from "../../spec/phrases.js";
import { rowsSection } from "../accounting.js";
import { type Block, caution, note, present, say, section, tableOf, title } from "../blocks.js";
import { plain } from "../wording.js";

const GOALS = {
  independence: "group and label are independent",
  groups: "the groups are of one size",
  classes: "the classes are of one size",
};
const METHODS = { weight: "Weighted", oversample: "Oversampled", undersample: "Undersampled" };

export function rebalanceBlocks(result: RebalanceResult): Block[] {
  const { to, method, out, column, cells, effectiveRows, targetWidth, rows } = result;
  const share = (value: number | null) => (value === null ? "" : percent(value));
  const written =
    out === null
      ? msg`No file was written: add --out FILE.`
      : `The rows are in ${out}${column ? `, with the new column "${column}"` : ""}.`;
  return [
    title(`${METHODS[method]} so that ${GOALS[to]}`),
    ...result.warnings.filter(isDoubt).map(caution),
    say(
      msg`${written} The result is worth ${thousands(effectiveRows)} of the original ${counted(rows.used, "row")}.`,
    ),
    ...tableOf(cells, [
      ["Group", "l", ({ group }) => nameOf(group)],
      ["Label", "l", ({ label }) => (label === null ? "" : label ? "yes" : "no")],
      ["Rows", "r", (cell) => thousands(cell.rows)],
      method === "weight"
        ? ["Weight", "r", ({ weight }) => weight.toFixed(3)]
        : ["Written", "r", (cell) => thousands(cell.written)],
    ]),
    ...section(`Rows to collect for intervals ${plain(targetWidth * 100)} points wide`, [
      ...tableOf(result.groups, [
        ["Group", "l", ({ group }) => nameOf(group)],
        ["Rows", "r", (group) => thousands(group.rows)],
        ["Base rate", "r", ({ baseRate }) => share(baseRate)],
        ["Rebalanced", "r", ({ baseRateAfter }) => share(baseRateAfter)],
        ["More rows needed", "r", ({ moreRows }) => thousands(moreRows)],
      ]),
      note(
        "Rebalancing adds no information, and does not mend a biased label. Audit the new model on rows that were not rebalanced.",
      ),
    ]),
    ...rowsSection(result),
  ];
}

const strengthText = ({ strength, unmeasured }: StandInResult["standIns"][number]) =>
  unmeasured === "wholly" ? "not measured" : `${unmeasured ? "at least " : ""}${strength.toFixed(3)}`;

export function standInBlocks(result: StandInResult): Block[] {
  const { standIns, attribute } = result;
  const [first] = standIns;
  const open = standIns.filter(({ unmeasured }) => unmeasured).map(({ column }) => column);
  const inFull = standIns.some(({ unmeasured }) => unmeasured === "partly") ? " in full" : "";
  const exception = open.length > 0 ? `, but ${listOf(open, "and", 3)} could not be measured${inFull}` : "";
  return present(
    title(
      first && first.strength >= 0.0005
        ? `The ${first.column} column reveals most about ${listOf(attribute)}${exception}`
        : `No ${exception && "measured "}column alone reveals ${listOf(attribute)}${exception}`,
    ),
    tableOf(standIns, [
      ["Column", "l", ({ column }) => column],
      ["Strength", "r", strengthText],
      ["Read as", "l", ({ readAs }) => readAs],
    ]),
    open.length > 0 &&
      note(
        "A column that numbers the rows, or has too many different values, cannot be measured in full. It may still reveal the group, as names and addresses do: measure a coarser form of it.",
      ),
    note(
      "Strength is the share of the uncertainty about the group that a column removes, beyond chance: from 0 to 1. Dropping a column also drops what it tells of the outcome, and weak columns can reveal the group together.",
    ),
    rowsSection(result),
  );
}

// Gaps that are inside the tolerance, and yet are no ground for a pass.

import { DOUBT_CODES, isDoubt } from "../../counts/clean/doubts.js";
import { inRole } from "../../counts/layout/roles.js";
import type { Cell, Counts, Table } from "../../counts/table.js";
import { rowsFor } from "../../proxy/corrected/parts.js";
import { hasInferredGroup, hasJudge } from "../../proxy/partition.js";
import type { Spec } from "../../spec/commands/audit.js";
import { type Condition, columnOf, conditionText } from "../../spec/condition.js";
import { mention, msg } from "../../spec/message.js";
import { fold } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { wholeLossReason } from "../blanks/notices.js";

const decisionIn = ({ prediction, proxies }: Cell) =>
  prediction ?? inRole(proxies, "prediction")?.truth ?? null;

/** What the model does, as a clause, if it says the same to every row. In a trend, the latest period is what passes. */
function sameForAll(table: Table): string | undefined {
  const { groups, model, class: name, allClasses } = table;
  const known = groups.flatMap(({ cells, checked }) => (hasJudge(table) ? checked : cells));
  const decided = known.filter((cell) => decisionIn(cell) !== null);
  const latest = decided.reduce((last, { period = 0 }) => Math.max(last, period), 0);
  const [said, other] = new Set(decided.filter(({ period = 0 }) => period === latest).map(decisionIn));
  if (typeof said !== "boolean" || other !== undefined || name !== null || allClasses) return undefined;
  const row = hasJudge(table) ? "checked row" : "row";
  return `${quote(model)} holds for ${said ? "every" : "no"} ${row}${latest > 0 ? " of the latest period" : ""}`;
}

/** Of several raters' columns, the first stands for all. */
const firstColumn = ({ model }: Table) => model.split(/!=|[<=>,]/)[0]?.trim() ?? "";

/** Such a model meets most definitions, and is more often a mistyped condition than a model. */
export function sameDecision(table: Table): Notice[] {
  const fact = sameForAll(table);
  const accept = mention("accept", firstColumn(table));
  const message = msg`${fact}, so the groups cannot differ in ${hasJudge(table) ? "those" : "it"}. Check the condition and the column's scale. It can pass only with ${accept}`;
  return fact ? [{ code: "same-decision", ...message }] : [];
}

/** Some rows have their true group and others do not, and nothing shows that chance decided which. */
function restsOnVolunteers({ planned, tables }: Counts): boolean {
  const isKnown = ({ proxies }: Cell) => inRole(proxies, "group")?.truth !== null;
  const samples = planned ? [] : tables.filter(hasInferredGroup).map((table) => rowsFor(table, null));
  return samples.some(({ cells, checked }) => checked.some(isKnown) && !cells.every(isKnown));
}

type Roles = Partial<Pick<Spec, "label" | "actual">>;

/** A model that is judged against itself never errs, so its errors cannot differ between groups. */
function ownTruth({ tables }: Counts, { label, actual }: Roles): string | undefined {
  const truth: Condition | undefined = label ?? actual;
  const own = truth && tables.find(({ model }) => fold(model) === fold(conditionText(truth)));
  return own ? `${quote(own.model)} is named as both the model's answer and the truth` : undefined;
}

/** Why the rows rule out a pass, whatever the gaps are, if they do. */
export function unseenReason(
  counts: Counts,
  spec: Roles & Partial<Pick<Spec, "minGroup" | "accept" | "missingAtRandom">>,
): string | undefined {
  const { warnings, tables } = counts;
  if (warnings.some(({ code }) => code === DOUBT_CODES.column)) return "some of the files lack a column";
  if (warnings.some(({ code }) => code === DOUBT_CODES.count)) return "a row may stand for several people";
  if (warnings.some(isDoubt)) return "it is unclear what some values mean";
  // Count files from before version 2.0.0 may hold this warning. The rows themselves are refused.
  if (warnings.some(({ code }) => code === "plan-sheet-in-data"))
    return "a plan's answers were counted as part of the data, and so as a plain random sample";
  if (warnings.some(({ code }) => code === "score-reversed"))
    return "the score seems reversed, and no score direction says which end means yes";
  if (!spec.missingAtRandom && restsOnVolunteers(counts))
    return "the rows of known group may be no random sample: no plan drew them, and the rest are not stated to be missing at random";
  const unaccepted = tables.filter(
    (table) => ![table.model, firstColumn(table)].some((name) => columnOf(name, spec.accept ?? [])),
  );
  return (
    wholeLossReason(counts, spec.minGroup ?? 1) ??
    unaccepted.map(sameForAll).find(Boolean) ??
    ownTruth(counts, spec)
  );
}

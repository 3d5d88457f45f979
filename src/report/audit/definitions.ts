import type { AuditResult, CriterionResult } from "../../audit/result.js";
import { groupBy } from "../../counts/slice.js";
import { CRITERIA, FAMILIES } from "../../fairness/criteria.js";
import { listOf } from "../../spec/phrases.js";
import { type Block, type Column, facts, note, say, section, tableOf } from "../blocks.js";
import { upperFirst, verdictEntry } from "../wording.js";

export function definitionSection({ criteria }: AuditResult, full: boolean): Block[] {
  const several = criteria.some(({ model }) => model !== criteria[0]?.model);
  const columns: Column<CriterionResult>[] = [
    ["Definition", "l", ({ name, named }) => CRITERIA[name].title + (named ? " (chosen)" : "")],
    ["It asks", "l", ({ name }) => (full ? CRITERIA[name].asks : "")],
    ["Model", "l", ({ model }) => (several ? model : "")],
    ["Class", "l", (entry) => entry.class ?? ""],
    ["Verdict", "l", ({ verdict }) => verdictEntry(verdict)],
  ];
  const families = [...groupBy(criteria, ({ family }) => family)];
  const tables = full
    ? families.flatMap(([family, members]) =>
        section(upperFirst(family), [say(FAMILIES[family]), ...tableOf(members, columns)], 3),
      )
    : tableOf(
        families.flatMap(([, members]) => members),
        [["Family", "l", ({ family }) => upperFirst(family)], ...columns],
      );
  const reasons = [...new Set(criteria.flatMap(({ reason }) => reason ?? []))];
  return section("Definitions", [
    ...tables,
    ...(reasons.length > 0 ? [note(`Undefined where ${listOf(reasons, "or", 4)}.`)] : []),
    ...(criteria.length > 1 && !criteria.some(({ named }) => named)
      ? [note("Not all can hold at once. Choose one with fairbound compass, and name it with --criterion.")]
      : []),
  ]);
}

export function reasoningSection({ spec }: Pick<AuditResult, "spec">): Block[] {
  return section(
    "Why this definition",
    facts((spec.reasoning ?? []).map(({ question, answer }) => [question, answer])),
  );
}

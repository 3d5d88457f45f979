import type { AuditResult, CriterionResult } from "../../audit/result.js";
import { groupBy } from "../../collections/group-by.js";
import { CRITERIA, FAMILIES } from "../../fairness/criteria.js";
import { isMean } from "../../fairness/metrics.js";
import { listOf } from "../../spec/phrases.js";
import { type Block, type Column, facts, note, say, section, tableOf } from "../blocks.js";
import { upperFirst, verdictEntry } from "../wording.js";
import { tolerancesText } from "./gap-words.js";

export function definitionSection({ criteria, spec, tolerance }: AuditResult, full: boolean): Block[] {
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
  const metrics = criteria.flatMap((criterion) => criterion.metrics);
  const [means, rates] = [metrics.filter(isMean), metrics.filter((metric) => !isMean(metric))];
  const twoUnits = tolerance.on === "difference" && means.length > 0 && rates.length > 0;
  return section("Definitions", [
    ...tables,
    ...(twoUnits
      ? [
          note(
            `Balance allows ${tolerancesText(spec, means)}. The others allow ${tolerancesText(spec, rates)}.`,
          ),
        ]
      : []),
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

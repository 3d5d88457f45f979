import { decides } from "../../audit/comparisons.js";
import { byUrgency } from "../../audit/main-gaps.js";
import type { AuditResult, CriterionResult } from "../../audit/result.js";
import { groupBy } from "../../collections/group-by.js";
import { CRITERIA, FAMILIES } from "../../fairness/criteria.js";
import { isMean } from "../../fairness/metrics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { msg } from "../../spec/message.js";
import { listOf } from "../../spec/phrases.js";
import { type Block, type Column, facts, note, say, section, tableOf } from "../blocks.js";
import { pairName } from "../change-words.js";
import { shortText, upperFirst, verdictEntry } from "../wording.js";
import { withUnit } from "./finding.js";
import { gapUnit, placeText, tolerancesText } from "./gap-words.js";

const CHOOSE_ONE = msg`Not all definitions of fairness can hold at once. Choose one with fairbound compass, and name it with --criterion.`;

export function definitionSection(result: AuditResult, full: boolean): Block[] {
  const { spec, tolerance } = result;
  // Groups of different sizes fail this one whatever the model does, so it is shown only on request.
  const criteria = result.criteria.filter(({ name, named }) => named || name !== "equal-selection-parity");
  const isStratified = result.groups.some(({ stratum }) => stratum);
  const leading = result.comparisons.filter((each) => decides(each, isStratified)).sort(byUrgency);
  const widest = ({ metrics, model, class: name }: CriterionResult) => {
    const comparison = leading.find(
      (each) => metrics.includes(each.metric) && each.model === model && each.class === name,
    );
    if (!comparison) return "";
    const unit = gapUnit(comparison, tolerance);
    return `${withUnit(shortText(comparison[tolerance.on], unit, toleranceOf(spec, comparison.metric)), unit)}, ${[pairName(comparison), placeText(comparison)].filter(Boolean).join(", ")}`;
  };
  const several = criteria.some(({ model }) => model !== criteria[0]?.model);
  const columns: Column<CriterionResult>[] = [
    ["Definition", "l", ({ name, named }) => CRITERIA[name].title + (named ? " (chosen)" : "")],
    ["It asks", "l", ({ name }) => (full ? CRITERIA[name].asks : "")],
    ["Model", "l", ({ model }) => (several ? model : "")],
    ["Class", "l", (entry) => entry.class ?? ""],
    ["Most pressing gap", "l", widest],
    ["Verdict", "l", ({ verdict }) => verdictEntry(verdict)],
  ];
  const families = groupBy(criteria, ({ family }) => family);
  const tables = full
    ? [...families].flatMap(([family, members]) =>
        section(upperFirst(family), [say(FAMILIES[family]), ...tableOf(members, columns)], 3),
      )
    : tableOf([...families.values()].flat(), columns);
  const reasons = [...new Set(criteria.flatMap(({ reason }) => reason ?? []))];
  const metrics = criteria.flatMap((criterion) => criterion.metrics);
  const [means, rates] = [metrics.filter(isMean), metrics.filter((metric) => !isMean(metric))];
  const twoUnits = tolerance.on === "difference" && means.length > 0 && rates.length > 0;
  return section("Definitions", [
    tables,
    twoUnits &&
      note(`Balance allows ${tolerancesText(spec, means)}. The others allow ${tolerancesText(spec, rates)}.`),
    reasons.length > 0 && note(`Undefined where ${listOf(reasons, "or", 4)}.`),
    criteria.length > 1 && !criteria.some(({ named }) => named) && note(CHOOSE_ONE),
  ]);
}

export function reasoningSection({ spec }: Pick<AuditResult, "spec">): Block[] {
  const answers = (spec.reasoning ?? []).map(({ question, answer }) => [question, answer]);
  return section("Why this definition", facts(answers));
}

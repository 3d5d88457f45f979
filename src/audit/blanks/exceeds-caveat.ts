import { sameName } from "../../counts/cells.js";
import { judge, toleranceOf } from "../../fairness/verdict.js";
import type { Notice } from "../../spec/notice.js";
import type { Comparison } from "../result.js";
import { gapForPass, type Subject } from "../subject.js";
import { blanksText } from "./notices.js";

/** Whether a gap that exceeds the tolerance might not, if its blanks were unlike the rows that stand for them. */
function restsOnBlanks(gap: Comparison, subject: Subject): boolean {
  const { table, counts, spec } = subject;
  const [group, reference] = [gap.group, gap.reference].map((wanted) =>
    table.groups.find(({ name }) => sameName(name, wanted)),
  );
  if (!group || !reference) return false;
  const widest = gapForPass(subject, [group, reference], {
    metric: gap.metric,
    stratum: counts.strata.find(({ name }) => sameName(name, gap.stratum)) ?? null,
    band: gap.band === null ? null : (counts.score?.bands.indexOf(gap.band) ?? null),
    alpha: 1 - gap.confidence,
  });
  return widest !== null && judge(widest, toleranceOf(spec, gap.metric)) !== "exceeds";
}

/** Says so where none of the gaps that are `shown` would still exceed the tolerance however the blanks went. */
export function exceedsByBlanks(subjects: readonly Subject[], shown: readonly Comparison[]): Notice[] {
  const exceeding = shown.filter(({ verdict }) => verdict === "exceeds");
  const isUnsure = (gap: Comparison) =>
    subjects.some(
      (subject) =>
        subject.scope.model === gap.model &&
        subject.scope.class === gap.class &&
        sameName(subject.scope.attribute, gap.attribute) &&
        subject.metrics.includes(gap.metric) &&
        restsOnBlanks(gap, subject),
    );
  const [[first], [subject]] = [exceeding, subjects];
  if (!first || !subject || !exceeding.every(isUnsure)) return [];
  const message = `The estimates take ${blanksText(subject.counts, first)} to be like the others of their kind. If they are not, no gap is sure to exceed the tolerance.`;
  return [{ code: "exceeds-rests-on-blanks", message }];
}

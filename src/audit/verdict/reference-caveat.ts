import type { Notice } from "../../spec/notice.js";
import { listOf, nameOf, quote } from "../../spec/phrases.js";
import { isJudged, type Subject } from "../subject.js";

/** Says so where a named reference leaves some pairs of groups out of the verdict. */
export function referenceCaveats(subjects: readonly Subject[]): Notice[] {
  const hasOtherPairs = (subject: Subject) =>
    subject.table.groups.filter((group) => isJudged(subject, group, null)).length > 2;
  const names = subjects
    .filter((subject) => subject.isReferenceNamed && hasOtherPairs(subject))
    .map(({ reference }) => quote(nameOf(reference.name)));
  if (names.length === 0) return [];
  const message = `Only gaps to ${listOf([...new Set(names)])} are judged, since you named the reference. Two other groups may be further apart.`;
  return [{ code: "reference-only", message }];
}

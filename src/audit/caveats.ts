// What an audit takes for granted, and what its verdict leaves out.
import type { Counts } from "../counts/table.js";
import type { Spec } from "../spec/audit-spec.js";
import type { Notice } from "../spec/notice.js";
import { counted, listOf, nameOf } from "../spec/phrases.js";
import type { GroupResult } from "./result.js";

export function caveatsOf(groups: readonly GroupResult[], { minGroup, inferredGroup }: Spec): Notice[] {
  const caveats: Notice[] = [];
  const small = groups.filter(({ judged }) => !judged);
  const whole = new Set(small.filter(({ stratum }) => stratum === null).map(({ group }) => nameOf(group)));
  const inStrata = small.flatMap(({ group, stratum }) =>
    stratum && !whole.has(nameOf(group)) ? [`${nameOf(group)} in ${nameOf(stratum)}`] : [],
  );
  if (small.length > 0) {
    const names = listOf([...new Set([...whole, ...inStrata])], "and", 8);
    caveats.push({
      code: "not-judged",
      message: `Listed but not judged, with under ${counted(minGroup ?? 0, "row")}: ${names}. The verdict says nothing of them.`,
    });
  }
  if (inferredGroup) {
    caveats.push({
      code: "inferred-group",
      message:
        "The groups are themselves inferred, and that error is not bounded. These are gaps between the guessed groups; those between the real ones may be larger or smaller.",
    });
  }
  return caveats;
}

export function samplingAssumptions({ weighted, proxy }: Counts, { label, inferredGroup }: Spec): Notice[] {
  const assumptions = [
    {
      code: "independent-rows",
      message: "The rows are an independent random sample of the cases that the model decides.",
    },
  ];
  if (weighted)
    assumptions.push({
      code: "survey-weights",
      message: "The weights make the rows representative. Clustering in the survey is not accounted for.",
    });
  const exact = [
    !inferredGroup && "the groups",
    label !== undefined && (proxy?.of === "label" ? "the checked labels" : "the labels"),
  ].filter((part) => part !== false);
  if (exact.length > 0)
    assumptions.push({ code: "recorded-correctly", message: `As recorded, ${listOf(exact)} are right.` });
  return assumptions;
}

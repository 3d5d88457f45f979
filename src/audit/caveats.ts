// What an audit takes for granted, and what its verdict leaves out.

import { sameName } from "../counts/cells.js";
import { isDoubt } from "../counts/clean/doubts.js";
import { lossNotices, unknownGroupNotices } from "../counts/clean/losses.js";
import { SEVERAL_NOES } from "../counts/conditions/other-side.js";
import { ROLES } from "../counts/layout/roles.js";
import type { Counts } from "../counts/table.js";
import { hasInferredGroup } from "../proxy/partition.js";
import type { Spec } from "../spec/commands/audit.js";
import { distinctNotices, type Notice } from "../spec/notice.js";
import { counted, listOf, listOfNames, nameOf } from "../spec/phrases.js";
import { blankAssumptions } from "./blanks/notices.js";
import type { GroupResult } from "./result.js";
import { sameDecision } from "./verdict/unfounded.js";

const FEW_CLUSTERS = 30;

export function fewClusters(clusters: Counts["clusters"] | null): Notice[] {
  if (!clusters || clusters.count >= FEW_CLUSTERS) return [];
  const message = `The rows come from only ${counted(clusters.count, "cluster")}, so the intervals are wide. More clusters would narrow them, where more rows of the same ones would not.`;
  return [{ code: "few-clusters", message }];
}

function lookCaveat(look: Counts["look"]): Notice[] {
  if (!look || look.share >= 1) return [];
  const state = look.isFinished ? "" : ", with over a fifth of its rows unanswered";
  const message = `This is the look after wave ${look.wave} of a plan${state}. So that the intervals hold whenever you stop, they are wider: this look spends ${Number((100 * look.share).toPrecision(2))}% of the chance of error.`;
  return [{ code: "planned-look", message }];
}

export const isSelfReported = ({ code }: Notice) => code === "self-reported";

/** What any result on these counts must show beside its headline. */
export function rowCaveats({ warnings, losses, rows, tables, clusters, look }: Counts): Notice[] {
  // A row with no guess is not lost to an inferred group: it could be in any.
  const inferred = tables.filter(hasInferredGroup).map(({ attribute }) => attribute);
  const unknown = rows.unknown.filter(({ attribute }) => !inferred.some((each) => sameName(each, attribute)));
  return distinctNotices([
    ...warnings.filter((notice) => isDoubt(notice) || notice.code === SEVERAL_NOES),
    ...fewClusters(clusters),
    ...lookCaveat(look),
    ...lossNotices(losses),
    ...unknownGroupNotices({ ...rows, unknown }),
    ...tables.flatMap(sameDecision),
  ]);
}

export function unjudgedGroups(groups: readonly GroupResult[], { minGroup }: Spec): Notice[] {
  const small = groups.filter(({ judged }) => !judged);
  const whole = new Set(small.filter(({ stratum }) => stratum === null).map(({ group }) => nameOf(group)));
  const inStrata = small.flatMap(({ group, stratum }) =>
    stratum && !whole.has(nameOf(group)) ? [`${nameOf(group)} in ${nameOf(stratum)}`] : [],
  );
  if (small.length === 0) return [];
  const names = listOfNames([...new Set([...whole, ...inStrata])], 8);
  return [
    {
      code: "not-judged",
      message: `Listed but not judged, with under ${counted(minGroup ?? 0, "row")}: ${names}. The verdict says nothing of them.`,
    },
  ];
}

export function samplingAssumptions(counts: Counts, spec: Spec): Notice[] {
  const [{ weighted, proxies, strata, clusters }, { label, groupsAre }] = [counts, spec];
  const assumptions = [
    clusters
      ? {
          code: "independent-clusters",
          message: "The clusters are an independent random sample. Rows inside one may be alike.",
        }
      : {
          code: "independent-rows",
          message: "The rows are an independent random sample of the cases that the model decides.",
        },
  ];
  if (weighted)
    assumptions.push({
      code: "survey-weights",
      message: `The weights make the rows representative. ${clusters ? "The survey's design strata are ignored, which as a rule widens the intervals." : "Clustering in the survey is not accounted for."}`,
    });
  if (strata.some(({ truth }) => typeof truth === "string")) {
    assumptions.push({
      code: "values-complete",
      message:
        "Every true value of the covariate occurs in the proxy or in the checked rows. Any other is not audited.",
    });
  }
  const exact = [
    proxies.some(({ of }) => ROLES[of].makesGroups) ? "the checked groups" : !groupsAre && "the groups",
    label !== undefined &&
      (proxies.some(({ of }) => ROLES[of].serves === "label") ? "the checked labels" : "the labels"),
  ].filter((part) => part !== false);
  if (exact.length > 0)
    assumptions.push({ code: "recorded-correctly", message: `As recorded, ${listOf(exact)} are right.` });
  return [...assumptions, ...blankAssumptions(counts, spec)];
}

// The first screen: the subgroup that differs most, the verdict, what could have been missed, and the next step.

import type { DetectableGap, SubgroupResult } from "../../audit/subgroups/result.js";
import { groupBy } from "../../collections/group-by.js";
import { joinMessages, msg, type Wording } from "../../spec/message.js";
import { counted, listOf } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { type Block, caution, lead, note, present, say, subhead, title, whatNext } from "../blocks.js";
import { sentences, termsText } from "../change-words.js";
import { FIND_CAUSE, settlingStep, sharedStep } from "../next-step.js";
import { rangesText, toleranceText } from "../wording.js";
import { searchFinding, searchHeadline, subgroupsShown, subgroupText } from "./subgroup-text.js";

export const MOST_SHOWN = 5;

function verdictBlocks({ verdict, reason, tolerance, searched }: SubgroupResult): Block[] {
  if (verdict === null) return [];
  const allowed = `The tolerance is ${toleranceText(tolerance)}.`;
  const [text, why] = {
    exceeds: ["A subgroup's gap exceeds the tolerance", allowed],
    within: [`Each of the ${counted(searched, "subgroup")} is within the tolerance`, allowed],
    inconclusive: [
      "The verdict is inconclusive",
      `${allowed} No subgroup is shown to exceed it, but not all are shown to be within it.`,
    ],
    undefined: ["There is no verdict", `That is because ${reason ?? "a rate has no rows to rest on"}.`],
  }[verdict] as [string, string];
  return [subhead(text, verdict), say(why)];
}

export const missedGapText = ({ gap }: Pick<DetectableGap, "gap">) =>
  gap === null ? "any gap" : `a gap of up to ${Number((100 * gap).toPrecision(2))} points`;

/** What was searched, and the largest gap in any rate that it could have missed. */
function scopeText(result: SubgroupResult): string {
  const { searched, minGroup, attributes, detectable, subgroups, clusters, spec } = result;
  const depth = Math.min(spec.depth, attributes.length);
  const columns = attributes.map(({ column }) => column);
  const together =
    depth === 1 ? "" : `, alone or ${depth < columns.length ? `up to ${depth} at a time` : "together"}`;
  const missed = [...groupBy(detectable, ({ size }) => size)].map(([size, gaps], place) => {
    const hardest = gaps.reduce((one, other) => ((other.gap ?? 1) > (one.gap ?? 1) ? other : one));
    return `${missedGapText(hardest)} in ${place === 0 ? "a subgroup" : "one"} of ${counted(size, "row")}`;
  });
  return sentences(
    `The search covered ${counted(searched, "subgroup")} of ${counted(minGroup, "row")} or more, defined by ${listOf(columns, "or")}${together}.`,
    missed.length > 0 && `It could have missed ${missed.join(", or ")}.`,
    subgroups.length > 0 && `${rangesText(spec)}, which allow for having tried so many.`,
    clustersText(clusters),
  );
}

function nextStep(result: SubgroupResult): Wording {
  const { verdict, reason, subgroups, caveats, minGroup, rows, toSettle } = result;
  const shared = sharedStep({ caveats }, { again: "search again", outranksBlanks: verdict === "exceeds" });
  if (shared) return shared;
  if (reason) return "check the columns and the rows, and search again.";
  if (verdict === "within")
    return "search again when the model or the people change. This covers only these attributes and measures.";
  // More rows would bring smaller subgroups into the search, and those would be as open as these are.
  const proviso = (need: { rows: number }) =>
    `, and search only subgroups of ${counted(Math.floor(minGroup * (1 + need.rows / rows.used)), "row")} or more`;
  if (toSettle)
    return joinMessages([
      settlingStep(toSettle, { proviso }),
      toSettle.needs.length > 0 && msg`To leave out smaller subgroups, use --min-group.`,
    ]);
  return subgroups.length > 0
    ? FIND_CAUSE
    : msg`if a gap of that size would matter, gather more rows, or search fewer subgroups. To combine fewer columns, lower --depth.`;
}

/** `picture` shows the subgroups, between the verdict and the search's limits. */
export function searchAnswer(result: SubgroupResult, picture: readonly Block[]): Block[] {
  const shown = subgroupsShown(result).slice(0, MOST_SHOWN);
  const finding = searchFinding(result);
  return present(
    title(searchHeadline(finding, result)),
    lead(
      finding.kind === "differs"
        ? subgroupText(finding.subgroup, result)
        : "That does not show that all are treated alike: a gap in a small subgroup is easily missed.",
    ),
    verdictBlocks(result),
    result.caveats.map(caution),
    picture,
    note(termsText(shown, result.spec)),
    say(scopeText(result)),
    whatNext(nextStep(result)),
  );
}

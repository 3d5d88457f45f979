// The first screen: the subgroup that differs most, the verdict, what could have been missed, and the next step.

import type { DetectableGap, Subgroup, SubgroupResult } from "../../audit/subgroups/result.js";
import { groupBy } from "../../collections/group-by.js";
import { mention, msg, type Wording } from "../../spec/message.js";
import { counted, listOf } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { type Block, caution, lead, note, say, title, whatNext } from "../blocks.js";
import { sentences, termsText } from "../change-words.js";
import { settlingStep, sharedStep } from "../next-step.js";
import { levelText, toleranceText } from "../wording.js";
import { isWorseOff, subgroupHeadline, subgroupText } from "./subgroup-text.js";

export const MOST_SHOWN = 5;

/** Worst first. Where the user said whether a yes is good to get, those who lose come before those who gain. */
export function subgroupsShown(result: SubgroupResult): Subgroup[] {
  const gains = (subgroup: Subgroup) => Number(isWorseOff(subgroup, result) === false);
  return result.subgroups.toSorted((one, other) => gains(one) - gains(other));
}

function verdictBlocks({ verdict, tolerance, searched }: SubgroupResult): Block[] {
  if (verdict === null) return [];
  const allowed = `The tolerance is ${toleranceText(tolerance)}.`;
  const [text, why] = {
    exceeds: ["A subgroup's gap exceeds the tolerance", allowed],
    within: [`Each of the ${counted(searched, "subgroup")} is within the tolerance`, allowed],
    inconclusive: [
      "The verdict is inconclusive",
      `${allowed} No subgroup is shown to exceed it, but not all are shown to be within it.`,
    ],
    undefined: ["There is no verdict", "A rate has no rows to rest on, or some rows or values are in doubt."],
  }[verdict] as [string, string];
  return [{ kind: "heading", level: 3, text, verdict }, say(why)];
}

export const missedGapText = ({ gap }: Pick<DetectableGap, "gap">) =>
  gap === null ? "any gap" : `a gap of up to ${Number((100 * gap).toPrecision(2))} points`;

/** What was searched, and the largest gap in any rate that it could have missed. */
function scopeText(result: SubgroupResult): string {
  const { searched, minGroup, attributes, detectable, subgroups, clusters, spec } = result;
  const depth = Math.min(spec.depth, attributes.length);
  const columns = attributes.map(({ column }) => column);
  const missed = [...groupBy(detectable, ({ size }) => size)].map(([size, gaps], place) => {
    const hardest = gaps.reduce((one, other) => ((other.gap ?? 1) > (one.gap ?? 1) ? other : one));
    return `${missedGapText(hardest)} in ${place === 0 ? "a subgroup" : "one"} of ${counted(size, "row")}`;
  });
  return sentences(
    `The search covered ${counted(searched, "subgroup")} of ${counted(minGroup, "row")} or more, defined by ${depth > 1 ? `up to ${depth} of ` : ""}${listOf(columns, depth > 1 ? "and" : "or")}.`,
    subgroups.length > 0 &&
      `Brackets hold ${levelText(spec.confidence)} intervals, which allow for having tried so many.`,
    missed.length > 0 && `It could have missed ${missed.join(", or ")}.`,
    clustersText(clusters),
  );
}

function nextStep({ verdict, subgroups, caveats, minGroup, rows, toSettle }: SubgroupResult): Wording {
  const shared = sharedStep({ caveats }, { again: "search again", outranksBlanks: verdict === "exceeds" });
  if (shared) return shared;
  if (verdict === "within")
    return "search again when the model or the people change. This covers only these attributes and measures.";
  // More rows would bring smaller subgroups into the search, and those would be as open as these are.
  const proviso = (need: { rows: number }) =>
    msg`, with ${mention("minGroup", `${Math.floor(minGroup * (1 + need.rows / rows.used))}`)}`;
  if (toSettle) return settlingStep(toSettle, { proviso });
  return subgroups.length > 0
    ? msg`see whether other columns account for the gap, with --adjust COL in fairbound audit. A gap alone shows neither its cause nor whether it is lawful.`
    : msg`if a gap of that size would matter, gather more rows, or search fewer subgroups with a lower --depth.`;
}

/** `picture` shows the subgroups, between the verdict and the search's limits. */
export function searchAnswer(result: SubgroupResult, picture: readonly Block[]): Block[] {
  const shown = subgroupsShown(result).slice(0, MOST_SHOWN);
  const [worst] = shown;
  const none = `No subgroup differs from everyone else by more than chance could explain`;
  const terms = termsText(
    shown.map(({ metric }) => metric),
    result.spec,
  );
  return [
    title(worst ? subgroupHeadline(worst, result) : none),
    lead(
      worst
        ? subgroupText(worst, result)
        : "That does not show that all are treated alike: a gap in a small subgroup is easily missed.",
    ),
    ...verdictBlocks(result),
    ...result.caveats.map(caution),
    ...picture,
    ...[terms].filter(Boolean).map(note),
    say(scopeText(result)),
    whatNext(nextStep(result)),
  ];
}

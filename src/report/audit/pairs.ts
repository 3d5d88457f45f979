// The cases whose answer changed with the variant.

import type { AuditResult, Comparison } from "../../audit/result.js";
import { METRICS } from "../../fairness/metrics.js";
import { msg } from "../../spec/message.js";
import { counted, percent, thousands } from "../../spec/phrases.js";
import { type Block, note, say, section, tableOf } from "../blocks.js";
import { pairName, sentences, sideNames } from "../change-words.js";
import { yesWord } from "../plain-words.js";
import { placeText } from "./gap-words.js";

export function pairsStory(comparison: Comparison, { spec, proxies }: AuditResult): string {
  const { pairs, proxy } = comparison;
  if (!pairs || pairs.complete === 0) return "";
  const { complete, incomplete, groupOnly, referenceOnly, repeats } = pairs;
  const [own, other] = sideNames(comparison);
  const yes = yesWord(spec);
  const were = groupOnly === 1 ? "was" : "were";
  const [how, again] = spec.predicted
    ? ["higher", "higher"]
    : repeats
      ? [`${yes} more often`, "more often"]
      : [`${yes} only`, "only"];
  const isByJudge = proxies.some(({ of }) => of === "prediction") && proxy?.basis !== "full";
  const hasFlips = spec.predicted || METRICS[comparison.metric].needs.includes("prediction");
  const judged = proxy?.checkedRows
    ? "By the checked rows, and by the judge where nobody checked"
    : "By the judge";
  const among = isByJudge ? judged : "Of those";
  return sentences(
    `The gap rests on the ${counted(complete, "case")} with both variants.`,
    hasFlips &&
      `${among}, ${thousands(groupOnly)} ${were} ${how} for ${own}, and ${thousands(referenceOnly)} ${again} for ${other}.`,
    incomplete > 0 && `${counted(incomplete, "more case lacks", "more cases lack")} a variant.`,
    repeats &&
      `Two runs of one variant differ ${percent(repeats.within)} of the time, and runs of different variants ${percent(repeats.between)}.`,
  );
}

export function flippedIdsHint({ comparisons }: AuditResult): Block | false {
  const isUnlisted = comparisons.some(
    ({ pairs }) => pairs && !pairs.ids && pairs.groupOnly + pairs.referenceOnly > 0,
  );
  return isUnlisted && note(msg`To list the cases that flipped, add --full.`);
}

/** Each pair of groups once, with the ids of its flipped cases where those were asked for. */
export function flipsSection({ comparisons, spec }: AuditResult, most: number): Block[] {
  const all = comparisons.filter(
    ({ pairs, metric }) => pairs && (metric === "selectionRate" || metric === "meanPrediction"),
  );
  const several = all.some(({ model }) => model !== all[0]?.model);
  const nameOf = (each: Comparison) =>
    [pairName(each), placeText(each), each.class, several && each.model].filter(Boolean).join(", ");
  const shown = all.slice(0, most);
  const count = (key: "complete" | "incomplete" | "groupOnly" | "referenceOnly") => (each: Comparison) =>
    thousands(each.pairs?.[key] ?? 0);
  const share = (key: "within" | "between") => (each: Comparison) =>
    each.pairs?.repeats ? percent(each.pairs.repeats[key]) : "";
  const lists = shown.flatMap((each) =>
    (["groupOnly", "referenceOnly"] as const).flatMap((key) => {
      const [ids = [], size = 0] = [each.pairs?.ids?.[key], each.pairs?.[key]];
      const name = sideNames(each)[key === "groupOnly" ? 0 : 1];
      const rest = size > ids.length ? `, and ${thousands(size - ids.length)} more` : "";
      return ids.length > 0 ? [say(`Higher for ${name} (${nameOf(each)}): ${ids.join(", ")}${rest}.`)] : [];
    }),
  );
  const table = tableOf(shown, [
    ["Variants", "l", nameOf],
    ["Complete", "r", count("complete")],
    ["Incomplete", "r", count("incomplete")],
    ["First higher", "r", count("groupOnly")],
    ["Second higher", "r", count("referenceOnly")],
    ["Flips inside", "r", share("within")],
    ["Flips between", "r", share("between")],
  ]);
  const rest = all.length > most ? [note(`The other ${thousands(all.length - most)} are in the JSON.`)] : [];
  return section(`Cases, by ${spec.pair}`, [...table, ...rest, ...lists]);
}

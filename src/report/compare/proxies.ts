// What a proxy did to a comparison, in the audit's own words.

import type { CompareResult, GapChange } from "../../audit/compare/result.js";
import { basisText } from "../audit/gap-words.js";
import { proxyStory } from "../audit/proxies.js";
import { type Block, say } from "../blocks.js";
import { sentences, stepUnit } from "../change-words.js";
import { lowerFirst } from "../wording.js";
import { movedText } from "./finding.js";

export function changeProxyStory(gap: GapChange, result: CompareResult): Block[] {
  const { proxy, baselineProxy } = gap;
  const story = proxyStory({ ...gap, difference: gap.after }, result);
  if (!proxy || !baselineProxy) return story;
  const naive = { before: baselineProxy.naive, after: proxy.naive };
  const parts = [
    ...story.flatMap((block) => (block.kind === "text" ? block.text : [])),
    naive.before.value !== null &&
      naive.after.value !== null &&
      `Uncorrected, the gap went ${movedText(naive, stepUnit(gap))}.`,
    proxy.basis !== "full" && `For both models, the figures here are ${lowerFirst(basisText(proxy))}.`,
  ];
  return [say(sentences(...parts))];
}

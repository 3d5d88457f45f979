// A report's readers do not run commands, so advice that names a flag is moved to "How to reproduce this".

import { plainText } from "../spec/message.js";
import type { Block } from "./blocks.js";
import { APPENDIX, list, section } from "./blocks.js";
import { upperFirst } from "./wording.js";

const FLAG = /(?<![\w"-])--([a-z]+(?:-[a-z]+)*)/g;
const hasFlag = (text: string) => text.search(FLAG) >= 0;

/** The first sentence with any flag as plain words, and then the sentences that name none. */
export function withoutFlags(text: string): string {
  if (!hasFlag(text)) return text;
  const [first = "", ...rest] = text.split(/(?<=[.?]) (?=[A-Z-])/);
  const inWords = first.replace(FLAG, (_, name: string) => `the “${name.replaceAll("-", " ")}” option`);
  return [upperFirst(inWords), ...rest.filter((sentence) => !hasFlag(sentence))].join(" ");
}

export const REPRODUCE = "How to reproduce this";

export function withFlagsMoved(blocks: readonly Block[]): Block[] {
  const start = blocks.findIndex((block) => block.kind === "heading" && block.text === REPRODUCE);
  if (start < 0) return [...blocks];
  const next = blocks.findIndex(
    (block, index) =>
      index > start && (block === APPENDIX || (block.kind === "heading" && block.level === 2)),
  );
  const end = next < 0 ? blocks.length : next;
  const moved: Block[] = [];
  const advice = new Set<string>();
  const cleaned = (text: string) => {
    if (hasFlag(text)) advice.add(text);
    return withoutFlags(text);
  };
  const clean = (block: Block): Block[] => {
    if (block.kind === "command") moved.push(block);
    else if (block.kind === "text" || block.kind === "heading")
      return [{ ...block, text: cleaned(block.text) }];
    else
      return [block.kind === "list" ? { ...block, items: block.items.map(plainText).map(cleaned) } : block];
    return [];
  };
  const [before, after] = [blocks.slice(0, start).flatMap(clean), blocks.slice(end).flatMap(clean)];
  return [
    ...before,
    ...blocks.slice(start, end),
    ...section("For whoever runs it", [...list([...advice]), ...moved], 3),
    ...after,
  ];
}

// A report's readers do not run commands, so advice that names an option is moved to "How to reproduce this".

import {
  flagOf,
  type MessagePart,
  messageOf,
  messageParts,
  plainText,
  type Wording,
} from "../spec/message.js";
import { APPENDIX, type Block, list, section } from "./blocks.js";
import { upperFirst } from "./wording.js";

const isOption = ({ kind }: MessagePart) => kind === "option";

function sentencesOf(parts: readonly MessagePart[]): MessagePart[][] {
  const pieces = parts.flatMap((part): MessagePart[] =>
    part.kind === "option" ? [part] : part.text.split(/(?<=[.?])(?= )/).map((text) => ({ ...part, text })),
  );
  const sentences: MessagePart[][] = [[]];
  pieces.forEach((piece, index) => {
    // A full stop inside quotes is the user's, and ends nothing.
    const before = pieces
      .slice(0, index)
      .map(({ text }) => text)
      .join("");
    if (piece.text.startsWith(" ") && /[.?]$/.test(before) && before.split('"').length % 2)
      sentences.push([]);
    sentences.at(-1)?.push(piece);
  });
  return sentences;
}

/** How a way in words a part of a message. */
export type Speller = (part: MessagePart) => string;

const inWords: Speller = (part) => {
  if (part.kind !== "option") return part.text;
  const name = flagOf(part.option).slice(2).replaceAll("-", " ");
  return `the “${name}” option${part.value === undefined ? "" : ` (${part.value})`}`;
};

/** The first sentence with its options in words, and then the sentences that name none. */
export function forReaders(wording: Wording, spell = inWords): string {
  const { message, parts } = messageOf(wording);
  if (!parts?.some(isOption)) return message;
  const kept = sentencesOf(parts).filter((sentence, index) => index === 0 || !sentence.some(isOption));
  const text = kept.flat().map(spell).join("");
  return parts[0]?.kind === "option" ? upperFirst(text) : text;
}

export const REPRODUCE = "How to reproduce this";

/** With `spell`, the reader has the app's controls at hand, so a next step is kept whole and names them. */
export function withAdviceMoved(blocks: readonly Block[], spell?: Speller): Block[] {
  const start = blocks.findIndex((block) => block.kind === "heading" && block.text === REPRODUCE);
  if (start < 0) return [...blocks];
  const next = blocks.findIndex(
    (block, index) =>
      index > start && (block === APPENDIX || (block.kind === "heading" && block.level === 2)),
  );
  const end = next < 0 ? blocks.length : next;
  const moved: Block[] = [];
  const advice = new Set<string>();
  const cleaned = (wording: Wording, isStep = false) => {
    const parts = messageParts(wording);
    if (parts.some(isOption)) advice.add(plainText(wording));
    return spell && isStep ? parts.map(spell).join("") : forReaders(wording, spell);
  };
  const clean = (block: Block): Block[] => {
    if (block.kind === "text")
      return [
        { ...block, text: cleaned({ message: block.text, parts: block.parts }, block.tone === "next") },
      ];
    if (block.kind === "list") return [{ ...block, items: block.items.map((item) => cleaned(item)) }];
    if (block.kind !== "command") return [block];
    moved.push(block);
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

// A report's readers do not run commands, so advice that names an option is moved to "How to reproduce this".

import { flagOf, type MessagePart, messageOf, plainText, type Wording } from "../spec/message.js";
import type { Block } from "./blocks.js";
import { APPENDIX, list, section } from "./blocks.js";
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

function inWords(part: MessagePart): string {
  if (part.kind !== "option") return part.text;
  const name = flagOf(part.option).slice(2).replaceAll("-", " ");
  return `the “${name}” option${part.value === undefined ? "" : ` (${part.value})`}`;
}

/** The first sentence with its options in words, and then the sentences that name none. */
export function forReaders(wording: Wording): string {
  const { message, parts } = messageOf(wording);
  if (!parts?.some(isOption)) return message;
  const kept = sentencesOf(parts).filter((sentence, index) => index === 0 || !sentence.some(isOption));
  const text = kept.flat().map(inWords).join("");
  return parts[0]?.kind === "option" ? upperFirst(text) : text;
}

/** Every sentence, with its options in words. */
const wholeInWords = (wording: Wording) =>
  messageOf(wording).parts?.map(inWords).join("") ?? plainText(wording);

export const REPRODUCE = "How to reproduce this";

export function withAdviceMoved(blocks: readonly Block[]): Block[] {
  const start = blocks.findIndex((block) => block.kind === "heading" && block.text === REPRODUCE);
  if (start < 0) return [...blocks];
  const next = blocks.findIndex(
    (block, index) =>
      index > start && (block === APPENDIX || (block.kind === "heading" && block.level === 2)),
  );
  const end = next < 0 ? blocks.length : next;
  const moved: Block[] = [];
  const advice = new Set<string>();
  const cleaned = (wording: Wording, worded = forReaders) => {
    if (messageOf(wording).parts?.some(isOption)) advice.add(plainText(wording));
    return worded(wording);
  };
  const clean = (block: Block): Block[] => {
    if (block.kind === "command") moved.push(block);
    else if (block.kind === "text") {
      // A next step may follow a lead-in, and the reader needs it even though it names an option.
      const worded = block.tone === "next" ? wholeInWords : forReaders;
      return [{ ...block, text: cleaned({ message: block.text, parts: block.parts }, worded) }];
    } else
      return [block.kind === "list" ? { ...block, items: block.items.map((item) => cleaned(item)) } : block];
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

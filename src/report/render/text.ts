import type { Verdict } from "../../fairness/verdict.js";
import { messageParts, msg, plainText, type Wording } from "../../spec/message.js";
import { thousands } from "../../spec/phrases.js";
import { printable } from "../../spec/printable.js";
import type { Block } from "../blocks.js";
import { FOLD, note } from "../blocks.js";
import { shown } from "../charts/look.js";
import { type Ink, paint, paragraph, type TextStyle, table, WIDTH } from "./terminal.js";

const INKS: Record<Verdict, Ink> = {
  within: "green",
  exceeds: "red",
  inconclusive: "yellow",
  undefined: "yellow",
};

/** Breaks a command before its flags, so that it can still be pasted into a shell. */
export function commandLines(text: string, width = WIDTH - 8): string[] {
  const lines: string[] = [];
  for (const word of text.match(/(?:--[\w-]+ (?!--))?(?:'[^']*'|\\.|[^\s'])+/g) ?? []) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.map(
    (line, index) => `${index > 0 ? "  " : ""}${printable(line)}${index < lines.length - 1 ? " \\" : ""}`,
  );
}

function blockText(block: Block, style: TextStyle): string {
  switch (block.kind) {
    case "heading":
      return paint(paint(paragraph(block.text), block.verdict && INKS[block.verdict], style), "bold", style);
    case "text":
      return paint(paragraph(block.text), block.tone === "note" ? "dim" : undefined, style);
    case "list":
      return block.items.map((item) => paragraph(plainText(item), "  - ")).join("\n");
    case "command":
      return `  ${commandLines(block.text).join("\n  ")}`;
    case "table": {
      const rows = block.rows.map((row) =>
        row.map((entry) =>
          typeof entry === "string" ? entry : { text: entry.text, ink: INKS[entry.verdict] },
        ),
      );
      return table(block.header, rows, block.align, style);
    }
    default:
      return "";
  }
}

/** What fits one screen, with a line left for the prompt. */
const SCREEN_LINES = 39;
const FEWEST_ROWS = 3;
const lineCount = (text: string) => text.split("\n").length - 1;
const MORE = note(msg`For everything, add --full.`);

export const textOf = (blocks: readonly Block[], style: TextStyle) => joined(onScreen(blocks, style), style);

/** The same text in pieces. Those that may name an option are not laid out, so that a client can spell them. */
export function piecesOf(blocks: readonly Block[], style: TextStyle): object[] {
  const paragraphs = (lead: string, wordings: readonly Wording[]) => ({
    lead,
    paragraphs: wordings.map((wording) => ({
      parts: messageParts(wording).map((part) => ({
        ...part,
        text: shown(part.text),
        ...("value" in part && part.value !== undefined && { value: printable(part.value) }),
      })),
    })),
  });
  return spaced(onScreen(blocks, style), style).map(({ block, text, after }) => {
    if (block.kind === "text") return { ...paragraphs("", [{ ...block, message: block.text }]), after };
    if (block.kind === "list") return { ...paragraphs("  - ", block.items), after };
    return block.kind === "command" ? { command: printable(block.text), after } : { text, after };
  });
}

/** The answer, cut down to one screen: first its longest tables and lists, and then its last details. */
function onScreen(blocks: readonly Block[], style: TextStyle): readonly Block[] {
  const fold = blocks.indexOf(FOLD);
  if (style.full || (fold < 0 && lineCount(joined(blocks, style)) <= SCREEN_LINES)) return blocks;
  const answer = fold < 0 ? blocks : blocks.slice(0, fold);
  const fits = (some: readonly Block[]) => lineCount(joined([...some, MORE], style)) <= SCREEN_LINES;
  const cut = [SCREEN_LINES, 24, 16, 12, 8, 6, 4, FEWEST_ROWS].map((most) =>
    answer.flatMap((block) => shortened(block, most)),
  );
  let kept = cut.find(fits) ?? cut.at(-1) ?? [];
  // Cautions, and the closing note that accounts for the rows, are never dropped, even if the screen overflows.
  const isSpare = (block: Block, index: number) =>
    index > 1 &&
    !(
      block.kind === "text" &&
      (block.tone === "caution" || (block.tone === "note" && block === answer.at(-1)))
    );
  // Details go first. The next step goes only if the screen overflows without them.
  const isDetail = (block: Block, index: number) =>
    isSpare(block, index) && !isNextStep(block, kept[index + 1]);
  for (const mayGo of [isDetail, isSpare]) {
    if (fits(kept)) break;
    const isStranded = (block?: Block) =>
      block?.kind === "heading" || (block?.kind === "text" && block.text.endsWith(":"));
    while (kept.some(mayGo) && (!fits(kept) || isStranded(kept.findLast(mayGo))))
      kept = kept.toSpliced(kept.findLastIndex(mayGo), 1);
  }
  return [...kept, MORE];
}

/** Advice on what to do next, a command, or the line that introduces one. */
function isNextStep(block: Block, following: Block | undefined): boolean {
  return (
    block.kind === "command" ||
    following?.kind === "command" ||
    (block.kind === "text" && block.tone === "next")
  );
}

function shortened(block: Block, most: number): Block[] {
  const rest = (length: number) => note(`… and ${thousands(length - most)} more.`);
  if (block.kind === "table" && block.header && block.rows.length > most)
    return [{ ...block, rows: block.rows.slice(0, most) }, rest(block.rows.length)];
  if (block.kind === "list" && block.items.length > most)
    return [{ ...block, items: block.items.slice(0, most) }, rest(block.items.length)];
  return [block];
}

/** The blocks that have a text, each with the line breaks that follow it. */
function spaced(blocks: readonly Block[], style: TextStyle) {
  const texts = blocks.map((block) => ({ block, text: blockText(block, style) })).filter(({ text }) => text);
  return texts.map(({ block, text }, index) => {
    const next = texts[index + 1]?.block;
    const isClose = !next || (block.kind === "heading" && next.kind !== "heading") || next.kind === "command";
    return { block, text, after: isClose ? "\n" : "\n\n" };
  });
}

function joined(blocks: readonly Block[], style: TextStyle): string {
  return spaced(blocks, style)
    .map(({ text, after }) => text + after)
    .join("");
}

import type { Verdict } from "../../fairness/verdict.js";
import { printable } from "../../spec/printable.js";
import type { Block } from "../blocks.js";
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
      return block.items.map((item) => paragraph(item, "  - ")).join("\n");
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

export function textOf(blocks: readonly Block[], style: TextStyle): string {
  const shown = blocks.map((block) => ({ block, text: blockText(block, style) })).filter(({ text }) => text);
  return shown
    .map(({ block, text }, index) => {
      const next = shown[index + 1]?.block;
      const joined =
        !next || (block.kind === "heading" && next.kind !== "heading") || next.kind === "command";
      return text + (joined ? "\n" : "\n\n");
    })
    .join("");
}

import { plainText } from "../../spec/message.js";
import type { Block, Entry } from "../blocks.js";
import { shown } from "../charts/look.js";
import { commandLines } from "./text.js";

/** Text that makes no markup, link or mention. A word joiner after `@` keeps a comment from notifying anyone. */
function escaped(text: string): string {
  return shown(text)
    .replace(/[\\`*_[\]<>|~#&$]|:(?=\/\/|\w+:)|(?<=www)\.|^[-+=](?=[\s=-]|$)|(?<=^\d+)[.)](?= )/g, "\\$&")
    .replaceAll("@", "@\u2060");
}

const entryText = (entry: Entry) =>
  typeof entry === "string"
    ? escaped(entry)
    : entry.verdict === "exceeds"
      ? `**${escaped(entry.text)}**`
      : escaped(entry.text);
const row = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;

function blockMarkdown(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(block.level + 1)} ${escaped(block.text)}`;
    case "text":
      return (block.tone === "caution" ? "> " : "") + escaped(block.text);
    case "list":
      return block.items.map((item) => `- ${escaped(plainText(item))}`).join("\n");
    case "command": {
      const fence = "`".repeat(
        Math.max(2, ...(block.text.match(/`+/g) ?? []).map(({ length }) => length)) + 1,
      );
      return [`${fence}sh`, ...commandLines(block.text), fence].join("\n");
    }
    case "table":
      return [
        row([...block.align].map((_, column) => escaped(block.header?.[column] ?? ""))),
        row([...block.align].map((side) => (side === "r" ? "--:" : "---"))),
        ...block.rows.map((entries) => row(entries.map(entryText))),
      ].join("\n");
    default:
      return "";
  }
}

export function markdownOf(blocks: readonly Block[]): string {
  return `${blocks.map(blockMarkdown).filter(Boolean).join("\n\n")}\n`;
}

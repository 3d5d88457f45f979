import type { Block } from "../report/blocks.js";
import { jsonText } from "../report/render/json.js";
import type { Notice } from "../spec/notice.js";
import type { Call, CommandOutput } from "./command.js";

const WRITTEN = { report: "The report is in", charts: "The charts are in", figures: "The figures are in" };

/** Warnings, and where the files that were asked for went. */
export function notesOf({ options }: Call, result: object): string[] {
  const warnings = "warnings" in result ? (result.warnings as readonly Notice[]) : [];
  return [
    ...warnings.map(({ message }) => `Warning: ${message}`),
    ...Object.entries(WRITTEN).flatMap(([key, words]) => (options[key] ? [`${words} ${options[key]}`] : [])),
  ];
}

/** The result as JSON, or its blocks as text or Markdown. */
export async function outputOf(
  call: Call,
  result: object,
  blocks: () => Promise<Block[]> | Block[],
): Promise<CommandOutput> {
  const notes = notesOf(call, result);
  if (call.format === "json") {
    if (!call.screen) return { output: jsonText(result), notes };
    const { piecesOf } = await import("../report/render/text.js");
    return { output: jsonText({ ...result, screen: piecesOf(await blocks(), call.style) }), notes };
  }
  if (call.format === "markdown")
    return { output: (await import("../report/render/markdown.js")).markdownOf(await blocks()), notes };
  const shown = await blocks();
  // A caution is always on the screen, so it is not said again as a warning.
  const cautions = shown.flatMap((block) =>
    block.kind === "text" && block.tone === "caution" ? block.text : [],
  );
  const isSaid = (note: string) => cautions.some((text) => text.includes(note.replace(/^Warning: /, "")));
  return {
    output: (await import("../report/render/text.js")).textOf(shown, call.style),
    notes: notes.filter((note) => !isSaid(note)),
  };
}

import { isCancel, select } from "@clack/prompts";
import type { CompassQuestion } from "../fairness/compass.js";
import { printable } from "../spec/printable.js";
import { EXIT } from "./exit-status.js";
import { ERASE_LINE } from "./progress.js";
import { STOP_SIGNALS } from "./signals.js";

const SHOW_CURSOR = "\u001b[?25h";

function leave(): never {
  process.stderr.write(`${SHOW_CURSOR}\n`);
  process.exit(EXIT.interrupted);
}

/** The prompt's own way to cancel draws with a style that some versions of Node 20 refuse. */
function leaveOnCancel(_: unknown, key?: { name?: string; ctrl?: boolean }): void {
  if (key?.name === "escape" || (key?.ctrl && key.name === "c")) leave();
}

/** Asks on standard error, so that standard output holds only the result. */
export async function ask(
  { question, help, answers }: CompassQuestion,
  evidence: string | undefined,
): Promise<string> {
  process.stderr.write(ERASE_LINE);
  process.stdin.on("keypress", leaveOnCancel);
  for (const signal of STOP_SIGNALS) process.on(signal, leave);
  const answer = await select({
    message: [question, help, ...(evidence ? [`In your data: ${printable(evidence)}`] : [])].join("\n"),
    options: answers.map(({ answer: value, meaning: label }) => ({ value, label })),
    output: process.stderr,
  });
  process.stdin.off("keypress", leaveOnCancel);
  for (const signal of STOP_SIGNALS) process.off(signal, leave);
  return isCancel(answer) ? leave() : answer;
}

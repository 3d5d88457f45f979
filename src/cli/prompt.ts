import { isCancel, select } from "@clack/prompts";
import type { CompassQuestion } from "../fairness/compass.js";
import { printable } from "../spec/printable.js";
import { EXIT } from "./exit-status.js";

/** Asks on standard error, so that standard output holds only the result. */
export async function ask(
  { question, help, answers }: CompassQuestion,
  evidence: string | undefined,
): Promise<string> {
  const answer = await select({
    message: [question, help, ...(evidence ? [`In your data: ${printable(evidence)}`] : [])].join("\n"),
    options: answers.map(({ answer: value, meaning: label }) => ({ value, label })),
    output: process.stderr,
  });
  return isCancel(answer) ? process.exit(EXIT.interrupted) : answer;
}

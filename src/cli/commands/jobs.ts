// A command for each row of the table of jobs.

import type { Job, JobAnswer } from "../../jobs/job.js";
import { JOB_NAMES, JOBS, type JobName } from "../../jobs/table.js";
import { OUTPUT_OPTIONS } from "../../spec/commands/audit.js";
import { type OptionTable, pick } from "../../spec/option.js";
import type { Call, Command, CommandOutput } from "../command.js";
import { EXIT } from "../exit-status.js";
import { notesOf, outputOf } from "../outcome.js";
import { AUDIT_SECTIONS } from "../sections.js";

const FORMAT: OptionTable = { format: { ...OUTPUT_OPTIONS.format, choices: ["text", "json", "markdown"] } };

function sectionsOf({ sections, options, refuses }: Job): Command["sections"] {
  const isOwn = (key: string) => Object.values(sections).some((table) => key in table);
  const shared = Object.entries({ ...AUDIT_SECTIONS, Output: OUTPUT_OPTIONS }).map(([heading, table]) => [
    heading,
    pick(
      { ...FORMAT, ...options },
      Object.keys(table).filter((key) => !isOwn(key)),
    ),
  ]);
  return { ...sections, ...Object.fromEntries(shared), "Refused, and why": refuses };
}

function statusOf({ options }: Call, { gate }: JobAnswer): number {
  if (!options.gate || gate === "within") return EXIT.done;
  return gate === "exceeds" ? EXIT.exceeds : EXIT.notAPass;
}

async function printed(name: JobName, call: Call): Promise<CommandOutput> {
  const { answerInput } = await import("../../tasks/shared/answer-input.js");
  // The flipped cases' ids are fetched only for the full output.
  const options = call.options.pair && call.style.full ? { ...call.options, full: true } : call.options;
  const answer: JobAnswer = await answerInput(name, call.input, options, call.control);
  const style = { markdown: call.format === "markdown", full: call.style.full === true };
  const outcome =
    call.format === "csv" && answer.csv
      ? { output: answer.csv(), notes: notesOf(call, answer.result) }
      : await outputOf(call, answer.result, () => answer.summary(style));
  return { ...outcome, status: statusOf(call, answer) };
}

export function jobCommands(topic: Job["topic"]): Command[] {
  return JOB_NAMES.filter((name) => JOBS[name].topic === topic).map((name) => ({
    name,
    summary: JOBS[name].summary,
    everyday: JOBS[name].everyday,
    examples: JOBS[name].examples,
    input: "required",
    sections: sectionsOf(JOBS[name]),
    readsSpec: true,
    run: (call) => printed(name, call),
  }));
}

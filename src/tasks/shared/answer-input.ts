// A job on files, or on rows in Node, with the report that was asked for.

import { gatherRows } from "../../audit/inputs/opening.js";
import type { Control } from "../../counts/query/control.js";
import { jobSettings, runJob } from "../../jobs/run.js";
import { type AnswerOf, JOBS, type JobName } from "../../jobs/table.js";
import { type Input, namesIn, withSources } from "../../sources/open.js";
import { checkHoldsRows } from "./count-mark.js";
import { gatherInput } from "./gather-input.js";
import { checkInput, filesRead } from "./inputs.js";
import { checkReportPaths, writeReport } from "./report-files.js";

export async function answerInput<Name extends JobName>(
  name: Name,
  input: Input,
  written: object = {},
  control: Control = {},
): Promise<AnswerOf<Name>> {
  checkInput(input);
  const { needsRows } = JOBS[name];
  if (needsRows) await checkHoldsRows(input, name);
  const settings = jobSettings(name, written);
  const files = filesRead(input, settings);
  await checkReportPaths(settings, files);
  const answer = await runJob(name, settings, {
    written,
    control,
    gather: (asked, own) =>
      needsRows
        ? withSources(control, (open) => gatherRows(open, input, namesIn(input), asked))
        : gatherInput(input, asked, control, own),
  });
  await writeReport(settings, files, async () => answer.page());
  return answer;
}

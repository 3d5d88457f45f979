// Runs a job as its command would, and writes everything that can be downloaded.
import { gatherRows } from "../../audit/inputs/opening.js";
import type { Control } from "../../counts/query/control.js";
import type { JobAnswer } from "../../jobs/job.js";
import { jobSettings, runJob } from "../../jobs/run.js";
import type { JobName } from "../../jobs/table.js";
import type { Cover } from "../../report/blocks.js";
import { htmlOf } from "../../report/render/html.js";
import { jsonText } from "../../report/render/json.js";
import { specText } from "../../spec/spec-text.js";
import { spelledOnPage } from "../controls/labels.js";
import { type InputsRequest, openerOf } from "./files.js";
import { specComment } from "./load-spec.js";

export async function answerJob(request: InputsRequest & { readonly job: JobName }, control: Control) {
  const { job, data, options } = request;
  const answer: JobAnswer = await runJob(job, jobSettings(job, options), {
    written: options,
    control,
    gather: (asked) => gatherRows(openerOf(request, control), data, [data.name], asked),
  });
  const { result, isOpen = false } = answer;
  return {
    html: htmlOf({ cover: options as Cover, ...answer.page() }, new Date(), spelledOnPage),
    json: jsonText(result),
    spec: specText(specComment(job), { input: data.name, ...options }),
    warnings: result.warnings,
    doubts: result.values.flatMap(({ column, doubtful }) =>
      doubtful.flatMap(({ value, rows }) => (value === null ? [] : { column, value, rows })),
    ),
    evidence: answer.evidence?.() ?? {},
    isOpen,
  };
}

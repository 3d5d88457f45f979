// The answer, and what can be taken away or done next.
import { isDoubt } from "../../counts/clean/doubts.js";
import { JOBS } from "../../jobs/table.js";
import { shown } from "../../report/charts/look.js";
import { counted, listOf } from "../../spec/phrases.js";
import { DoubtedColumns } from "../controls/doubted-columns.js";
import { Button, More } from "../controls/fields.js";
import { SetAside } from "../controls/kept.js";
import { inPageWords, labelOf } from "../controls/labels.js";
import { Progress, StrayProblem } from "../controls/status.js";
import { Doubts } from "../controls/values.js";
import { isAnswered } from "../jobs.js";
import { download, stemOf } from "../state/download.js";
import { useSession } from "../state/session.js";
import type { RequestValue } from "../worker/messages.js";
import { Account } from "./account.js";
import { CheckedRowsButton, Invitation } from "./check/invitation.js";
import { ReportView } from "./report-view.js";

type Answer = RequestValue<"answerJob">;

function Downloads({ html, json, spec }: Answer) {
  const { job, data, inputs } = useSession();
  const name = data?.name ?? "";
  const stem = `${stemOf(name)}-${job}`;
  return (
    <section aria-label="Downloads">
      <div class="actions">
        <Button look="button primary" onClick={() => download(`${stem}.html`, html, "text/html")}>
          Download the report
        </Button>
        <Button onClick={() => download(`${stem}.json`, json, "application/json")}>JSON</Button>
        <Button onClick={() => download(`${stem}.yaml`, spec, "application/yaml")}>Spec</Button>
        <CheckedRowsButton />
      </div>
      <p class="hint">
        The spec holds your choices. Load it here next time, or keep it beside the data
        {inputs?.options.validation !== undefined && " and the checked rows"} for the command line.
      </p>
    </section>
  );
}

function Warnings({ warnings }: Answer) {
  const { job, options, inUse, suggested } = useSession();
  const unused = Object.keys(options).filter(
    (key) => isAnswered(options[key]) && !(key in inUse) && !(key in suggested),
  );
  const lines = [
    ...warnings.filter((warning) => !isDoubt(warning)).map(inPageWords),
    ...(unused.length > 0
      ? [
          `${JOBS[job].title} has no use for your answers to ${listOf(unused.map((key) => `“${labelOf(key)}”`))}.`,
        ]
      : []),
  ];
  if (lines.length === 0) return null;
  return (
    <details class="more" open={lines.length <= 3}>
      <summary>{counted(lines.length, "thing")} to know</summary>
      <ul>
        {lines.map((line) => (
          <li key={line}>{shown(line)}</li>
        ))}
      </ul>
    </details>
  );
}

export function AnswerScreen() {
  const { job, answer } = useSession();
  const { value } = answer;
  // The last answer stays on screen, dimmed, so that the page does not jump while a choice is changed.
  const onScreen = value ?? answer.earlier?.value;
  return (
    <>
      {!onScreen && <h1>The answer</h1>}
      <div class={onScreen ? "floating" : undefined}>
        <Progress request={answer} words="Working out the answer" />
      </div>
      <StrayProblem />
      <Doubts />
      <DoubtedColumns />
      <SetAside />
      {onScreen && <Account />}
      {onScreen && (
        <div class={value ? "answer" : "answer stale"} inert={!value}>
          <ReportView html={onScreen.html} part="first page" />
          <Invitation isOpen={onScreen.isOpen} />
          <Downloads {...onScreen} />
          <Warnings {...onScreen} />
        </div>
      )}
      {value && (
        <More summary="Read the whole report" startsOpen={job === "impact"}>
          <ReportView html={value.html} part="rest" />
        </More>
      )}
    </>
  );
}

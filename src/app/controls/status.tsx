// Work in progress, and problems that belong to no control on the screen.
import { useLayoutEffect, useState } from "preact/hooks";
import { shown } from "../../report/charts/look.js";
import { commandLine } from "../../spec/command-line.js";
import { linkTo, stepOfOption } from "../questions/places.js";
import { useSession } from "../state/session.js";
import { cancelWork, type Requested } from "../state/worker-client.js";
import type { Problem } from "../worker/messages.js";
import { Button } from "./fields.js";

export function Progress({
  request,
  words,
}: {
  request: Omit<Requested<unknown>, "earlier">;
  words: string;
}) {
  if (request.isStopped)
    return (
      <div class="progress" role="status">
        Cancelled. <Button onClick={request.retry}>Start again</Button>
      </div>
    );
  if (!request.isPending) return null;
  return (
    <div class="progress" role="status">
      <div>
        {shown(words)}
        {request.share === undefined ? (
          <progress aria-label={words} />
        ) : (
          <progress aria-label={words} value={request.share} />
        )}
      </div>
      <Button onClick={cancelWork}>Cancel</Button>
    </div>
  );
}

function TooLarge({ message }: Problem) {
  const { job, table, inUse, data } = useSession();
  const options = {
    group: "GROUP_COLUMN",
    ...(!inUse.score && !inUse.predicted && !inUse.predictionProxy && { prediction: "DECISION_COLUMN" }),
    ...inUse,
  };
  return (
    <>
      <p>{shown(message)} That is too much for a browser. The command line reads files of any size:</p>
      <pre>{commandLine(job, [data?.name ?? "FILE"], table, { ...options, report: "report.html" })}</pre>
    </>
  );
}

export function ProblemBox({ problem, link }: { problem: Problem; link?: string }) {
  return (
    <div class="problem" role="alert" tabIndex={-1}>
      {problem.kind === "too-large" && <TooLarge {...problem} />}
      {problem.kind === "input" && <p>{shown(problem.message)}</p>}
      {problem.kind === "bug" && (
        <>
          <p>This is a bug in fairbound, not in your file. Please report it with the lines below.</p>
          <pre>{problem.message}</pre>
        </>
      )}
      {link && <a href={link}>Go and mend it</a>}
    </div>
  );
}

/** The current problem, unless it is already beside a control. */
export function StrayProblem() {
  const { problem, step } = useSession();
  const [isBeside, setIsBeside] = useState(false);
  useLayoutEffect(() => setIsBeside(document.querySelector("[data-beside]") !== null));
  if (!problem || isBeside) return null;
  const home = problem.option === null ? "questions" : stepOfOption(problem.option);
  const link = problem.option === null ? "#questions" : linkTo(problem.option);
  const isElsewhere = problem.kind === "input" && home !== step && step !== "data";
  return <ProblemBox problem={problem} link={isElsewhere ? link : undefined} />;
}

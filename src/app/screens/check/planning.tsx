// Before each wave: whether to go on, the budget, and what it should buy.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { PlanResult } from "../../../audit/plan/result.js";
import { shown } from "../../../report/charts/look.js";
import { aimTitle, forecastTable } from "../../../report/commands/plan.js";
import { TableElement } from "../../../report/render/elements.js";
import { counted, listOf, quote } from "../../../spec/phrases.js";
import { Button, More, QuestionCard, Tick, TYPINGS, Typed } from "../../controls/fields.js";
import { inPageWords, labelOf } from "../../controls/labels.js";
import { ProblemBox, Progress } from "../../controls/status.js";
import { checksFileName } from "../../state/checking/sheets.js";
import { answeredRows, type Checks, withTruthsNamed } from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { goTo } from "../../state/steps.js";
import { askWorker, useRequest } from "../../state/worker-client.js";
import type { InputsRequest } from "../../worker/files.js";
import type { Problem } from "../../worker/messages.js";
import { changeChecks, stillBlind } from "./asking.js";
import { Brief } from "./brief.js";

const FORECAST_DELAY_MS = 300;

const isSpent = ({ forecast, checked }: PlanResult) => forecast?.budget === checked;

/** Whether to go on, and why. */
function adviceOn(plan: PlanResult): readonly [advice: string, why: string] {
  const { settled, verdict, reason, untilSure, checked, unit } = plan;
  const soFar = checked > 0 ? `With ${counted(checked, unit)} checked` : `Even with no ${unit} checked`;
  const finding = verdict === "within" ? "every gap is within the tolerance" : "a gap exceeds the tolerance";
  const found = `${soFar}, ${finding}, for ${aimTitle(plan)}.`;
  const byBlanks = plan.warnings.find(({ code }) => code === "exceeds-rests-on-blanks");
  if (byBlanks) return ["Fill in the blanks before you stop.", `${found} ${byBlanks.message}`];
  if (settled) return ["You can stop: the verdict is sure.", found];
  const state = !untilSure
    ? `${counted(checked, `${unit} is`, `${unit}s are`)} checked.`
    : reason
      ? `There is no verdict, since ${reason}.`
      : `${soFar}, the verdict on ${aimTitle(plan)} is not sure.`;
  return isSpent(plan)
    ? [
        "Nothing is left to pick.",
        `${state} If the data have more ${unit}s, raise the number below to go on.`,
      ]
    : ["Go on to another wave.", state];
}

/** Answers to the same file that were given under other choices. They may be about something else, so the user decides. */
function Elsewhere({ truths }: { truths: readonly string[] }) {
  const { checks } = useSession();
  return checks.elsewhere.map((other, place) => {
    const guesses =
      other.subject?.roles.flatMap(({ guess, grades }) => (guess.length > 0 ? guess : grades)) ?? [];
    const asked = other.question ? ` to ${quote(other.question)}` : "";
    const under =
      guesses.length > 0 ? `when the guess was ${listOf(guesses.map(quote))}` : "under other choices";
    return (
      <div key={place} class="caution">
        <p>
          {shown(
            `This browser holds answers${asked} for ${counted(answeredRows(other), "row")} of this file, given ${under}.`,
          )}{" "}
          Use them only if the question is still the same.
        </p>
        <Button onClick={() => checks.update(() => ({ ...other, truths, subject: undefined }))}>
          Use them here
        </Button>
      </div>
    );
  });
}

/** With no definition chosen, the plan took the usual one, and the answer would give no verdict on it. */
function AimOffer({ plan }: { plan: PlanResult }) {
  const { inUse, set } = useSession();
  if (inUse.criterion || inUse.metric || plan.criteria.length === 0) return null;
  return (
    <p>
      You chose no definition, so the answer shows more gaps than these, and may be less sure.{" "}
      <Button look="link" onClick={() => set({ criterion: plan.criteria })}>
        Judge it by {aimTitle(plan)}
      </Button>
    </p>
  );
}

function Forecast({ plan, isStale }: { plan: PlanResult; isStale: boolean }) {
  return (
    <div class={isStale ? "stale" : undefined} inert={isStale}>
      {forecastTable(plan).map(
        (block) => block.kind === "table" && <TableElement key="forecast" block={block} />,
      )}
      <p class="hint">
        A narrower interval is a surer answer.{" "}
        {plan.warnings
          .filter(({ code }) => /^(forecast|budget)-/.test(code))
          .map((warning) => shown(`${inPageWords(warning)} `))}
      </p>
    </div>
  );
}

interface PlanningProps {
  checks: Checks;
  inputs: InputsRequest;
  /** Called once a wave is picked. */
  onPicked: (isSplit: boolean) => void;
  /** What there is to say of the answers so far. */
  children: ComponentChildren;
}

export function Planning({ checks, inputs, onPicked, children }: PlanningProps) {
  const session = useSession();
  const set = (patch: Partial<Checks>) => changeChecks(session, (now) => ({ ...now, ...patch }));
  const { id, budget, waves } = checks;
  // A plan is sure of an audit's verdict, which is not that of another job.
  const canBeSure = session.job === "audit";
  const untilSure = canBeSure && checks.untilSure === true;
  const options = { ...withTruthsNamed(inputs.options), id, budget, untilSure };
  const forecast = useRequest(
    "planChecks",
    budget === undefined ? null : { ...inputs, options },
    FORECAST_DELAY_MS,
  );
  const plan = (forecast.value ?? forecast.earlier?.value)?.result;
  const [picking, setPicking] = useState<{ isPending?: true; problem?: Problem; of?: Checks | null }>({});
  const problem = forecast.problem ?? (picking.of === session.checks.value ? picking.problem : undefined);
  const hasBegun = waves.length > 0;
  const canGoOn = !plan || !(plan.settled || isSpent(plan));

  async function pick(isSplit: boolean) {
    setPicking({ isPending: true });
    const { value, problem } = await askWorker("planChecks", {
      ...inputs,
      options: { ...options, keep: stillBlind(session, checks), out: checksFileName(inputs.data.name) },
    });
    setPicking({ problem, of: session.checks.value });
    if (!value?.rows.length) return;
    changeChecks(session, (now) => ({
      ...now,
      id,
      truths: value.result.columns,
      waves: [...now.waves, value.rows],
    }));
    onPicked(isSplit);
  }
  const [advice, why] = plan && (hasBegun || !canGoOn) ? adviceOn(plan) : [];
  const starts = !picking.isPending && canGoOn && (
    <>
      <Button look="button primary" onClick={() => pick(false)}>
        {hasBegun ? "Start the next wave" : "Start checking"}
      </Button>
      <Button onClick={() => pick(true)}>Split among people</Button>
    </>
  );
  const working = (
    <>
      {problem && <ProblemBox problem={problem} />}
      <Progress
        request={{ isPending: picking.isPending === true, retry: () => pick(false) }}
        words="Picking the rows"
      />
    </>
  );

  return (
    <>
      <h1>{hasBegun ? `Wave ${waves.length} is done` : "Check some rows"}</h1>
      {!hasBegun && (
        <p class="lead">
          People judge a few rows with care, without seeing the guess or the decision. That shows how the
          guess errs, and corrects the answer.
        </p>
      )}
      {!hasBegun && plan && <Elsewhere truths={plan.columns} />}
      {children}
      {(hasBegun || advice) && (
        <div class="invitation advice">
          <p role="status" class={forecast.isPending ? "stale" : undefined}>
            <b>{advice}</b> {shown(why ?? "")}
          </p>
          {plan?.settled && <AimOffer plan={plan} />}
          {!plan && <Progress request={forecast} words="Working out whether to go on" />}
          <div class="actions">
            {plan && starts}
            <Button look={canGoOn ? "button" : "button primary"} onClick={() => goTo("answer")}>
              {hasBegun ? "See the corrected answer" : "See the answer"}
            </Button>
          </div>
        </div>
      )}
      {hasBegun ? working : <Brief checks={checks} />}
      <QuestionCard
        ask="How many rows can be checked?"
        hint={
          plan?.checked
            ? `The number includes the ${counted(plan.checked, plan.unit)} checked so far.`
            : undefined
        }
      >
        <Typed
          label={labelOf("budget")}
          typing={TYPINGS.number}
          value={budget}
          onChange={(typed) => set({ budget: typed })}
        />
        {canBeSure && (
          <Tick
            label="Stop as soon as the verdict is sure"
            hint="The rows come in waves that double, and you may need far fewer. Without this, a third come first and then the rest."
            checked={untilSure}
            onChange={(isOn) => set({ untilSure: isOn })}
          />
        )}
        {!plan && !hasBegun && <Progress request={forecast} words="Working out what that should buy" />}
        {plan && canGoOn && <Forecast plan={plan} isStale={forecast.isPending} />}
      </QuestionCard>
      {hasBegun ? (
        <More summary="Change the question or the columns">
          <Brief checks={checks} />
        </More>
      ) : (
        <>
          {working}
          <div class="actions onward">
            {starts}
            <a href="#answer">Back to the answer</a>
          </div>
        </>
      )}
    </>
  );
}

// The three screens of questions between the file and its answer.

import { JOB_NAMES, JOBS } from "../../jobs/table.js";
import { shown } from "../../report/charts/look.js";
import { listOf, quote } from "../../spec/phrases.js";
import { ConditionOption } from "../controls/condition.js";
import { Button, More, QuestionCard, Tick } from "../controls/fields.js";
import { MoreOptions, OptionControls } from "../controls/option.js";
import { StrayProblem } from "../controls/status.js";
import { ENGINE_KEYS, isAnswered, TERMINAL_KEYS } from "../jobs.js";
import {
  DateQuestion,
  DecisionQuestions,
  LikeWithLikeQuestion,
  MeaningQuestion,
  OutcomeQuestion,
} from "../questions/decision.js";
import { GroupsQuestion } from "../questions/groups.js";
import { GuessQuestion } from "../questions/guess.js";
import { JudgingQuestions } from "../questions/judging.js";
import { COVER_KEYS, hasOwnPlace, MISSING_KEYS } from "../questions/places.js";
import { useSession } from "../state/session.js";
import { STEPS, stepNumber } from "../state/steps.js";
import { looksLikeCluster } from "../state/suggestions.js";

const focusProblem = () => document.querySelector<HTMLElement>("[data-beside]")?.focus();

/** The button to the next screen. If this screen has a problem, it goes to that first. */
function Onward({ words = "Continue" }: { words?: string }) {
  const { step, answer, advance } = useSession();
  const place = stepNumber(step);
  function go() {
    if (answer.isPending || !document.querySelector("[data-beside]")) advance(STEPS[place + 1] ?? "answer");
    requestAnimationFrame(focusProblem);
  }
  return (
    <>
      {step !== "question" && <StrayProblem />}
      <div class="actions onward">
        <Button look="button primary" onClick={go}>
          {words}
        </Button>
        <a href={`#${STEPS[place - 1]}`}>Back</a>
      </div>
    </>
  );
}

export function QuestionScreen() {
  const { job, change } = useSession();
  return (
    <>
      <h1 id="asked">What do you want to know?</h1>
      <div class="jobs" role="radiogroup" aria-labelledby="asked">
        {JOB_NAMES.map((name) => (
          <Tick
            key={name}
            among="job"
            label={JOBS[name].question}
            hint={`${JOBS[name].title}. ${JOBS[name].about}`}
            checked={name === job}
            onChange={() => change(() => ({ job: name }))}
          />
        ))}
      </div>
      <Onward />
    </>
  );
}

export function ColumnsScreen() {
  const { choices } = useSession();
  return (
    <>
      <h1>Say what the columns are</h1>
      {choices.suggested.length > 0 && (
        <p>Some answers are suggested from the columns' names. Check each one.</p>
      )}
      <GroupsQuestion />
      <DecisionQuestions />
      <MeaningQuestion />
      <DateQuestion />
      <OutcomeQuestion />
      <LikeWithLikeQuestion />
      <GuessQuestion />
      <MoreOptions summary="Other ways in which the file says missing" keys={MISSING_KEYS} />
      <Onward />
    </>
  );
}

function RowQuestions() {
  const { columns, options, table } = useSession();
  const names = (test: (column: (typeof columns)[number]) => boolean) =>
    columns.filter(test).map(({ name }) => quote(name));
  const clusters = names(looksLikeCluster);
  const weights = "weight" in table ? names(({ name }) => /weight/i.test(name)) : [];
  const hasStrata = columns.some(({ name }) => /^strat(um|a)$/i.test(name));
  return (
    <>
      <QuestionCard
        ask="Do some rows belong together?"
        hint="Such as one person's several applications, or one household. They tell less than separate rows, so the intervals widen."
      >
        <OptionControls keys={["cluster"]} isQuiet />
        {clusters.length > 0 && (hasStrata || !isAnswered(options.cluster)) && (
          <p class="hint">
            {shown(
              `By its name, ${listOf(clusters, "or", 3)} may say so.${hasStrata ? " If its numbers start again in each stratum, choose both columns." : ""}`,
            )}
          </p>
        )}
      </QuestionCard>
      {"pair" in table && (
        <QuestionCard ask="Was each case run once for each group?" keys={["pair"]}>
          <OptionControls keys={["pair"]} />
        </QuestionCard>
      )}
      <QuestionCard ask="Does every row count once?" keys={["weight", "count"]}>
        {weights.length > 0 && !isAnswered(options.weight) && (
          <p class="hint">{shown(`If ${listOf(weights, "or", 3)} is a survey weight, choose it below.`)}</p>
        )}
        <div class="together">
          <OptionControls keys={["weight", "count"]} />
        </div>
        <More summary="Use only some rows" keys={["where"]}>
          <ConditionOption
            option="where"
            isQuiet
            none="Every row"
            marks={["Keep", "Leave out"]}
            another="Add another column"
          />
        </More>
      </QuestionCard>
    </>
  );
}

export function DetailsScreen() {
  const { job, table } = useSession();
  const others = Object.keys(table).filter(
    (key) => !hasOwnPlace(key) && ![...TERMINAL_KEYS, ...ENGINE_KEYS].includes(key),
  );
  return (
    <>
      <h1>A few details</h1>
      <p>You can leave every one of these as it is.</p>
      <JudgingQuestions />
      <RowQuestions />
      {job === "impact" ? (
        <QuestionCard
          ask="What should the summary state?"
          hint="Local Law 144 asks a published summary for the two dates, and for the source and explanation of the data."
        >
          <OptionControls keys={COVER_KEYS} />
        </QuestionCard>
      ) : (
        <MoreOptions summary="Name the report and its author" keys={COVER_KEYS} />
      )}
      <MoreOptions summary="Every other option" keys={others} />
      <Onward words="Get the answer" />
    </>
  );
}

// The two screens between the file and its answer: what is audited, and the questions that this needs.

import { JOBS, type JobName } from "../../jobs/table.js";
import { shown } from "../../report/charts/look.js";
import { Button, ControlOf, More, QuestionCard, Tick } from "../controls/fields.js";
import { SetAside } from "../controls/kept.js";
import { OptionControls } from "../controls/option.js";
import { StrayProblem } from "../controls/status.js";
import { SUBJECT_NAMES, SUBJECTS, type SubjectName } from "../questions/subjects.js";
import { type AskedQuestion, askedQuestions } from "../questions/table.js";
import { useSession } from "../state/session.js";
import { stepNumber } from "../state/steps.js";

function SubjectChoice({ name }: { name: SubjectName }) {
  const { choices, job, change } = useSession();
  const { title, about, jobs } = SUBJECTS[name];
  const isChosen = name === choices.subject;
  // What was suggested for one job may be wrong for another: a hiring audit counts those who were not rejected.
  const choose = (own: JobName) =>
    change(() => ({ subject: name, job: own, accepted: undefined, reached: stepNumber("job") }));
  return (
    <div class={isChosen ? "subject chosen" : "subject"}>
      <Tick
        among="subject"
        label={title}
        hint={about}
        checked={isChosen}
        onChange={() => choose(jobs[0]?.[0] ?? job)}
      />
      {isChosen && jobs.length > 1 && (
        <fieldset class="nested">
          <legend class="unseen">What do you want to know?</legend>
          {jobs.map(([own, question = JOBS[own].question]) => (
            <Tick
              key={own}
              among="job"
              label={question}
              hint={JOBS[own].about}
              checked={own === job}
              onChange={() => choose(own)}
            />
          ))}
        </fieldset>
      )}
    </div>
  );
}

export function JobScreen() {
  const { choices, advance } = useSession();
  return (
    <>
      <h1>What are you auditing?</h1>
      {SUBJECT_NAMES.map((name) => (
        <SubjectChoice key={name} name={name} />
      ))}
      <div class="actions onward">
        {choices.subject && (
          <Button look="button primary" onClick={() => advance("questions")}>
            Continue
          </Button>
        )}
        <a href="#data">Back</a>
      </div>
    </>
  );
}

function Answers({ keys, Body, raised }: AskedQuestion) {
  return (
    <ControlOf keys={keys}>
      {raised && <p class="caution">{shown(raised)}</p>}
      {Body ? <Body /> : <OptionControls keys={keys} />}
      <SetAside keys={keys} />
    </ControlOf>
  );
}

const focusProblem = () => document.querySelector<HTMLElement>("[data-beside]")?.focus();

export function QuestionsScreen() {
  const session = useSession();
  const { answer, advance, suggested, choices } = session;
  const questions = askedQuestions(session);
  /** If the screen has a problem, this goes to that first. */
  function go() {
    if (answer.isPending || !document.querySelector("[data-beside]")) advance("answer");
    requestAnimationFrame(focusProblem);
  }
  return (
    <>
      <h1>Say what the columns are</h1>
      {!choices.accepted && Object.keys(suggested).length > 0 && (
        <p>Some answers are suggested from the columns' names. Check each one.</p>
      )}
      {questions.map(
        (question) =>
          question.isAtOnce && (
            <QuestionCard key={question.name} ask={question.ask} hint={question.hint} keys={question.keys}>
              <Answers {...question} />
            </QuestionCard>
          ),
      )}
      <h2>More, if you need it</h2>
      <div class="folded">
        {questions.map(
          (question) =>
            !question.isAtOnce && (
              <More key={question.name} summary={question.ask} keys={question.keys}>
                {question.hint && <p class="hint">{question.hint}</p>}
                <Answers {...question} />
              </More>
            ),
        )}
      </div>
      <StrayProblem />
      {/* Someone who came back to change one thing need not pass every question again. */}
      <div class={choices.reached > stepNumber("questions") ? "actions pinned" : "actions onward"}>
        <Button look="button primary" onClick={go}>
          Get the answer
        </Button>
        <a href="#job">Back</a>
      </div>
    </>
  );
}

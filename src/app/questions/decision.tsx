// The model's decision, what it does to a person, and what it should be judged against.

import { JOBS, type JobName } from "../../jobs/table.js";
import { ConditionOption } from "../controls/condition.js";
import { More, QuestionCard, Tick, Typed } from "../controls/fields.js";
import { hintOf, labelOf } from "../controls/labels.js";
import { MoreOptions, OptionControls, offeredOption } from "../controls/option.js";
import { isAnswered, valuesOf } from "../jobs.js";
import { useSession } from "../state/session.js";
import { isTicked } from "./guess.js";
import { SCORE_KEYS } from "./places.js";

const ASKS: Partial<Record<JobName, string>> = {
  impact: "Which column says who was selected?",
  compare: "Which column holds the new model's decision?",
};

export function DecisionQuestions() {
  const { job, options } = useSession();
  const holdsNames = options.classes === true;
  return (
    <>
      {JOBS[job].options.baseline && (
        <QuestionCard ask="Which column holds the old model's decision?" keys={["baseline"]}>
          <ConditionOption option="baseline" isQuiet holdsNames={holdsNames} />
        </QuestionCard>
      )}
      <QuestionCard
        ask={ASKS[job] ?? "Which column holds the decision?"}
        hint="What the model said of each row: a yes or no, or a score to cut."
        keys={["prediction"]}
      >
        {isTicked(options, "prediction") ? (
          <p class="hint">It is a judge's verdict, which is chosen below.</p>
        ) : (
          <ConditionOption
            option="prediction"
            isQuiet
            holdsNames={holdsNames}
            another={job === "compare" ? "Add another new model" : undefined}
          />
        )}
        <MoreOptions
          summary={
            job === "impact"
              ? "The tool gives a score, or the file holds totals"
              : "The model gives a score, a number or a class"
          }
          keys={SCORE_KEYS}
        />
      </QuestionCard>
    </>
  );
}

const YES_IS = [
  ["good", "Good, like a job or a loan"],
  ["bad", "Bad, like a ban or a flag"],
  ["", "Neither, or it depends"],
] as const;

export function MeaningQuestion() {
  const { table, options, set } = useSession();
  if (!("yesMeans" in table) || isAnswered(options.predicted)) return null;
  return (
    <QuestionCard ask="What does a yes mean?" keys={["yesMeans"]}>
      <OptionControls keys={["yesMeans"]} />
      {"yesIs" in table && (
        <fieldset class="field">
          <legend>{labelOf("yesIs")}</legend>
          {YES_IS.map(([value, label]) => (
            <Tick
              key={label}
              among="yes-is"
              label={label}
              checked={options.yesIs === value}
              onChange={() => set({ yesIs: value })}
            />
          ))}
          <p class="hint">{hintOf("yesIs")}</p>
        </fieldset>
      )}
    </QuestionCard>
  );
}

export function OutcomeQuestion() {
  const { table, options, set } = useSession();
  if (!("label" in table)) return null;
  const [yes, no] = valuesOf(options.labelMeans);
  return (
    <QuestionCard
      ask="Do you know what truly happened?"
      hint="Such as whether the loan was repaid. With it, the audit also compares the model's mistakes."
      keys={["label"]}
    >
      {isTicked(options, "label") ? (
        <p>Only through a guess: see the last question.</p>
      ) : (
        <ConditionOption option="label" isQuiet none="No" holdsNames={options.classes === true} />
      )}
      {"labelMeans" in table && isAnswered(options.label ?? options.labelProxy) && (
        <More summary="Give the answer your words for it" keys={["labelMeans"]}>
          <div class="together">
            <Typed
              label="A yes is those who…"
              placeholder="repaid"
              value={yes}
              onChange={(words) => set({ labelMeans: [words ?? "", no ?? ""] })}
            />
            <Typed
              label="A no is those who…"
              placeholder="did not repay"
              value={no}
              onChange={(words) => set({ labelMeans: [yes || "were truly a yes", words ?? ""] })}
            />
          </div>
        </More>
      )}
    </QuestionCard>
  );
}

export function LikeWithLikeQuestion() {
  const session = useSession();
  if (!offeredOption(session, "given")) return null;
  return (
    <QuestionCard
      ask="Should only like be compared with like?"
      hint="Groups are then compared inside each value of a column, such as the job applied for."
    >
      {isTicked(session.options, "given") ? (
        <p>Yes, by a column that is guessed: see the last question.</p>
      ) : (
        <ConditionOption option="given" isQuiet none="No" holdsNames another="Add another column" />
      )}
      <OptionControls keys={["adjust"]} />
    </QuestionCard>
  );
}

export function DateQuestion() {
  if (!JOBS[useSession().job].options.date) return null;
  return (
    <QuestionCard ask="Which column holds the date?" keys={["date"]}>
      <div class="together">
        <OptionControls keys={["date", "every"]} />
      </div>
    </QuestionCard>
  );
}

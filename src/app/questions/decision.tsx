// The model's decision, what it does to a person, and what it should be judged against.
import { useState } from "preact/hooks";
import { shown } from "../../report/charts/look.js";
import type { Condition } from "../../spec/condition.js";
import { quote } from "../../spec/phrases.js";
import { ConditionOption, ConditionPicker, columnChoices } from "../controls/condition.js";
import { Button, ControlOf, More, ProblemBeside, Select, Tick, Typed } from "../controls/fields.js";
import { hintOf, labelOf } from "../controls/labels.js";
import { MoreOptions, OptionControls, offeredOption } from "../controls/option.js";
import { isAnswered, valuesOf } from "../jobs.js";
import { isScale, likelyDecision, profileFor, takesScores } from "../state/conditions.js";
import { isTicked } from "../state/guesses.js";
import { looksUnwanted } from "../state/names.js";
import { useSession } from "../state/session.js";
import { GuessPicker, GuessTick } from "./guess.js";
import { SUBJECTS } from "./subjects.js";

/** The ways to name a model other than by a yes or no. */
export const MODEL_KEYS = ["score", "threshold", "scoreDirection", "predicted", "actual", "classes"];

export function BaselineFields() {
  const { options, columns, set } = useSession();
  // A model of numbers is a whole column, with nothing to cut.
  if (isAnswered(options.predicted))
    return (
      <>
        <Select
          label="Old number"
          none="Choose a column"
          value={typeof options.baseline === "string" ? options.baseline : ""}
          choices={columnChoices(columns)}
          onChange={(baseline) => set({ baseline })}
        />
        <ProblemBeside keys={["baseline"]} />
      </>
    );
  return (
    <>
      <ConditionOption option="baseline" isQuiet holdsNames={options.classes === true} />
      <MoreOptions
        summary="Name its score and threshold apart"
        keys={["baselineScore", "baselineThreshold"]}
      />
    </>
  );
}

/** A model's decisions, or its scores where the job cuts those by itself. */
type Model = { readonly condition: Condition; readonly score?: never } | { readonly score: string };

function Models() {
  const { job, table, options, columns, set } = useSession();
  const [isAdding, setIsAdding] = useState(false);
  const models: Model[] = [
    ...valuesOf<Condition>(options.prediction).map((condition) => ({ condition })),
    ...(takesScores(job) ? valuesOf(options.score).map((score) => ({ score })) : []),
  ];
  const slots: (Model | undefined)[] = models.length === 0 || isAdding ? [...models, undefined] : models;
  function change(place: number, model: Model | undefined) {
    const all = slots.with(place, model).flatMap((each) => each ?? []);
    setIsAdding(false);
    set({
      prediction: all.flatMap((each) => ("condition" in each ? each.condition : [])),
      ...(takesScores(job) && { score: all.flatMap(({ score }) => score ?? []) }),
    });
  }
  function choose(place: number, name: string) {
    const column = profileFor(name, columns);
    if (column && isScale(column) && takesScores(job)) return change(place, { score: name });
    change(place, column && { condition: options.classes ? name : likelyDecision(job, column) });
  }
  return (
    <ControlOf keys={takesScores(job) ? ["prediction", "score"] : ["prediction"]}>
      {slots.map((model, place) => {
        const condition = model && "condition" in model ? model.condition : undefined;
        const column = profileFor(condition ?? model?.score, columns);
        return (
          <div key={place} class="picker">
            <ConditionPicker
              label={`${labelOf("prediction")}${place > 0 ? ` ${place + 1}` : ""}`}
              isQuiet
              none={place > 0 ? "None" : "Choose a column"}
              condition={condition ?? model?.score}
              holdsNames={options.classes === true || model?.score !== undefined}
              onChoose={(name) => choose(place, name)}
              onChange={(each) => change(place, each ? { condition: each } : undefined)}
            />
            {job === "impact" && model?.score && <p>Those who score above the median count as selected.</p>}
            {job === "impact" && column && condition && !isScale(column) && looksUnwanted(column) && (
              <p class={condition === column.name ? "caution" : "hint"}>
                {shown(
                  `By its name, ${quote(column.name)} says who was turned away. Mark as “yes” those who were not.`,
                )}
              </p>
            )}
            {takesScores(job) && column && isScale(column) && (
              <Button
                look="link"
                onClick={() =>
                  change(
                    place,
                    condition ? { score: column.name } : { condition: likelyDecision(job, column) },
                  )
                }
              >
                {!condition
                  ? "Give a cut of your own"
                  : job === "impact"
                    ? "Use the median"
                    : "Cut it like the others"}
              </Button>
            )}
          </div>
        );
      })}
      <ProblemBeside keys={takesScores(job) ? ["prediction", "score"] : ["prediction"]} />
      {"baseline" in table && slots.at(-1) && (
        <p>
          <Button look="link" onClick={() => setIsAdding(true)}>
            Add another new model
          </Button>
        </p>
      )}
    </ControlOf>
  );
}

const YES_IS = [
  ["good", "Good, like a job or a loan"],
  ["bad", "Bad, like a ban or a flag"],
  ["", "Neither, or it depends"],
] as const;

function Meaning() {
  const { job, options, set } = useSession();
  if (isAnswered(options.predicted) && !isAnswered(options.yesMeans || options.yesIs)) return null;
  return (
    <div class="apart">
      <OptionControls keys={["yesMeans"]} />
      {(job !== "impact" || isAnswered(options.yesIs)) && (
        <ControlOf keys={["yesIs"]}>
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
        </ControlOf>
      )}
    </div>
  );
}

export function DecisionFields() {
  const session = useSession();
  const { job, options, choices } = session;
  const isJudged = isTicked(options, "prediction");
  const hasJudge = SUBJECTS[choices.subject ?? "other"].hasJudge || isJudged;
  const cuts = ["sameRate", "threshold"];
  const isCut = "sameRate" in session.table && ["score", ...cuts].some((key) => isAnswered(options[key]));
  const shownAbove = [...(takesScores(job) && !isJudged ? ["score"] : []), ...(isCut ? cuts : [])];
  const others = MODEL_KEYS.filter((key) => offeredOption(session, key) && !shownAbove.includes(key));
  return (
    <>
      {isJudged ? <GuessPicker of="prediction" /> : <Models />}
      {isCut && <OptionControls keys={cuts} />}
      {hasJudge && <GuessTick of="prediction" />}
      <MoreOptions summary="The model gives a score, a price or other number, or a class" keys={others} />
      <Meaning />
    </>
  );
}

export function OutcomeFields() {
  const { table, options, set } = useSession();
  const [yes, no] = valuesOf(options.labelMeans);
  return (
    <>
      {isTicked(options, "label") ? (
        <GuessPicker of="label" />
      ) : (
        <ConditionOption option="label" isQuiet none="No" holdsNames={options.classes === true} hasRaters />
      )}
      <GuessTick of="label" />
      {"labelMeans" in table && isAnswered(options.label ?? options.labelProxy ?? options.labelMeans) && (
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
    </>
  );
}

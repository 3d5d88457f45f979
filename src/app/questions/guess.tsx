// Whether the group, the outcome or the like-with-like column is a guess, and what is known of the truth.
import { ROLE_NAMES, ROLES, type Role } from "../../counts/layout/roles.js";
import { shown } from "../../report/charts/look.js";
import type { Condition } from "../../spec/condition.js";
import { listOf, quote } from "../../spec/phrases.js";
import { ConditionOption, ConditionPicker, columnChoices } from "../controls/condition.js";
import { More, ProblemBeside, QuestionCard, Select, Tick, Typed } from "../controls/fields.js";
import { labelOf } from "../controls/labels.js";
import { MoreOptions, OptionControls, offeredOption } from "../controls/option.js";
import { ValueChips } from "../controls/values.js";
import { isAnswered, type SpecKeys, valuesOf } from "../jobs.js";
import { presentValues, profileFor } from "../state/conditions.js";
import { useSession } from "../state/session.js";
import { looksGuessed, trueGroupName } from "../state/suggestions.js";
import { QUALITY_KEYS } from "./places.js";

const TICKS: Readonly<Record<Role, readonly [label: string, hint: string]>> = {
  group: ["The group is a guess", "Such as race inferred from a surname."],
  prediction: ["The decision is a judge's verdict", "Such as a model that says whether a chatbot refused."],
  label: ["The true outcome is a guess", "Such as one rater's opinion, or a self-report."],
  given: ["The like-with-like column is a guess", "Such as a topic that another model assigned."],
};

const PROBABILITY_KEYS = ["calibrated", "residual"];

const TRUTH_LABEL = "Is the truth known for some rows?";

/** Whether the user has ticked "this is a guess". The option then holds "" until they choose its column. */
export const isTicked = (options: SpecKeys, role: Role) =>
  options[ROLES[role].guess] !== undefined || isAnswered(options[ROLES[role].grades]);

/** Ticking makes the chosen column the guess, and unticking gives it back. */
function ticked(options: SpecKeys, role: Role, isOn: boolean): SpecKeys {
  const { guess, grades } = ROLES[role];
  const [first, ...rest] = valuesOf<Condition>(options[role]);
  const listed = (condition: unknown) =>
    role === "label" ? condition : [condition, ...rest].filter(Boolean);
  if (isOn)
    return { [guess]: first ?? "", [role]: listed(role === "group" ? trueGroupName(first) : undefined) };
  const isLast = ROLE_NAMES.every((other) => other === role || !isTicked(options, other));
  const ofGuesses = isLast ? ["validation", ...QUALITY_KEYS] : role === "group" ? PROBABILITY_KEYS : [];
  return {
    ...Object.fromEntries([guess, grades, ...ofGuesses].map((key) => [key, undefined])),
    [role]: listed(options[guess] || undefined),
  };
}

function Probabilities() {
  const { options, columns, set } = useSession();
  const entries = valuesOf(options.groupProbability).map(
    (entry) => /^(.*?)=(.*)$/s.exec(entry)?.slice(1) ?? [entry, ""],
  );
  const slots = [...entries, ["", ""]];
  const guess = profileFor(options.groupProxy as string, columns);
  const groupFor = (column: string) =>
    (guess ? presentValues(guess, options) : []).find((value) =>
      column.toLowerCase().includes(value.toLowerCase()),
    ) ?? column.replace(/^(p|prob)[_ ]/i, "");
  const change = (place: number, group: unknown, column: string) =>
    set({
      groupProbability: slots
        .with(place, [`${group ?? ""}`, column])
        .flatMap(([name, own]) => (own ? `${name}=${own}` : [])),
    });
  return (
    <More summary="The file has each group's probability" keys={["groupProbability", ...PROBABILITY_KEYS]}>
      {slots.map(([group = "", column = ""], place) => (
        <div key={place} class="together">
          <Select
            label={`Probability ${place + 1}`}
            none={column ? "None" : "Add a column"}
            value={column}
            choices={columnChoices(columns.filter(({ kind }) => kind === "numbers"))}
            onChange={(name) => change(place, groupFor(name), name)}
          />
          {column && (
            <Typed
              label={`Group of probability ${place + 1}`}
              value={group}
              onChange={(name) => change(place, name, column)}
            />
          )}
        </div>
      ))}
      <ProblemBeside keys={["groupProbability"]} />
      <OptionControls keys={PROBABILITY_KEYS} />
    </More>
  );
}

function GuessedGroup() {
  const { options, columns, otherColumns, set } = useSession();
  const [truth = "", ...rest] = valuesOf(options.group);
  const guess = profileFor(options.groupProxy as string, columns);
  const known = [...columns, ...otherColumns].filter((column) => column !== guess);
  const isKnown = profileFor(truth, known) !== undefined;
  return (
    <>
      <Select
        label={labelOf("groupProxy")}
        none="None"
        value={`${options.groupProxy ?? ""}`}
        choices={columnChoices(columns)}
        onChange={(name) =>
          set({
            groupProxy: name,
            ...((!isKnown || name === truth) && { group: [trueGroupName(name), ...rest] }),
          })
        }
      />
      {guess && <ValueChips column={guess} />}
      <ProblemBeside keys={["groupProxy"]} />
      <Probabilities />
      <Select
        label={TRUTH_LABEL}
        none="No"
        value={isKnown ? truth : ""}
        choices={columnChoices(known)}
        onChange={(name) => set({ group: [name || trueGroupName(options.groupProxy), ...rest] })}
      />
      {rest.length === 0 && <ProblemBeside keys={["group"]} />}
    </>
  );
}

function GuessedCondition({ of: role }: { of: Exclude<Role, "group"> }) {
  const { options, columns, otherColumns, set } = useSession();
  const { guess, grades } = ROLES[role];
  const [truth, ...rest] = valuesOf<Condition>(options[role]);
  const holdsNames = role === "given" || (role === "label" && options.classes === true);
  return (
    <>
      <ConditionOption option={guess} none="None" cleared="" holdsNames={holdsNames} />
      <MoreOptions summary="The guess is a probability or a score" keys={[grades]} />
      <ConditionPicker
        label={TRUTH_LABEL}
        none="No"
        condition={truth}
        among={[...columns, ...otherColumns]}
        holdsNames={holdsNames}
        onChange={(condition) =>
          set({ [role]: role === "label" ? condition : [condition, ...rest].filter(Boolean) })
        }
      />
      <ProblemBeside keys={[role]} />
    </>
  );
}

export function GuessQuestion() {
  const session = useSession();
  const { options, columns, set } = session;
  let roles = ROLE_NAMES.filter(
    (role) => offeredOption(session, ROLES[role].guess) ?? offeredOption(session, ROLES[role].grades),
  );
  if (!isAnswered(options.given) && !isTicked(options, "given"))
    roles = roles.filter((role) => role !== "given");
  if (roles.length === 0) return null;
  const isAny = roles.some((role) => isTicked(options, role));
  const suspects = columns.filter(looksGuessed).map(({ name }) => quote(name));
  return (
    <QuestionCard
      ask="Is any of these a guess?"
      hint="A guess that errs more for one group can make a gap, or hide one. Say so, and the answer allows for it."
    >
      {!isAny && suspects.length > 0 && (
        <p class="hint">{shown(`By its name, ${listOf(suspects, "or", 3)} may be one.`)}</p>
      )}
      {roles.map((role) => (
        <div key={role}>
          <Tick
            label={TICKS[role][0]}
            hint={TICKS[role][1]}
            checked={isTicked(options, role)}
            onChange={(isOn) => set(ticked(options, role, isOn))}
          />
          {isTicked(options, role) && (
            <div class="nested">{role === "group" ? <GuessedGroup /> : <GuessedCondition of={role} />}</div>
          )}
        </div>
      ))}
      {(isAny || ["validation", "id", ...QUALITY_KEYS].some((key) => isAnswered(options[key]))) && (
        <>
          <More summary="Some rows were checked, in another file" keys={["validation", "id"]}>
            <OptionControls keys={["validation", "id"]} />
          </More>
          <MoreOptions
            summary="The quality of the guess is known"
            keys={QUALITY_KEYS.filter((key) => !PROBABILITY_KEYS.includes(key))}
          />
        </>
      )}
    </QuestionCard>
  );
}

// Whether the decision, the outcome or the like-with-like column is a guess, and what is known of the truth.
import { ROLES, type Role } from "../../counts/layout/roles.js";
import { shown } from "../../report/charts/look.js";
import type { Condition } from "../../spec/condition.js";
import { QUALITY_OPTIONS } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { ConditionOption, ConditionPicker } from "../controls/condition.js";
import { ControlOf, ProblemBeside, Tick } from "../controls/fields.js";
import { MoreOptions, offeredOption } from "../controls/option.js";
import { type SpecKeys, valuesOf } from "../jobs.js";
import { profileFor } from "../state/conditions.js";
import { isTicked, withGuessTicked } from "../state/guesses.js";
import { looksGuessed } from "../state/names.js";
import { useSession } from "../state/session.js";

type Guessable = { readonly of: Exclude<Role, "group"> };

const TICKS = {
  prediction: ["The decision is a judge's verdict", "Such as a model that says whether a chatbot refused."],
  label: ["The true outcome is a guess", "Such as one rater's opinion, or a self-report."],
  given: ["The like-with-like column is a guess", "Such as a topic that another model assigned."],
} as const;

export const TRUTH_LABEL = "Is the truth known for some rows?";

const holdsNames = (role: Role, options: SpecKeys) =>
  role === "given" || (role === "label" && options.classes === true);

/** The column of the guess, which stands where the true column would be chosen. */
export function GuessPicker({ of: role }: Guessable) {
  const { options } = useSession();
  return <ConditionOption option={ROLES[role].guess} cleared="" holdsNames={holdsNames(role, options)} />;
}

export function GuessTick({ of: role }: Guessable) {
  const session = useSession();
  const { options, columns, otherColumns, set } = session;
  const { guess, grades } = ROLES[role];
  if (!offeredOption(session, guess) && !isTicked(options, role)) return null;
  const [truth, ...rest] = valuesOf<Condition>(options[role]);
  const column = profileFor(truth, columns);
  const [label, hint] = TICKS[role];
  return (
    <>
      <Tick
        label={label}
        hint={hint}
        checked={isTicked(options, role)}
        onChange={(isOn) => set(withGuessTicked(options, role, isOn))}
      />
      {!isTicked(options, role) && column && looksGuessed(column) && (
        <p class="caution">{shown(`By its name, ${quote(column.name)} may be a guess.`)}</p>
      )}
      {isTicked(options, role) && (
        <div class="nested">
          <MoreOptions summary="The guess is a probability or a score" keys={[grades]} />
          <ControlOf keys={[role]}>
            <ConditionPicker
              label={TRUTH_LABEL}
              none="No"
              condition={truth}
              among={[...columns, ...otherColumns]}
              holdsNames={holdsNames(role, options)}
              hasRaters
              onChange={(condition) =>
                set({ [role]: role === "label" ? condition : [condition, ...rest].filter(Boolean) })
              }
            />
            <ProblemBeside keys={[role]} />
          </ControlOf>
        </div>
      )}
    </>
  );
}

const { calibrated: _calibrated, residual: _residual, ...STATED } = QUALITY_OPTIONS;

export function TruthFields() {
  return (
    <>
      <MoreOptions summary="Some rows were checked, in another file" keys={["validation", "id"]} />
      <MoreOptions summary="The quality of the guess is known" keys={Object.keys(STATED)} />
    </>
  );
}

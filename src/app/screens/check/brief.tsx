// What the lead tells the checkers, and lets them see.
import { columnChoices } from "../../controls/condition.js";
import { QuestionCard, Select, Tick, TYPINGS, Typed, type Typing } from "../../controls/fields.js";
import { labelOf } from "../../controls/labels.js";
import { type Checks, guessedRoles } from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { blindColumns, changeChecks, stillBlind, usualQuestion } from "./asking.js";

const PARAGRAPHS: Typing = { ...TYPINGS.text, mode: "lines" };

export function Brief({ checks }: { checks: Checks }) {
  const session = useSession();
  const set = (patch: Partial<Checks>) => changeChecks(session, (now) => ({ ...now, ...patch }));
  const { id, keep } = checks;
  const visible = blindColumns(session);
  return (
    <div class="brief">
      <QuestionCard
        ask="What should a checker decide?"
        hint="Checkers see both on every row, here and in a sheet."
      >
        <Typed
          label="Question"
          placeholder={usualQuestion(guessedRoles(session.inUse)[0] ?? "label", session)}
          value={checks.question}
          onChange={(question) => set({ question: question as string })}
        />
        <Typed
          label="Guidance"
          placeholder="Such as what counts, and what to do in a hard case"
          typing={PARAGRAPHS}
          value={checks.guidance}
          onChange={(guidance) => set({ guidance: guidance as string })}
        />
      </QuestionCard>
      <QuestionCard
        ask="What do they need to see, to judge a row?"
        hint="The columns of the audit itself stay hidden, since they could sway them. So could any other guess."
      >
        {visible.map(
          ({ name }) =>
            name !== id && (
              <Tick
                key={name}
                label={name}
                checked={keep.includes(name)}
                onChange={(isOn) =>
                  set({ keep: isOn ? [...keep, name] : keep.filter((each) => each !== name) })
                }
              />
            ),
        )}
        {stillBlind(session, checks).length === 0 && id !== "" && (
          <p class="hint">With nothing ticked they see only the id, to look up elsewhere.</p>
        )}
        {checks.waves.length === 0 && (
          <Select
            label={labelOf("id")}
            none="Choose a column"
            value={id}
            choices={columnChoices(visible)}
            onChange={(name) => set({ id: name })}
          />
        )}
        {id === "" && (
          <p class="caution">
            Each row needs an id of its own. If the file has none, add a column of row numbers and open it
            again.
          </p>
        )}
      </QuestionCard>
    </div>
  );
}

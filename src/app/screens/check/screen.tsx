// Checking rows: a budget and what it should buy, then the rows of each wave.
import { useState } from "preact/hooks";
import { shown } from "../../../report/charts/look.js";
import { forecastTable } from "../../../report/commands/plan.js";
import { TableElement } from "../../../report/render/elements.js";
import { counted } from "../../../spec/phrases.js";
import { columnChoices } from "../../controls/condition.js";
import { Button, QuestionCard, Select, Tick, TYPINGS, Typed } from "../../controls/fields.js";
import { inPageWords, labelOf } from "../../controls/labels.js";
import { ProblemBox, Progress } from "../../controls/status.js";
import { checksFileName, nextPlace, withoutLastAnswer, withTruthsNamed } from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { goTo } from "../../state/steps.js";
import { likelyId } from "../../state/suggestions.js";
import { askWorker, useRequest } from "../../state/worker-client.js";
import type { Problem } from "../../worker/messages.js";
import { RowToCheck } from "./row.js";
import { blindColumns, likelyKeep, Transfer } from "./transfer.js";

const FIRST_BUDGET = 300;
const FORECAST_DELAY_MS = 300;

function WaveDone() {
  const { checks } = useSession();
  return (
    <div class="invitation">
      <p role="status">Wave {checks.value?.waves.length} is done.</p>
      <div class="actions">
        <Button look="button primary" onClick={() => goTo("answer")}>
          See the corrected answer
        </Button>
        <Button look="link" onClick={() => checks.update((now) => now && withoutLastAnswer(now))}>
          Undo the last answer
        </Button>
      </div>
    </div>
  );
}

function Planning() {
  const session = useSession();
  const { inputs, inUse, checks } = session;
  const visible = blindColumns(session);
  const [budget, setBudget] = useState<unknown>(checks.value?.budget ?? FIRST_BUDGET);
  const [id, setId] = useState(checks.value?.id ?? `${inUse.id ?? likelyId(visible) ?? ""}`);
  const [keep, setKeep] = useState(checks.value?.keep ?? likelyKeep(session, id));
  const [picking, setPicking] = useState<{ isPending: boolean; problem?: Problem }>({ isPending: false });
  const asked = inputs && { ...inputs, options: { ...withTruthsNamed(inputs.options), id, budget } };
  const forecast = useRequest("planChecks", budget === undefined ? null : asked, FORECAST_DELAY_MS);
  const planned = (forecast.value ?? forecast.earlier?.value)?.result;
  const problem = picking.problem ?? forecast.problem;
  const isSpent = planned !== undefined && planned.forecast?.budget === planned.checked;

  async function start() {
    if (!asked) return;
    setPicking({ isPending: true });
    const { value, problem } = await askWorker("planChecks", {
      ...asked,
      options: { ...asked.options, out: checksFileName(asked.data.name) },
    });
    setPicking({ isPending: false, problem });
    if (value)
      checks.update((now) => ({
        id,
        truths: value.result.columns,
        keep,
        budget: Number(budget),
        waves: [...(now?.waves ?? []), value.rows],
      }));
  }
  function onChange<T>(set: (value: T) => void) {
    return (value: T) => {
      setPicking({ isPending: false });
      set(value);
    };
  }

  return (
    <>
      <h1>Check some rows</h1>
      {checks.value ? (
        <WaveDone />
      ) : (
        <p class="lead">
          You judge a few rows with care, without seeing the guess or the decision. That shows how the guess
          errs, and corrects the answer.
        </p>
      )}
      <QuestionCard
        ask={checks.value ? "Check another wave?" : "How many rows can you check?"}
        hint={
          planned?.checked
            ? `The number includes the ${counted(planned.checked, "row")} checked so far.`
            : "A third of them come first, and their answers steer the choice of the rest."
        }
      >
        <Typed
          label={labelOf("budget")}
          typing={TYPINGS.number}
          value={budget}
          onChange={onChange(setBudget)}
        />
        {problem && problem.option !== "id" && <ProblemBox problem={problem} />}
        {!planned && <Progress request={forecast} words="Working out what that should buy" />}
        {planned && (
          <div class={forecast.isPending ? "stale" : undefined} inert={forecast.isPending}>
            {forecastTable(planned).map(
              (block) => block.kind === "table" && <TableElement key="forecast" block={block} />,
            )}
            <p class="hint">
              A narrower interval is a surer answer.{" "}
              {planned.warnings
                .filter(({ code }) => /^(forecast|budget)-/.test(code))
                .map((warning) => shown(`${inPageWords(warning)} `))}
            </p>
            {isSpent && <p>That many are checked already. Raise the number to go on.</p>}
          </div>
        )}
      </QuestionCard>
      <QuestionCard
        ask="What do you need to see, to judge a row?"
        hint="The columns of the audit itself stay hidden, since they could sway you."
      >
        {!checks.value && (
          <Select
            label={labelOf("id")}
            none="Choose a column"
            value={id}
            choices={columnChoices(visible)}
            onChange={onChange(setId)}
          />
        )}
        {keep.length === 0 && id !== "" && (
          <p class="hint">With nothing ticked you see only the id, to look up elsewhere.</p>
        )}
        {id === "" && (
          <p class="caution">
            Each row needs an id of its own. If the file has none, add a column of row numbers and open it
            again.
          </p>
        )}
        {problem?.option === "id" && <ProblemBox problem={problem} />}
        {visible.map(
          ({ name }) =>
            name !== id && (
              <Tick
                key={name}
                label={name}
                checked={keep.includes(name)}
                onChange={(isOn) => setKeep(isOn ? [...keep, name] : keep.filter((each) => each !== name))}
              />
            ),
        )}
      </QuestionCard>
      <Progress request={{ isPending: picking.isPending, retry: start }} words="Picking the rows" />
      <div class="actions onward">
        {!picking.isPending && !isSpent && (
          <Button look={checks.value ? "button" : "button primary"} onClick={start}>
            {checks.value ? "Start the next wave" : "Start checking"}
          </Button>
        )}
        <a href="#answer">Back to the answer</a>
      </div>
    </>
  );
}

export function CheckScreen() {
  const { isGuessed, inputs, checks } = useSession();
  if (!isGuessed || !inputs)
    return (
      <>
        <h1>Check some rows</h1>
        {!isGuessed && <p>No column is marked as a guess, so there is nothing to check.</p>}
        <a href="#answer">Back to the answer</a>
      </>
    );
  const place = checks.value && nextPlace(checks.value);
  return (
    <>
      {checks.value && place ? (
        <RowToCheck checks={checks.value} {...place} />
      ) : (
        <Planning key={checks.value?.waves.length} />
      )}
      <Transfer />
    </>
  );
}

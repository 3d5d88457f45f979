// The definition to be judged by, and the gap that matters.
import { useState } from "preact/hooks";
import type { Need } from "../../counts/layout/roles.js";
import { walkCompass } from "../../fairness/compass.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { METRICS } from "../../fairness/metrics.js";
import { shown } from "../../report/charts/look.js";
import { CRITERION_NAMES, type CriterionName, DEFAULT_TOLERANCE } from "../../spec/options.js";
import {
  Button,
  ControlOf,
  type Listed,
  More,
  ProblemBeside,
  SelectSeveral,
  Tick,
  TYPINGS,
  Typed,
  type Typing,
} from "../controls/fields.js";
import { hintOf, labelOf } from "../controls/labels.js";
import { MoreOptions } from "../controls/option.js";
import { hasOwnUnits, inPoints, isAnswered, type SpecKeys, valuesOf } from "../jobs.js";
import { presentValues, profileFor } from "../state/conditions.js";
import { type Session, useSession } from "../state/session.js";

/** The options that can meet each of a metric's needs. */
const MET_BY: Readonly<Record<Need, readonly string[]>> = {
  prediction: ["prediction", "threshold", "predictionProxy", "predictionProxyScore"],
  label: ["label", "labelProxy", "labelProxyScore"],
  score: ["score"],
  outcome: ["outcome"],
  predicted: ["predicted"],
  actual: ["actual"],
};

function isPossible(name: CriterionName, options: SpecKeys): boolean {
  const { metrics, needsGiven } = CRITERIA[name];
  const lists = metrics.flatMap((metric) => METRICS[metric].needs.map((need) => MET_BY[need]));
  if (needsGiven) lists.push(["given", "givenProxy", "givenProxyScore"]);
  return lists.every((keys) => keys.some((key) => isAnswered(options[key])));
}

function Compass() {
  const { answer, set } = useSession();
  const [answers, setAnswers] = useState<readonly string[]>([]);
  const { next, criterion } = walkCompass(answers);
  function give(all: readonly string[]) {
    setAnswers(all);
    const walk = walkCompass(all);
    if (walk.criterion) set({ criterion: [walk.criterion], reasoning: walk.reasoning });
    document.getElementById("compass")?.focus();
  }
  const evidence = next && answer.value?.evidence[next.node];
  return (
    <div class="nested" id="compass" tabIndex={-1} aria-live="polite">
      {criterion && (
        <p>
          Your answers lead to <b>{CRITERIA[criterion].title.toLowerCase()}</b>. It is now ticked, and the
          report records why.
        </p>
      )}
      {next && (
        <>
          <p>
            <b>{next.question}</b>
          </p>
          <p class="hint">
            {next.help} {evidence && shown(evidence)}
          </p>
        </>
      )}
      <div class="actions">
        {next?.answers.map(({ answer: own, meaning }) => (
          <Button key={`${next.node}=${own}`} onClick={() => give([...answers, `${next.node}=${own}`])}>
            {meaning}
          </Button>
        ))}
        {answers.length > 0 && (
          <Button look="link" onClick={() => give(answers.slice(0, -1))}>
            Previous question
          </Button>
        )}
      </div>
    </div>
  );
}

const POINTS: Typing = {
  read(text) {
    const points = TYPINGS.number.read(text.replace(/\s*(%|pp|points?)\s*$/i, ""));
    return typeof points === "number" ? Number((points / 100).toPrecision(12)) : points;
  },
  write: (value) => TYPINGS.number.write(typeof value === "number" ? inPoints(value) : value),
  mode: "decimal",
};

/** A percentage could be of the amount or be the unit itself, so it is not read. */
const OWN_UNITS: Typing = {
  ...TYPINGS.number,
  read: (text) => (text.includes("%") ? text : TYPINGS.number.read(text)),
};

function Reference() {
  const { options, columns, set } = useSession();
  const groups = valuesOf(options.group);
  const choices = groups.flatMap((group, place) => {
    const column =
      profileFor(group, columns) ??
      (place === 0 ? profileFor(options.groupProxy as string, columns) : undefined);
    const isBanded = valuesOf(options.bands).some((entry) => entry.startsWith(`${group}=`));
    const values = column && !isBanded ? presentValues(column, options) : [];
    return values.map(
      (value): Listed => (groups.length > 1 ? [`${group}:${value}`, `${group}: ${value}`] : [value, value]),
    );
  });
  return (
    <ControlOf keys={["reference"]}>
      <SelectSeveral
        label={labelOf("reference")}
        hint={hintOf("reference")}
        none="The largest group"
        most={groups.length}
        values={valuesOf(options.reference)}
        choices={choices}
        onChange={(reference) => set({ reference })}
      />
      <ProblemBeside keys={["reference"]} />
    </ControlOf>
  );
}

export const offeredCriteria = ({ options, inUse }: Session) =>
  CRITERION_NAMES.filter((name) => valuesOf(options.criterion).includes(name) || isPossible(name, inUse));

export function DefinitionFields() {
  const session = useSession();
  const chosen = valuesOf<CriterionName>(session.options.criterion);
  const tick = (name: CriterionName, isOn: boolean) =>
    session.set({
      criterion: isOn ? [...chosen, name] : chosen.filter((each) => each !== name),
      reasoning: undefined,
    });
  return (
    <>
      {offeredCriteria(session).map((name) => (
        <Tick
          key={name}
          label={CRITERIA[name].asks}
          hint={CRITERIA[name].title}
          checked={chosen.includes(name)}
          onChange={(isOn) => tick(name, isOn)}
        />
      ))}
      <ProblemBeside keys={["criterion"]} />
      <More summary="Help me choose">
        <Compass />
      </More>
    </>
  );
}

export function ToleranceFields() {
  const { table, options, set } = useSession();
  const inOwnUnits = hasOwnUnits(options);
  return (
    <>
      <Typed
        label={inOwnUnits ? "Tolerance, in the model's own units" : "Tolerance, in percentage points"}
        typing={inOwnUnits ? OWN_UNITS : POINTS}
        placeholder={inOwnUnits || isAnswered(options.minRatio) ? undefined : POINTS.write(DEFAULT_TOLERANCE)}
        value={options.tolerance}
        onChange={(tolerance) => set({ tolerance })}
      />
      <ProblemBeside keys={["tolerance"]} />
      {"reference" in table && <Reference />}
      <MoreOptions summary="Judge by a ratio" keys={["minRatio"]} />
    </>
  );
}

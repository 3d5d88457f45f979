// The groups, which a column records or which are inferred.
import { shown } from "../../report/charts/look.js";
import { listOf, quote } from "../../spec/phrases.js";
import { columnChoices } from "../controls/condition.js";
import { ControlOf, More, ProblemBeside, Select, SelectSeveral, Tick, Typed } from "../controls/fields.js";
import { labelOf } from "../controls/labels.js";
import { MoreOptions, OptionControls, offeredOption } from "../controls/option.js";
import { OrderOfDates, ValueChips } from "../controls/values.js";
import { isAnswered, valuesOf } from "../jobs.js";
import { isScale, pooledProfile, profileFor, ratersIn } from "../state/conditions.js";
import {
  groupOfProbability,
  holdsShares,
  isGroupInferred,
  isTicked,
  likelyGroupGuess,
  likelyProbabilities,
  probabilityColumns,
  unknownTruthName,
  withInferredGroup,
} from "../state/guesses.js";
import { looksGuessed } from "../state/names.js";
import { useSession } from "../state/session.js";
import { likelyBands } from "../state/suggestions.js";
import { TRUTH_LABEL } from "./guess.js";

const bandColumn = (entry: string) => entry.replace(/=[^=]*$/, "");

function RecordedGroups() {
  const { job, options, columns, set } = useSession();
  const groups = valuesOf(options.group);
  const bands = valuesOf(options.bands);
  const slots = [...groups, ""];
  const edgesOf = (name: string) => bands.find((entry) => bandColumn(entry) === name)?.slice(name.length + 1);
  const bandsWithout = (name: string) => bands.filter((entry) => bandColumn(entry) !== name);

  function choose(place: number, name: string) {
    const column = profileFor(name, columns);
    const old = slots[place] ?? "";
    // The subgroup search cuts numbers into bands by itself.
    const cut = column && isScale(column) && job !== "subgroups" ? [`${name}=${likelyBands(column)}`] : [];
    const group = slots.with(place, name).filter(Boolean);
    const isStillUsed = (reference: string) => groups.length > 1 && !reference.startsWith(`${old}:`);
    set({
      group,
      // These say what the first attribute is, so they are settled with it.
      groupProxy: options.groupProxy,
      groupProbability: options.groupProbability,
      bands: [...bandsWithout(old), ...cut],
      ...(old && { reference: valuesOf(options.reference).filter(isStillUsed) }),
      ...(group.length < 2 && { intersect: undefined }),
    });
  }

  return (
    <>
      {slots.map((group, place) => {
        if (place === 0 && isGroupInferred(options))
          return <p key="inferred">{shown(`${quote(group)}, which is inferred as you say below.`)}</p>;
        const column = profileFor(group, columns);
        const isBare = column?.name === group;
        return (
          <div key={place} class="picker">
            <Select
              label={place > 0 ? `Groups ${place + 1}` : "Groups"}
              isQuiet
              none={group ? "None" : place > 0 ? "Add another column" : "Choose a column"}
              value={group}
              choices={columnChoices(columns).filter(([name]) => name === group || !groups.includes(name))}
              onChange={(name) => choose(place, name)}
            />
            {column && <ValueChips column={column} />}
            {column &&
              isBare &&
              (isScale(column) || column.kind === "dates" || edgesOf(group) !== undefined) && (
                <ControlOf keys={["bands"]}>
                  <Typed
                    label={`Start a new band of ${shown(group)} at`}
                    hint="Rising values, with commas between them."
                    value={edgesOf(group)}
                    onChange={(edges) =>
                      set({ bands: [...bandsWithout(group), ...(edges ? [`${group}=${edges}`] : [])] })
                    }
                  />
                </ControlOf>
              )}
            {column && <OrderOfDates column={column} />}
          </div>
        );
      })}
      {bands.some((entry) => !groups.includes(bandColumn(entry))) ? (
        <OptionControls keys={["bands"]} />
      ) : (
        <ProblemBeside keys={["bands"]} />
      )}
      <ProblemBeside keys={["group"]} />
      {(groups.length > 1 || options.intersect === true) && <OptionControls keys={["intersect"]} />}
    </>
  );
}

function Probabilities() {
  const { options, columns, otherColumns, set } = useSession();
  const entries = probabilityColumns(options);
  const slots = [...entries, ["", ""] as const];
  function change(place: number, group: unknown, column: string) {
    const groupProbability = slots
      .with(place, [`${group ?? ""}`, column])
      .flatMap(([name, own]) => (own ? `${name}=${own}` : []));
    set(withInferredGroup(options, { groupProbability }, [...columns, ...otherColumns]));
  }
  const pickers = slots.map(([group, column], place) => (
    <div key={place} class="together">
      <Select
        label={`Probability ${place + 1}`}
        none={column ? "None" : "Add a column"}
        value={column}
        choices={columnChoices(columns.filter(({ kind }) => kind === "numbers"))}
        onChange={(name) => change(place, groupOfProbability(name, columns), name)}
      />
      {column && (
        <Typed
          label={`Group of probability ${place + 1}`}
          value={group}
          onChange={(name) => change(place, name, column)}
        />
      )}
    </div>
  ));
  return (
    <div class="nested">
      {entries.length > 0 && (
        <p>{shown(`${listOf(entries.map(([group, column]) => `${quote(column)} for ${group}`))}.`)}</p>
      )}
      <More summary="Change these columns" startsOpen={entries.length === 0}>
        {pickers}
      </More>
      <ProblemBeside keys={["groupProbability"]} />
      <MoreOptions summary="Assume something of the probabilities" keys={["calibrated", "residual"]} />
    </div>
  );
}

function InferredGroup() {
  const { options, columns, otherColumns, set } = useSession();
  const all = [...columns, ...otherColumns];
  const [truth = "", ...rest] = valuesOf(options.group);
  const guess = profileFor(options.groupProxy as string | undefined, columns);
  const known = all.filter((column) => column !== guess);
  const chosen = pooledProfile(truth, known) ? ratersIn(truth, known) : [];
  const change = (patch: Parameters<typeof withInferredGroup>[1]) =>
    set(withInferredGroup(options, patch, all));
  const likelyGuess = () =>
    (looksGuessed({ name: truth }) && profileFor(truth, columns)?.name) || likelyGroupGuess(columns);
  const hasProbabilities = options.groupProbability !== undefined;
  return (
    <>
      {(hasProbabilities || columns.some(holdsShares)) && (
        <ControlOf keys={["groupProbability"]}>
          <Tick
            label="The file has each group's probability"
            hint="Such as the chance of each race, from a surname and an address."
            checked={hasProbabilities}
            onChange={(isOn) => change({ groupProbability: isOn ? likelyProbabilities(columns) : undefined })}
          />
          {hasProbabilities && <Probabilities />}
        </ControlOf>
      )}
      <ControlOf keys={["groupProxy"]}>
        <Tick
          label="The group is a guess"
          hint="Such as the likeliest race, or a dialect that a model assigned."
          checked={options.groupProxy !== undefined}
          onChange={(isOn) => change({ groupProxy: isOn ? (likelyGuess() ?? "") : undefined })}
        />
        {options.groupProxy !== undefined && (
          <div class="nested">
            <Select
              label={labelOf("groupProxy")}
              none="Choose a column"
              value={`${options.groupProxy}`}
              choices={columnChoices(columns)}
              onChange={(groupProxy) => change({ groupProxy })}
            />
            {guess && <ValueChips column={guess} />}
            <ProblemBeside keys={["groupProxy"]} />
          </div>
        )}
      </ControlOf>
      {isGroupInferred(options) && (
        <SelectSeveral
          label={TRUTH_LABEL}
          none="No"
          another="Add another rater's column"
          values={chosen}
          choices={columnChoices(known)}
          onChange={(names) =>
            set({
              groupProxy: options.groupProxy,
              groupProbability: options.groupProbability,
              group: [
                names.join() || unknownTruthName(options, all),
                ...rest.filter((name) => !names.includes(name)),
              ],
            })
          }
        />
      )}
    </>
  );
}

export function GroupsFields() {
  const session = useSession();
  const { options } = session;
  const canInfer = offeredOption(session, "groupProxy") || isTicked(options, "group");
  return (
    <>
      <RecordedGroups />
      {canInfer && <InferredGroup />}
      {!isAnswered(options.groupProbability) && (
        <OptionControls keys={["calibrated", "residual"].filter((key) => isAnswered(options[key]))} />
      )}
    </>
  );
}

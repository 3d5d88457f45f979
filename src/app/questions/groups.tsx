import { shown } from "../../report/charts/look.js";
import { quote } from "../../spec/phrases.js";
import { columnChoices } from "../controls/condition.js";
import { ProblemBeside, QuestionCard, Select, Typed } from "../controls/fields.js";
import { OptionControls } from "../controls/option.js";
import { ValueChips } from "../controls/values.js";
import { valuesOf } from "../jobs.js";
import { isScale, profileFor } from "../state/conditions.js";
import { useSession } from "../state/session.js";
import { likelyBands } from "../state/suggestions.js";
import { isTicked } from "./guess.js";

const bandColumn = (entry: string) => entry.replace(/=[^=]*$/, "");

export function GroupsQuestion() {
  const { job, options, columns, set } = useSession();
  const groups = valuesOf(options.group);
  const bands = valuesOf(options.bands);
  const isGuessed = isTicked(options, "group");
  const slots = [...groups, ""];
  const edgesOf = (name: string) => bands.find((entry) => bandColumn(entry) === name)?.slice(name.length + 1);
  const bandsWithout = (name: string) => bands.filter((entry) => bandColumn(entry) !== name);

  function choose(place: number, name: string) {
    const column = profileFor(name, columns);
    const old = slots[place] ?? "";
    // The subgroup search cuts numbers into bands by itself.
    const cut = column && isScale(column) && job !== "subgroups" ? [`${name}=${likelyBands(column)}`] : [];
    const group = slots.with(place, name).filter(Boolean);
    set({
      group,
      bands: [...bandsWithout(old), ...cut],
      ...(old && { reference: undefined }),
      ...(group.length < 2 && { intersect: undefined }),
    });
  }

  return (
    <QuestionCard
      ask="Whom do you want to compare?"
      hint={
        job === "subgroups"
          ? "Add every column that could define a subgroup."
          : "A column such as sex, race or age."
      }
      keys={["group"]}
    >
      {slots.map((group, place) => {
        if (place === 0 && isGuessed)
          return <p key="guessed">{shown(quote(group))}, through a guess: see the last question.</p>;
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
                <Typed
                  label={`Start a new band of ${shown(group)} at`}
                  hint="Rising values, with commas between them."
                  value={edgesOf(group)}
                  onChange={(edges) =>
                    set({ bands: [...bandsWithout(group), ...(edges ? [`${group}=${edges}`] : [])] })
                  }
                />
              )}
          </div>
        );
      })}
      <ProblemBeside keys={isGuessed && groups.length === 1 ? ["bands"] : ["group", "bands"]} />
      {(groups.length > 1 || options.intersect === true) && <OptionControls keys={["intersect"]} />}
    </QuestionCard>
  );
}

// Which rows are used, and which are set beside each other.
import { ConditionOption } from "../controls/condition.js";
import { OptionControls } from "../controls/option.js";
import { OrderOfDates } from "../controls/values.js";
import { isAnswered } from "../jobs.js";
import { profileFor } from "../state/conditions.js";
import { isTicked } from "../state/guesses.js";
import { useSession } from "../state/session.js";
import { GuessPicker, GuessTick } from "./guess.js";

export function DatesFields() {
  const { options, columns } = useSession();
  const column = profileFor(options.date as string | undefined, columns);
  return (
    <>
      <div class="together">
        <OptionControls keys={["date", "every"]} />
      </div>
      {column && <OrderOfDates column={column} />}
    </>
  );
}

export const ControlsFields = () => <OptionControls keys={["adjust"]} isQuiet />;

export function LikeWithLikeFields() {
  const { options } = useSession();
  return (
    <>
      {isTicked(options, "given") ? (
        <GuessPicker of="given" />
      ) : (
        <ConditionOption option="given" isQuiet none="No" holdsNames another="Add another column" />
      )}
      <GuessTick of="given" />
    </>
  );
}

export function PairsFields() {
  const { options } = useSession();
  return (
    <>
      <OptionControls keys={["pair"]} isQuiet />
      {isAnswered(options.pair) && <OptionControls keys={["full"]} />}
    </>
  );
}

export const WhereFields = () => (
  <ConditionOption
    option="where"
    isQuiet
    none="Every row"
    marks={["Keep", "Leave out"]}
    another="Add another column"
  />
);

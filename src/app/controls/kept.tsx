// Choices that are kept, though they do not fit what is now in use.
import { shown } from "../../report/charts/look.js";
import { listOf, quote } from "../../spec/phrases.js";
import { isAnswered } from "../jobs.js";
import { valueWords } from "../state/account.js";
import { useSession } from "../state/session.js";
import { SPEAK_OF } from "../state/set-aside.js";
import { Button } from "./fields.js";
import { accountLabelOf } from "./labels.js";

/** The answers that were given for another file or column, of those in `keys` or of all. */
export function SetAside({ keys }: { keys?: readonly string[] }) {
  const { setAside, choices, table, columns, set, forget } = useSession();
  return (
    <>
      {Object.keys(SPEAK_OF).map((thing) => {
        const own = setAside.flatMap(([key, of]) =>
          of === thing && key in table && isAnswered(choices.options[key]) && (keys?.includes(key) ?? true)
            ? key
            : [],
        );
        if (own.length === 0) return null;
        const words = own.map((key) =>
          key === "tolerance"
            ? accountLabelOf(key)
            : `${accountLabelOf(key)}: ${valueWords(key, table[key], choices.options, columns)}`,
        );
        return (
          <div key={thing} class="caution">
            <p>{shown(`Not used, since you gave it for another ${thing}. ${words.join(". ")}.`)}</p>
            <div class="actions">
              <Button onClick={() => set(Object.fromEntries(own.map((key) => [key, choices.options[key]])))}>
                Use it for this {thing}
              </Button>
              <Button look="link" onClick={() => forget(own)}>
                Forget it
              </Button>
            </div>
          </div>
        );
      })}
    </>
  );
}

export function LackingColumns() {
  const session = useSession();
  const { lackedColumns: lacking, description, answer, data, previous } = session;
  // A path into nested data may name a column that the first screen does not list.
  if (lacking.length === 0 || answer.value) return null;
  const place =
    description.value?.sheet === undefined ? data?.name : `The sheet ${quote(description.value.sheet)}`;
  return (
    <div class="caution" role="status">
      <p>
        {shown(
          `${place} has no column ${listOf(lacking.map(quote), "or", 6)}. Your choices are kept, and work again with a file that has ${lacking.length > 1 ? "them" : "it"}.`,
        )}
      </p>
      <div class="actions">
        {previous && previous !== data && (
          <Button onClick={() => session.showData(previous)}>{shown(`Go back to ${previous.name}`)}</Button>
        )}
        <Button onClick={session.startAfresh}>Start afresh with this file</Button>
      </div>
    </div>
  );
}

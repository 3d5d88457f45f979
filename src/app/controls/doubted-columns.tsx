// The doubts that stop a pass and are about a whole column, each with the ways to settle it.
import { DOUBT_CODES, isDoubt } from "../../counts/clean/doubts.js";
import { shown } from "../../report/charts/look.js";
import { messageParts } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import { valuesOf } from "../jobs.js";
import { useSession } from "../state/session.js";
import { Button } from "./fields.js";
import { inPageWords } from "./labels.js";

/** What a doubt proposes for an option. */
const proposed = (doubt: Notice, option: string) =>
  messageParts(doubt).flatMap(
    (part) => (part.kind === "option" && part.option === option && part.value) || [],
  );

export function DoubtedColumns() {
  const { answer, options, set } = useSession();
  const doubts = (answer.value?.warnings ?? []).filter(
    (warning) => isDoubt(warning) && warning.code !== DOUBT_CODES.value,
  );
  return (
    <>
      {doubts.map((doubt) => {
        const [[count], [meant]] = [proposed(doubt, "count"), proposed(doubt, "accept")];
        return (
          <div key={doubt.message} class="caution">
            <p>
              {shown(
                count
                  ? `Nothing can pass until you say whether ${quote(count)} counts people.`
                  : inPageWords(doubt),
              )}
            </p>
            <div class="actions">
              {count && <Button onClick={() => set({ count })}>It counts people</Button>}
              {meant && (
                <Button onClick={() => set({ accept: [...valuesOf(options.accept), meant] })}>
                  {count ? "Each row is one person" : "It is as meant"}
                </Button>
              )}
            </div>
          </div>
        );
      })}
    </>
  );
}

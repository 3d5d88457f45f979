// Checking rows: a plan, then wave after wave, alone or as a team.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ProblemBox, Progress } from "../../controls/status.js";
import { openWave, type PlannedRow, type RowPlace } from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { useRequest } from "../../state/worker-client.js";
import type { InputsRequest } from "../../worker/files.js";
import { checksOrDraft, stillBlind } from "./asking.js";
import { AnswerList, LooseEnds, Review } from "./list.js";
import { Planning } from "./planning.js";
import type { Fields } from "./row.js";
import { SplitForm } from "./team.js";
import { Transfer } from "./transfer.js";
import { OpenWave } from "./wave.js";

/** The second half of a double click, or a key that is held down, would answer a row that nobody has read. */
function dropRepeat(event: MouseEvent | KeyboardEvent): void {
  const isRepeat = "repeat" in event ? event.repeat && event.key === "Enter" : event.detail > 1;
  if (!isRepeat || !(event.target instanceof Element && event.target.closest("button"))) return;
  event.preventDefault();
  event.stopPropagation();
}

function Work({ inputs }: { inputs: InputsRequest }) {
  const session = useSession();
  const checks = checksOrDraft(session);
  const [places, setPlaces] = useState<readonly RowPlace[]>([]);
  const [isSplitting, setIsSplitting] = useState(false);
  const keep = stillBlind(session, checks);
  const ids = checks.waves.flat().map(({ id }) => id);
  const { data, headerHas } = inputs;
  const held = useRequest(
    "shownRows",
    ids.length > 0 ? { data, headerHas, options: session.inUse, id: checks.id, ids, keep } : null,
  );
  const found = held.value ?? held.earlier?.value;
  const texts = useMemo(() => new Map(found?.rows), [found]);
  const fieldsOf = ({ id }: PlannedRow): Fields => [
    [checks.id, id],
    ...(found?.keep ?? []).map((name, column) => [name, texts.get(id)?.[column] ?? ""] as const),
  ];
  // After another look at some rows, the user is back where they were in the list.
  const scrolled = useRef(0);
  function onReview(next: readonly RowPlace[]) {
    if (places.length === 0) scrolled.current = scrollY;
    setPlaces(next);
  }
  const list = { checks, fieldsOf, onReview };
  const wave = openWave(checks);
  const isReviewing = places.length > 0;
  useLayoutEffect(() => {
    document.querySelector("main")?.focus({ preventScroll: true });
    if (isReviewing) return;
    scrollTo(0, scrolled.current);
    scrolled.current = 0;
  }, [isReviewing, isSplitting, wave]);

  function inHand() {
    if (held.problem) return <ProblemBox problem={held.problem} />;
    if (ids.some((id) => !texts.has(id))) return <Progress request={held} words="Finding the rows" />;
    if (isReviewing) return <Review key={JSON.stringify(places[0])} {...list} places={places} />;
    if (wave < 0)
      return (
        <Planning checks={checks} inputs={inputs} onPicked={setIsSplitting}>
          <LooseEnds {...list} />
        </Planning>
      );
    if (isSplitting) return <SplitForm checks={checks} wave={wave} onDone={() => setIsSplitting(false)} />;
    return <OpenWave {...list} wave={wave} onSplit={() => setIsSplitting(true)} />;
  }
  return (
    <div onClickCapture={dropRepeat} onKeyDownCapture={dropRepeat}>
      {inHand()}
      <Transfer inputs={inputs} />
      <AnswerList {...list} />
    </div>
  );
}

export function CheckScreen() {
  const { isGuessed, inputs } = useSession();
  if (!isGuessed || !inputs)
    return (
      <>
        <h1>Check some rows</h1>
        {!isGuessed && <p>No column is marked as a guess, so there is nothing to check.</p>}
        <a href="#answer">Back to the answer</a>
      </>
    );
  return <Work inputs={inputs} />;
}

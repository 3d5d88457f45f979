// The web app: a row of steps, and one screen at a time.
import version from "generated:version";
import { render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { upperFirst } from "../report/wording.js";
import { Button } from "./controls/fields.js";
import { LackingColumns } from "./controls/kept.js";
import { AnswerScreen } from "./screens/answer.js";
import { JobScreen, QuestionsScreen } from "./screens/asking.js";
import { CheckScreen } from "./screens/check/screen.js";
import { DataScreen } from "./screens/data.js";
import { type Session, SessionContext, useNewSession } from "./state/session.js";
import { STEPS, stepNumber } from "./state/steps.js";

const SCREENS = {
  data: DataScreen,
  job: JobScreen,
  questions: QuestionsScreen,
  answer: AnswerScreen,
  check: CheckScreen,
};

/** A file may be dropped anywhere on the page. The result says whether one is being held over it. */
function useDrop({ openData, openSpec, step }: Session): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", then?: (files: File[]) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          setIsOver(type === "dragover");
          then?.([...event.dataTransfer.files]);
        },
        listening,
      );
    on("dragover");
    on("dragleave");
    on("drop", (files) => {
      // There, a file is a sheet of answers, which that screen takes itself.
      if (step === "check") return;
      const specs = files.filter(({ name }) => /\.ya?ml$/i.test(name));
      const tables = files.filter((file) => !specs.includes(file));
      if (tables.length > 1 || specs.length > 1)
        return alert("Drop one file of data at a time, with its spec if you have one.");
      tables.forEach(openData);
      specs.forEach(openSpec);
    });
    return () => listening.abort();
  });
  return isOver;
}

function Steps({ step, choices, description }: Session) {
  const furthest = description.value?.rows ? choices.reached : 0;
  return (
    <nav aria-label="Steps">
      <ol>
        {STEPS.map((each, place) => (
          <li key={each}>
            <a
              href={place <= furthest ? `#${each}` : undefined}
              aria-current={place === stepNumber(step) ? "step" : undefined}
            >
              {upperFirst(each)}
            </a>
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** The first control in the innermost part of the page that sets this option. */
function controlOf(option: string | undefined) {
  const parts = [...document.querySelectorAll(`[data-options~="${CSS.escape(option ?? "")}"]`)];
  return parts.at(-1)?.querySelector<HTMLElement>("select, input, textarea") ?? undefined;
}

function App() {
  const session = useNewSession();
  const { step, target, data, choices } = session;
  const isOver = useDrop(session);
  const main = useRef<HTMLElement>(null);
  const Screen = SCREENS[step];
  useLayoutEffect(() => {
    document.title = data ? `${upperFirst(step)} · fairbound` : "fairbound";
    if (!data) return;
    scrollTo(0, 0);
    const wanted = controlOf(target) ?? document.querySelector<HTMLElement>("[data-beside]");
    (wanted ?? main.current)?.focus({ preventScroll: true });
    wanted?.scrollIntoView({ block: "center" });
  }, [step, target, data]);
  return (
    <SessionContext.Provider value={session}>
      <header>
        <b>fairbound</b>
        {data && <Steps {...session} />}
        {(choices.fileName ?? choices.specName) && (
          <Button look="link" onClick={session.startOver}>
            Start over
          </Button>
        )}
      </header>
      <main ref={main} tabIndex={-1} class={isOver ? "dropping" : undefined}>
        <LackingColumns />
        <Screen />
      </main>
      <footer>
        fairbound {version}. This page works offline, and is not allowed to send anything anywhere.
      </footer>
    </SessionContext.Provider>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);

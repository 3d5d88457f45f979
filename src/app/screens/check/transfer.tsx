// Taking the answers out of the page, bringing them in, and erasing them.
import { useEffect, useRef, useState } from "preact/hooks";
import type { CheckSheet } from "../../../audit/plan/sheet.js";
import { shown } from "../../../report/charts/look.js";
import { counted, quote } from "../../../spec/phrases.js";
import { Button, FileButton } from "../../controls/fields.js";
import { ProblemBox } from "../../controls/status.js";
import { merged, startedBy } from "../../state/checking/merge.js";
import { answersSheet, sheetInUse } from "../../state/checking/sheets.js";
import { answeredRows, type Checks, openWave, withTruthsNamed } from "../../state/checks.js";
import { givenFile } from "../../state/choices.js";
import { download, stemOf } from "../../state/download.js";
import { useSession } from "../../state/session.js";
import { askWorker } from "../../state/worker-client.js";
import type { InputsRequest } from "../../worker/files.js";
import type { ImportedFile } from "../../worker/import-checks.js";
import type { Problem } from "../../worker/messages.js";
import { changeChecks, checksOrDraft, sheetQuestion, stillBlind } from "./asking.js";

export function useSheetDownload() {
  const session = useSession();
  return async (name: string, sheet: CheckSheet) => {
    if (!session.inputs) return;
    const checks = checksOrDraft(session);
    const { value, problem } = await askWorker("exportChecks", {
      ...session.inputs,
      sheet,
      keep: stillBlind(session, checks),
      question: sheetQuestion(session, checks),
    });
    if (value) download(name, value, "text/csv");
    else if (problem) alert(problem.message);
  };
}

interface Outcome {
  readonly words?: string;
  readonly cautions?: readonly string[];
  readonly problem?: Problem;
}

const refusal = (message: string): Outcome => ({ problem: { kind: "input", message, option: null } });

/** The checks with the file's answers, unless the user would rather keep those that it replaces. */
function withFile(checks: Checks, file: ImportedFile): [Checks, Outcome] {
  const name = quote(file.name);
  const hasRows = checks.waves.length > 0;
  if (file.rows.length === 0) return [checks, refusal(`${name} lists no row to check.`)];
  if (hasRows && checks.id !== file.id)
    return [
      checks,
      refusal(`${name} names its rows by ${quote(file.id)}, and the rows here go by ${quote(checks.id)}.`),
    ];
  const { checks: next, added, replaced } = merged(hasRows ? checks : startedBy(checks, file), file);
  if (
    replaced > 0 &&
    !confirm(
      `${name} changes what the same checker said before of ${counted(replaced, "row")}. Replace those answers?`,
    )
  )
    return [checks, { words: `${name} was not imported.` }];
  const words = `${name}: ${counted(added + replaced, "new answer")}, in ${counted(file.rows.length, "row")}.`;
  return [next, { words, cautions: [...file.notes, ...file.doubts] }];
}

export function Transfer({ inputs }: { inputs: InputsRequest }) {
  const session = useSession();
  const { checks } = session;
  const downloadSheet = useSheetDownload();
  const [outcomes, setOutcomes] = useState<readonly Outcome[]>([]);
  const held = checks.value?.waves.length ? checks.value : null;
  const inUse = sheetInUse(inputs);

  const importFile = async (file: File) => {
    const report = (outcome: Outcome) => setOutcomes((earlier) => [...earlier, outcome]);
    setOutcomes([]);
    const options = { ...withTruthsNamed(inputs.options), ...(held && { id: held.id }) };
    const { value, problem } = await askWorker("importChecks", { ...inputs, options, file: givenFile(file) });
    if (!value)
      return report(
        problem?.kind === "input"
          ? refusal(`${quote(file.name)} was not imported. ${problem.message}`)
          : { problem },
      );
    changeChecks(session, (now) => {
      const [next, outcome] = withFile(now, value);
      report(outcome);
      return next;
    });
  };
  useEffect(() => {
    function onDrop({ dataTransfer }: DragEvent) {
      for (const file of dataTransfer?.files ?? []) importFile(file);
    }
    addEventListener("drop", onDrop);
    return () => removeEventListener("drop", onDrop);
  });
  // Half a wave must not overwrite the file that a spec names.
  const exportAll = (all: Checks) =>
    downloadSheet(
      openWave(all) < 0 && inUse ? inUse.name : `${stemOf(inputs.data.name)}-so-far.csv`,
      answersSheet(all, all.waves),
    );
  function erase(all: Checks) {
    if (!confirm(`Erase the answers for ${counted(answeredRows(all), "row")} from this browser?`)) return;
    checks.update(() => ({ ...all, waves: [], team: undefined, user: undefined }));
    setOutcomes([
      {
        words: `The answers are erased${checks.takenIn ? `, but for those in ${quote(checks.takenIn)}, which your choices name` : ""}.`,
      },
    ]);
  }
  // An import may change the whole screen above, and what it says must not be missed.
  const said = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (outcomes.some(({ problem, cautions }) => problem || cautions?.length))
      said.current?.scrollIntoView({ block: "center" });
    else if (outcomes.length > 0) scrollTo(0, 0);
  }, [outcomes]);
  return (
    <section class="transfer" aria-label="Saved answers">
      {checks.isLost && (
        <p class="caution">
          This browser will not save the answers. Export them before you close or reload the page.
        </p>
      )}
      <div class="actions">
        <FileButton label="Import" takesMany onFile={importFile} />
        {held && <Button onClick={() => exportAll(held)}>Export</Button>}
        {held && <Button onClick={() => erase(held)}>Erase</Button>}
      </div>
      <div role="status" ref={said}>
        {outcomes.map(({ words, cautions = [], problem }, place) => (
          <div key={place}>
            {problem && <ProblemBox problem={problem} />}
            {words && <p>{shown(words)}</p>}
            {cautions.map((caution) => (
              <p key={caution} class="caution">
                {shown(caution)}
              </p>
            ))}
          </div>
        ))}
      </div>
      <p class="hint">
        Answers are saved in this browser, with the rows' ids but never the rows. Export them to keep a copy.
        Import takes sheets that were filled in elsewhere.
      </p>
    </section>
  );
}

// Taking the answers out of the page, bringing them in, and erasing them.
import { useState } from "preact/hooks";
import { ROLE_NAMES, ROLES } from "../../../counts/layout/roles.js";
import type { Condition } from "../../../spec/condition.js";
import { counted } from "../../../spec/phrases.js";
import { Button, FileButton } from "../../controls/fields.js";
import { ProblemBox } from "../../controls/status.js";
import { valuesOf } from "../../jobs.js";
import {
  checksFileName,
  checksSheet,
  finishedWaves,
  withImported,
  withTruthsNamed,
} from "../../state/checks.js";
import { profileFor } from "../../state/conditions.js";
import { download } from "../../state/download.js";
import { givenFile, type Session, useSession } from "../../state/session.js";
import { askWorker } from "../../state/worker-client.js";
import type { Problem } from "../../worker/messages.js";

const TELLING_KEYS = [
  "prediction",
  "baseline",
  "score",
  "baselineScore",
  "outcome",
  ...ROLE_NAMES.flatMap((role) => [role, ROLES[role].guess, ROLES[role].grades]),
];

/** The columns that a checker may see. Those that are part of the audit could sway the answers. */
export function blindColumns({ columns, inUse }: Session) {
  const probabilities = valuesOf(inUse.groupProbability).map((entry) => entry.slice(entry.indexOf("=") + 1));
  const conditions = [...TELLING_KEYS.flatMap((key) => valuesOf<Condition>(inUse[key])), ...probabilities];
  const telling = new Set(conditions.map((condition) => profileFor(condition, columns)));
  return columns.filter((column) => !telling.has(column));
}

/** Of the columns that the user asked to see, those that are still no part of the audit. */
export const stillBlind = (session: Session, keep: readonly string[], id: string) =>
  blindColumns(session).flatMap(({ name }) => (keep.includes(name) && name !== id ? name : []));

const MOST_KEPT_AT_FIRST = 3;

/** Text is what a checker most often needs to read. */
export const likelyKeep = (session: Session, id: string) =>
  blindColumns(session)
    .filter(({ kind, name }) => kind === "text" && name !== id)
    .slice(0, MOST_KEPT_AT_FIRST)
    .map(({ name }) => name);

export function useExport() {
  const session = useSession();
  const { inputs } = session;
  const checks = session.checks.value;
  if (!inputs || !checks) return null;
  return async (which: "every wave" | "finished waves") => {
    const sheet = checksSheet(checks, (which === "every wave" ? checks.waves : finishedWaves(checks)).flat());
    const { value, problem } = await askWorker("exportChecks", {
      ...inputs,
      sheet,
      keep: stillBlind(session, checks.keep, checks.id),
    });
    if (value) download(checksFileName(inputs.data.name), value, "text/csv");
    else if (problem) alert(problem.message);
  };
}

export function Transfer() {
  const session = useSession();
  const { inputs, inUse, others, checks } = session;
  const exportChecks = useExport();
  const [outcome, setOutcome] = useState<{ problem?: Problem; words?: string }>({});
  async function importFile(file: File) {
    if (!inputs) return;
    const { value, problem } = await askWorker("importChecks", {
      ...inputs,
      options: withTruthsNamed(inUse),
      others,
      file: givenFile(file),
    });
    if (!value) return setOutcome({ problem });
    const { id, truths, rows } = value;
    if (checks.value && checks.value.id !== id)
      return setOutcome({
        problem: {
          kind: "input",
          message: "That file names its rows by another column than the answers here do. Erase those first.",
          option: null,
        },
      });
    checks.update((now) =>
      withImported(
        now ?? { id, truths, keep: likelyKeep(session, id), budget: rows.length, waves: [] },
        rows,
      ),
    );
    const earlier = new Map(checks.value?.waves.flat().map((row) => [row.id, `${row.answers}`]));
    const answered = rows.filter(({ answers }) => answers.length > 0);
    const replaced = answered.filter(
      (row) => earlier.get(row.id) && earlier.get(row.id) !== `${row.answers}`,
    ).length;
    const more = replaced > 0 ? ` They replace ${counted(replaced, "different answer")} given here.` : "";
    setOutcome({
      words: `Imported ${counted(answered.length, "answer")} for ${counted(rows.length, "row")}.${more}`,
    });
  }
  function erase() {
    if (!confirm("Erase these answers from this browser?")) return;
    checks.update(() => null);
    setOutcome({ words: "The answers are erased." });
  }
  return (
    <section class="transfer" aria-label="Saved answers">
      {checks.isLost && (
        <p class="caution">
          This browser will not save the answers. Export them before you close or reload the page.
        </p>
      )}
      <p class="hint">
        Answers are saved in this browser, with the rows' ids but never the rows. Export them to keep them, or
        to have someone fill them in with a spreadsheet.
      </p>
      <div class="actions">
        {exportChecks && <Button onClick={() => exportChecks("every wave")}>Export</Button>}
        <FileButton label="Import" onFile={importFile} />
        {checks.value && <Button onClick={erase}>Erase</Button>}
      </div>
      {outcome.problem && <ProblemBox problem={outcome.problem} />}
      <p role="status">{outcome.words}</p>
    </section>
  );
}

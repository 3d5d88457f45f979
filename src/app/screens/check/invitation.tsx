// What the answer's screen shows of checking.
import type { CheckSheet } from "../../../audit/plan/sheet.js";
import { Button } from "../../controls/fields.js";
import { sheetInUse } from "../../state/checking/sheets.js";
import { isDisputed } from "../../state/checking/votes.js";
import { openWave } from "../../state/checks.js";
import { type Session, useSession } from "../../state/session.js";
import { goTo } from "../../state/steps.js";
import { useSheetDownload } from "./transfer.js";

export function CheckedRowsButton() {
  const { inputs } = useSession();
  const downloadSheet = useSheetDownload();
  const file = inputs && sheetInUse(inputs);
  return file ? (
    <Button onClick={() => downloadSheet(file.name, file.content as CheckSheet)}>Checked rows</Button>
  ) : null;
}

/** What is left to do with the answers that this browser holds. */
function unfinished({ value: checks, elsewhere }: Session["checks"]): string | null {
  if (!checks || checks.waves.length === 0)
    return elsewhere.length > 0
      ? "This browser holds answers for this file that were given under other choices. They are not used here."
      : null;
  if (openWave(checks) >= 0)
    return "A wave of rows is partly checked. Its answers count once it is done, or you end it.";
  return checks.waves.flat().some((row) => isDisputed(checks, row))
    ? "Checkers disagree on some rows, which you can settle."
    : null;
}

export function Invitation({ isOpen }: { isOpen: boolean }) {
  const { isGuessed, checks, inUse } = useSession();
  if (!isGuessed || ["count", "model", "predicted"].some((key) => key in inUse)) return null;
  const toDo = unfinished(checks);
  const hasBegun = Boolean(checks.value?.waves.length);
  const words = hasBegun
    ? "The rows that were checked here correct this answer."
    : isOpen
      ? "The guess leaves this open. Checking some rows, alone or as a team, can settle it."
      : "Checking some rows, alone or as a team, corrects for the guess.";
  return (
    <div class="invitation">
      <p>{toDo ?? words}</p>
      <Button look={isOpen || toDo ? "button primary" : "button"} onClick={() => goTo("check")}>
        {hasBegun && toDo ? "Go on checking" : "Check rows"}
      </Button>
    </div>
  );
}

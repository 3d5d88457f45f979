// What the answer's screen shows of checking.
import { Button } from "../../controls/fields.js";
import { valuesOf } from "../../jobs.js";
import { checksFileName, nextPlace } from "../../state/checks.js";
import { useSession } from "../../state/session.js";
import { goTo } from "../../state/steps.js";
import { useExport } from "./transfer.js";

export function CheckedRowsButton() {
  const { inputs } = useSession();
  const exportChecks = useExport();
  if (
    !inputs ||
    !exportChecks ||
    !valuesOf(inputs.options.validation).includes(checksFileName(inputs.data.name))
  )
    return null;
  return <Button onClick={() => exportChecks("finished waves")}>Checked rows</Button>;
}

export function Invitation({ isOpen }: { isOpen: boolean }) {
  const { isGuessed, checks, inUse } = useSession();
  if (!isGuessed || ["count", "model", "predicted"].some((key) => key in inUse)) return null;
  const isUnderWay = checks.value !== null && nextPlace(checks.value) !== null;
  const words = isUnderWay
    ? "A wave of rows is partly checked. Its answers count once it is done."
    : isOpen
      ? "The guess leaves this open. Checking some rows yourself can settle it."
      : "Checking some rows yourself corrects for the guess.";
  return (
    <div class="invitation">
      <p>{words}</p>
      <Button look={isOpen || isUnderWay ? "button primary" : "button"} onClick={() => goTo("check")}>
        {isUnderWay ? "Go on checking" : "Check rows"}
      </Button>
    </div>
  );
}

// The checked rows that this browser keeps for a file.
import type { InputsRequest } from "../../worker/files.js";
import { type Checks, checksKey, withChecks } from "../checks.js";
import { useStored } from "../storage.js";
import { useRequest } from "../worker-client.js";

/** `checked` has the options and files with the answers among them. `opening` is a request that must end first. */
export function useChecks(request: InputsRequest | null, sheet: string | undefined) {
  const digest = useRequest("digestOf", request?.data ?? null);
  const checks = useStored<Checks>(
    "localStorage",
    request && digest.value ? checksKey(digest.value, sheet, request.options) : null,
  );
  return {
    checks,
    checked: request && withChecks(request.options, request.others, checks.value, request.data.name),
    opening: request && digest.value === undefined ? digest : undefined,
  };
}

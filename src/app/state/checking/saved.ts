// The checked rows that this browser keeps for a file, and how they join the job's inputs.
import { useEffect, useMemo } from "preact/hooks";
import { valuesOf } from "../../jobs.js";
import type { InputsRequest } from "../../worker/files.js";
import { answeredRows, CHECKS_PREFIX, type CheckedSubject, type Checks, withTruthsNamed } from "../checks.js";
import { storedValues, useStored } from "../storage.js";
import { useRequest } from "../worker-client.js";
import { startedBy, withEarlierSave } from "./merge.js";
import { checksFileName, withChecks } from "./sheets.js";
import { asksTheSame, checksKey, subjectOf } from "./subject.js";

/** The key of the answers to this subject, and the file's other answers, which are used only if the user says so. */
function lookUp(digest: string, subject: CheckedSubject) {
  const own = checksKey(digest, subject);
  const saved = storedValues<Checks>(`${CHECKS_PREFIX}${digest}:`).filter(
    ([, checks]) => checks.waves.length > 0,
  );
  const [key = own] =
    saved.find(([each]) => each === own) ??
    saved.find(([, checks]) => checks.subject && asksTheSame(checks.subject, subject)) ??
    [];
  const couldServe = (checks: Checks) =>
    answeredRows(checks) > 0 &&
    checks.truths.length === subject.roles.length &&
    (checks.subject ?? subject).roles.every(({ role }, place) => role === subject.roles[place]?.role);
  return {
    key,
    elsewhere: saved.flatMap(([each, checks]) => (each !== key && couldServe(checks) ? checks : [])),
  };
}

/** A spec that the page wrote names the page's own file of answers. That file is taken in, so that checking can go on. */
function useEarlierSave(request: InputsRequest | null) {
  const name = checksFileName(request?.data.name ?? "");
  const named = valuesOf<unknown>(request?.options.validation);
  const file = named.includes(name) ? request?.others.find((each) => each.name === name) : undefined;
  const rest = named.filter((each) => each !== name);
  const without = request && {
    ...request,
    options: { ...request.options, validation: rest.length > 0 ? rest : undefined },
  };
  const reading = useRequest(
    "importChecks",
    without && file ? { ...without, options: withTruthsNamed(without.options), file } : null,
  );
  // A file that cannot be taken in whole stays a file of its own, and the job says what is wrong with it.
  const earlier = reading.value?.notes.length === 0 ? reading.value : undefined;
  return { earlier, request: earlier ? without : request, reading };
}

/** `checked` has the options and files with the answers among them. `opening` is a request that must end first. */
export function useChecks(asked: InputsRequest | null, sheet: string | undefined) {
  const digest = useRequest("digestOf", asked?.data ?? null);
  const subject = subjectOf(sheet, asked?.options ?? {});
  const { key = null, elsewhere = [] } = useMemo(
    (): Partial<ReturnType<typeof lookUp>> => (digest.value ? lookUp(digest.value, subject) : {}),
    [digest.value, JSON.stringify(subject)],
  );
  const stored = useStored<Checks>("localStorage", key);
  const { earlier, request, reading } = useEarlierSave(asked);
  function whole(checks: Checks | null): Checks | null {
    if (!earlier) return checks;
    const draft = checks ?? { id: "", truths: [], keep: earlier.shown, budget: 0, waves: [] };
    return withEarlierSave(draft.waves.length > 0 ? draft : startedBy(draft, earlier), earlier);
  }
  const value = useMemo(() => whole(stored.value), [stored.value, earlier]);

  const isAtRisk = stored.isLost && value !== null && answeredRows(value) > 0;
  useEffect(() => {
    const ask = (event: Event) => isAtRisk && event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [isAtRisk]);

  return {
    checks: {
      value,
      elsewhere,
      takenIn: earlier?.name,
      isLost: stored.isLost,
      update: (change: (checks: Checks | null) => Checks | null) =>
        stored.update((now) => {
          const changed = change(whole(now));
          return changed && { ...changed, subject: changed.subject ?? subject };
        }),
    },
    checked: request && withChecks(request, value),
    opening: asked && digest.value === undefined ? digest : reading.isPending ? reading : undefined,
  };
}

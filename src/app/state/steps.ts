// The screens, in order. Each has an address, so that Back and reload work.
import { useEffect, useState } from "preact/hooks";

export const STEPS = ["data", "job", "questions", "answer"] as const;

/** Checking rows is a side trip from the answer. */
export type Step = (typeof STEPS)[number] | "check";

export const stepNumber = (step: Step) => STEPS.indexOf(step === "check" ? "answer" : step);

export function goTo(step: Step): void {
  location.hash = step;
}

/** The address is a step, and perhaps the option whose control is wanted: `#questions/tolerance`. */
export function useAddress(): { step: Step; target?: string } {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [name, target] = location.hash.slice(1).split("/");
  return { step: [...STEPS, "check" as const].find((step) => step === name) ?? "data", target };
}

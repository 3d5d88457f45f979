// The screens, in order. Each has an address, so that Back and reload work.
import { useEffect, useState } from "preact/hooks";

export const STEPS = ["data", "question", "columns", "details", "answer"] as const;

/** Checking rows is a side trip from the answer. */
export type Step = (typeof STEPS)[number] | "check";

export const stepNumber = (step: Step) => STEPS.indexOf(step === "check" ? "answer" : step);

export function goTo(step: Step): void {
  location.hash = step;
}

const stepInAddress = (): Step =>
  [...STEPS, "check" as const].find((step) => location.hash === `#${step}`) ?? "data";

export function useAddressedStep(): Step {
  const [, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return stepInAddress();
}

// Refuses group probabilities that cannot be right.

import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { Field } from "../layout/layout.js";
import { BAD_PROBABILITIES } from "../query/formula.js";

type Probabilities = Field & { readonly kind: "probabilities" };

export function checkProbabilities(
  { columns, scale }: Probabilities,
  seen: ReadonlyMap<string | number, number>,
): void {
  const whole = scale === 1 ? "1" : "100%";
  const faults = {
    negative: "one is negative",
    overOne: `one is well over ${whole}`,
    sumOverOne: `they add up to well over ${whole}`,
  };
  const found = Object.entries(faults).flatMap(([name, fault]) => {
    const rows = seen.get(BAD_PROBABILITIES[name as keyof typeof faults]);
    return rows ? [`in ${counted(rows, "row")} ${fault}`] : [];
  });
  if (found.length === 0) return;
  const otherWay =
    seen.has(BAD_PROBABILITIES.sumOverOne) && found.length === 1
      ? "and check that each column is another group's"
      : msg`or list a code such as -1 with --also-missing`;
  throw new InputError(
    msg`The probabilities in ${listOf(columns.map(quote))} cannot be right: ${listOf(found)}. Correct them, ${otherWay}.`,
  );
}

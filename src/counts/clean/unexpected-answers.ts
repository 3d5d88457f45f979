// Under a condition such as `label=toxic`, any other word is a "no", be it "not checked" or a typo.

import { identityOf, isYesNo } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { listOf, quote } from "../../spec/phrases.js";
import type { Field } from "../layout/layout.js";
import { namedValues } from "./read-field.js";

/**
 * Warns of words in the true column that neither the condition nor the proxy uses. Where the proxy has just two values
 * and the true column also uses its word for no, such a word is almost surely no answer, and is refused.
 */
export function checkUnexpectedAnswers(
  truth: Field | null | undefined,
  answers: readonly string[],
  ofProxy: readonly string[],
): Notice[] {
  if (truth?.kind !== "values" || truth.noes || isYesNo(answers)) return [];
  const [named, known] = [namedValues(truth, answers), ofProxy].map(
    (texts) => new Set(texts.map(identityOf)),
  );
  const others = [...new Map(answers.map((text) => [identityOf(text), text]))].filter(
    ([value]) => !named?.has(value),
  );
  const strays = others.filter(([value]) => !known?.has(value)).map(([, text]) => quote(text.trim()));
  const sharesWords = answers.some((text) => known?.has(identityOf(text)));
  if (strays.length === 0 || (others.length === 1 && (truth.negated || !sharesWords))) return [];
  const found = `The true column ${quote(truth.column)} holds ${listOf(strays, "and", 5)}, which would count as a checked "${truth.negated ? "yes" : "no"}".`;
  if (known?.size !== 2 || strays.length === others.length) {
    return [
      {
        code: "stray-answers",
        ...msg`${found} If any of that means "not checked", list it with --also-missing.`,
      },
    ];
  }
  const rest = others.map(([, text]) => text.trim()).join(",");
  throw new InputError(
    msg`${found} The proxy never says that. Correct it, or list it with --also-missing. If it is meant, say so: ${mention(truth.flag)} ${quote(`${truth.column}${truth.negated ? "=" : "!="}${rest}`)}`,
  );
}

// The strata that groups are compared inside.
import { InputError } from "../../spec/input-error.js";
import { listMessages, msg } from "../../spec/message.js";
import { quote } from "../../spec/phrases.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Vocabulary } from "../clean/vocabulary.js";
import { nameOrder } from "../layout/attributes.js";
import type { Layout } from "../layout/layout.js";
import { ROLES } from "../layout/roles.js";
import type { Stratum } from "../table.js";
/** A row's values in the exact `given` columns. Null where there are none, or outside a `given` condition. */
export function exactStratumOf({ given: fields }: Layout, { given }: ReadCell): string[] | null {
  if (given.length === 0 || !given.every(Boolean)) return null;
  return given.map((value, index) => (value === true ? (fields[index]?.text ?? "") : String(value)));
}

/** Every exact stratum, crossed with every value of a covariate that is known through a proxy. */
export function strataOf(layout: Layout, data: readonly ReadCell[], covariate: Vocabulary): Stratum[] {
  const { given, proxies } = layout;
  const names = data.map((cell) => exactStratumOf(layout, cell)).filter((name) => name !== null);
  const exact = [...new Map(names.map((name) => [JSON.stringify(name), name])).values()].sort(
    nameOrder(given),
  );
  if (given.length > 0 && exact.length === 0) {
    throw new InputError(
      msg`No row used meets ${listMessages(given.map(({ text }) => msg`--given ${quote(text)}`))}, so there is nothing to compare.`,
    );
  }
  const proxy = proxies.find(({ role }) => ROLES[role].makesStrata);
  if (!proxy) return exact.map((name) => ({ name, exact: name, truth: null }));
  const values =
    covariate.entries.length > 0
      ? covariate.entries
      : [{ name: proxy.truthText ?? proxy.guess?.text ?? "", value: true }];
  return values.flatMap(({ name, value }) =>
    (given.length > 0 ? exact : [null]).map((part) => ({
      name: [name, ...(part ?? [])],
      exact: part,
      truth: value,
    })),
  );
}

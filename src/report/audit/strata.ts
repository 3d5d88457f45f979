import type { AuditResult, Comparison } from "../../audit/result.js";
import type { Spec } from "../../spec/commands/audit.js";
import { conditionText } from "../../spec/condition.js";
import { nameOf, valueOfColumn, withColumn } from "../../spec/phrases.js";

type Strata = Pick<Spec, "given" | "givenProxy" | "givenProxyScore">;

/** Behind a proxy, a stratum is a value of the truth, even where no column holds it. */
function columnAt(
  place: number,
  { given, givenProxy, givenProxyScore }: Partial<Strata>,
): string | undefined {
  const [known, proxy] = [given?.[place], givenProxy ?? givenProxyScore];
  return known ? conditionText(known) : proxy && `true ${conditionText(proxy)}`;
}

export const stratumName = (name: readonly string[], spec: Partial<Strata>) =>
  name.map((value, place) => withColumn(value, columnAt(place, spec)));

type Place = Partial<Pick<Comparison, "model" | "stratum" | "band" | "class">>;

/**
 * Where a gap was measured, in brackets after a space, or nothing if over all rows. The model is named if one of
 * the `others` has another. A sentence has no heading to say what its stratum is, so every value goes with its column.
 */
export function insideText(place: Place, spec: Partial<Strata>, others: readonly Place[] = []): string {
  const strata = (place.stratum ?? []).map((value, index) => {
    const column = columnAt(index, spec);
    return nameOf([column && !value.includes(column) ? valueOfColumn(value, column) : value]);
  });
  const parts = [
    ...strata,
    place.band && `score ${place.band}`,
    place.class && `class ${place.class}`,
    others.some(({ model }) => model !== place.model) && `model ${place.model}`,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(", ")})` : "";
}

export function withStrataNamed(result: AuditResult): AuditResult {
  const named = <Entry extends { readonly stratum: readonly string[] | null }>(entries: readonly Entry[]) =>
    entries.map((entry) =>
      entry.stratum ? { ...entry, stratum: stratumName(entry.stratum, result.spec) } : entry,
    );
  return {
    ...result,
    groups: named(result.groups),
    comparisons: named(result.comparisons),
    outcomes: named(result.outcomes),
  };
}

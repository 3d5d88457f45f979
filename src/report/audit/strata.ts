import type { AuditResult } from "../../audit/result.js";
import type { Spec } from "../../spec/commands/audit.js";
import { conditionText } from "../../spec/condition.js";

/** Values such as 1, B or yes say nothing without their column. */
export function withColumn(value: string, column: string | undefined): string {
  const isBare = /^(.{1,2}|yes|[^\p{L}]*|[\d.-]+ to <[\d.-]+|true|false)$/iu.test(value);
  return column && isBare && value !== column ? `${column} ${value}` : value;
}

export function stratumName(
  name: readonly string[],
  { given, givenProxy, givenProxyScore }: Omit<Spec, "score">,
): string[] {
  return name.map((value, index) => {
    const column = given?.[index] ?? givenProxy ?? givenProxyScore;
    return withColumn(value, column && conditionText(column));
  });
}

/** A sentence has no heading to say what its stratum is, so there every value goes with its true column. */
export function stratumInSentence(name: readonly string[], { given }: Spec): string[] {
  return name.map((value, index) => {
    const column = given?.[index] && conditionText(given[index]);
    return column && !value.includes(column) ? `${column}: ${value}` : value;
  });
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

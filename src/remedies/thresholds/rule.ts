// A threshold rule as it is saved, and as it decides.
import * as z from "zod/mini";
import { bandAt, bandNames, positionOf } from "../../counts/query/bands.js";
import { keysOfRows, textOfField } from "../../counts/query/memory.js";
import type { Extremes } from "../../counts/query/source.js";
import { parseAmount } from "../../reading/amounts.js";
import { columnsOfRecords } from "../../reading/records/paths.js";
import { canonical, missingTest } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { requireColumn } from "../../spec/names.js";
import { listOf, nameOf, quote } from "../../spec/phrases.js";

const RULE_FORMAT = "fairbound-rule";
/** The threshold that every score reaches. JSON has no infinity. */
export const ALWAYS = -Number.MAX_VALUE;

/** Says yes where the score is at least the group's threshold. A null threshold never says yes. */
export interface ThresholdRule {
  readonly format: typeof RULE_FORMAT;
  /** Rules are written as version 2. Version 1 has no `direction`. */
  readonly formatVersion: 1 | 2;
  /** Yes is where the score is at most the threshold. */
  readonly direction?: "low";
  /** The scores in the data that the rule came from. */
  readonly scoreRange?: Extremes;
  readonly kind: "single" | "per-group";
  readonly score: string;
  /** The columns that make a group. A numeric one has the edges of its bands. */
  readonly attribute: readonly { readonly column: string; readonly edges: readonly number[] | null }[];
  readonly thresholds: readonly { readonly group: readonly string[]; readonly threshold: number | null }[];
}

export interface RuleBasis extends Required<Pick<ThresholdRule, "score" | "attribute" | "scoreRange">> {
  readonly direction: "high" | "low";
}

export function ruleOf(
  { score, attribute, scoreRange, direction }: RuleBasis,
  kind: ThresholdRule["kind"],
  thresholds: ThresholdRule["thresholds"],
): ThresholdRule {
  const low = direction === "low" && { direction };
  return { format: RULE_FORMAT, formatVersion: 2, ...low, kind, score, scoreRange, attribute, thresholds };
}

export function checkRule(rule: unknown): asserts rule is ThresholdRule {
  if (Number((rule as Partial<ThresholdRule> | null)?.formatVersion) > 2)
    throw new InputError("A newer fairbound wrote this rule. Upgrade to read it.");
  const shape = z.object({
    format: z.literal(RULE_FORMAT),
    formatVersion: z.literal([1, 2]),
    direction: z.optional(z.literal("low")),
    scoreRange: z.optional(z.object({ least: z.number(), greatest: z.number() })),
    kind: z.enum(["single", "per-group"]),
    score: z.string(),
    attribute: z.array(z.object({ column: z.string(), edges: z.nullable(z.array(z.number())) })),
    thresholds: z
      .array(z.object({ group: z.array(z.string()), threshold: z.nullable(z.number()) }))
      .check(z.minLength(1)),
  });
  if (!shape.safeParse(rule).success)
    throw new InputError(
      msg`This is no threshold rule. Save one with: fairbound thresholds … --out=rule.json`,
    );
}

const needsGroup = ({ kind, thresholds }: ThresholdRule) =>
  kind === "per-group" || new Set(thresholds.map(({ threshold }) => threshold)).size > 1;

/** The rule's attribute among some columns. A single threshold needs none. */
export function attributeIn(rule: ThresholdRule, columns: readonly string[]): ThresholdRule["attribute"] {
  if (!needsGroup(rule)) return [];
  return rule.attribute.map(({ column, edges }) => ({
    column: requireColumn(column, columns, "The rule's group"),
    edges,
  }));
}

/** Whether a score is on the side of a threshold that means yes. */
export function says({ direction }: ThresholdRule, score: number, threshold: number | null): boolean {
  return threshold !== null && (direction === "low" ? score <= threshold : score >= threshold);
}

/** A group's threshold, which is null for "never". Undefined where the rule needs the group, and it is unknown. */
export function thresholdFinder(
  rule: ThresholdRule,
): (group: readonly (string | null)[]) => number | null | undefined {
  const { thresholds } = rule;
  if (!needsGroup(rule)) return () => thresholds[0]?.threshold;
  const keyOf = (group: readonly (string | null)[]) =>
    JSON.stringify(group.map((part) => canonical(part ?? "")));
  const known = new Map(thresholds.map(({ group, threshold }) => [keyOf(group), threshold]));
  return (group) => {
    if (group.length === 0 || group.includes(null)) return undefined;
    const threshold = known.get(keyOf(group));
    if (threshold !== undefined) return threshold;
    throw new InputError(
      `The rule has never seen the group ${quote(nameOf(group.map(String)))}, only ${listOf(thresholds.map((entry) => quote(nameOf(entry.group))))}. Choose thresholds again on data that hold it.`,
    );
  };
}

/**
 * Each row's decision under a saved rule: null where its score is missing, or a group that the rule needs.
 * A group that a per-group rule has never seen is an `InputError`. So is a score over 2, if the rule was made for
 * scores from 0 to 1.
 *
 * @example
 * applyRule(rule, [{ sex: "F", score: 0.62 }]); // [true]
 */
export function applyRule(rule: ThresholdRule, rows: readonly object[]): (boolean | null)[] {
  checkRule(rule);
  if (rows.length === 0) return [];
  const wanted = [rule.score, ...rule.attribute.map(({ column }) => column)];
  const { columns, reader } = columnsOfRecords(rows, keysOfRows(rows), wanted);
  const [score, attribute] = [
    requireColumn(rule.score, columns, "The rule's score"),
    attributeIn(rule, columns),
  ];
  const [thresholdOf, isMissing] = [thresholdFinder(rule), missingTest()];
  const textIn = (row: object, column: string) => {
    const text = textOfField(reader(column)(row));
    return isMissing(text) ? null : text;
  };
  const numberIn = (row: object, column: string) => {
    const text = textIn(row, column);
    const value = text === null ? null : parseAmount(text, null);
    if (text !== null && value === null)
      throw new InputError(
        `Column ${quote(column)} must hold numbers, but holds ${quote(text)}. Correct it.`,
      );
    return value;
  };
  const isForShares = rule.scoreRange && rule.scoreRange.least >= 0 && rule.scoreRange.greatest <= 1;
  return rows.map((row) => {
    const group = attribute.map(({ column, edges }) => {
      const value = edges && numberIn(row, column);
      if (!edges) return textIn(row, column);
      return value === null
        ? null
        : (bandNames({ edges, single: false })[bandAt(positionOf(value, edges))] ?? null);
    });
    const [threshold, value] = [thresholdOf(group), numberIn(row, score)];
    if (isForShares && value !== null && value > 2)
      throw new InputError(
        `Column ${quote(score)} holds ${value}, but the rule was made for scores from 0 to 1. Put the scores on that scale.`,
      );
    return threshold === undefined || value === null ? null : says(rule, value, threshold);
  });
}

import * as z from "zod/mini";
import { InputError } from "./input-error.js";
import { mention, msg, plainText } from "./message.js";
import { nearest } from "./names.js";
import type { Option, OptionTable, SettingsOf } from "./option.js";
import { listOf, quote } from "./phrases.js";
import { REMOVED_OPTIONS } from "./removed.js";

const value = () => z.union([z.string(), z.number(), z.boolean()]);
const values = () => z.optional(z.union([value(), z.array(value()).check(z.minLength(1))]));
const numberOrText = () => z.union([z.number(), z.string()]);

interface TypeRule {
  readonly schema: (option: Option) => z.ZodMiniType;
  readonly expects: (option: Option) => string;
}

const TYPES: Record<Option["type"], TypeRule> = {
  flag: { schema: () => z.boolean(), expects: () => "true or false" },
  text: { schema: () => z.string(), expects: () => "text" },
  number: {
    schema: ({ min, max, open, whole }) =>
      (whole ? z.int() : z.number()).check(
        ...(min === undefined ? [] : [(open ? z.gt : z.gte)(min)]),
        ...(max === undefined ? [] : [(open ? z.lt : z.lte)(max)]),
      ),
    expects: ({ min, max, open, whole }) => {
      const limits = [
        min === undefined ? "" : `${open ? "above" : "at least"} ${min}`,
        max === undefined ? "" : `${open ? "below" : "at most"} ${max}`,
      ].filter(Boolean);
      return `a ${whole ? "whole " : ""}number${limits.length > 0 ? `, ${listOf(limits)}` : ""}`;
    },
  },
  choice: {
    schema: ({ choices = [] }) => z.enum(choices),
    expects: ({ choices = [] }) => `one of ${listOf(choices, "or")}`,
  },
  condition: {
    schema: () => {
      const cutoff = z.optional(numberOrText());
      const tests = {
        equals: values(),
        notEquals: values(),
        atLeast: cutoff,
        above: cutoff,
        atMost: cutoff,
        below: cutoff,
      };
      return z.union([z.string(), z.strictObject({ column: z.string(), ...tests })]);
    },
    expects: () => 'a condition such as "hired", "risk>=5" or { column: "risk", equals: ["High"] }',
  },
  quality: {
    schema: () => z.union([z.number(), z.string(), z.record(z.string(), numberOrText())]),
    expects: () => 'a number, a range such as "0.85..1", or these by group',
  },
  table: {
    schema: () => z.union([z.string(), z.array(z.looseObject({}))]),
    expects: () => "a file's path, or a list of rows",
  },
  reason: {
    schema: () => z.strictObject({ question: z.string(), answer: z.string() }),
    expects: () => "a question with its answer",
  },
};

/**
 * Checks options against their table, and fills in defaults. Unknown keys are errors. Null, false and
 * empty lists are dropped, so that an option is in effect exactly when it is present.
 */
export function parseOptions<T extends OptionTable>(table: T, options: unknown): SettingsOf<T> {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new InputError('The options must be keys with values, such as { group: "sex" }.');
  }
  const written = new Map<string, unknown>(Object.entries(options));
  for (const key of written.keys()) {
    if (Object.hasOwn(REMOVED_OPTIONS, key))
      throw new InputError(msg`${mention(key)} was removed. ${REMOVED_OPTIONS[key]}`, { code: "bad-option" });
    if (!Object.hasOwn(table, key)) {
      throw new InputError(
        `Unknown option ${quote(key)}. Did you mean "${nearest(key, Object.keys(table), 1)}"?`,
        { code: "bad-option" },
      );
    }
  }
  const settings: Record<string, unknown> = {};
  for (const [key, option] of Object.entries(table)) {
    const given = written.get(key) ?? option.default;
    if (given === undefined || (given === false && option.type === "flag")) continue;
    const schema = TYPES[option.type].schema(option);
    const isList =
      option.many && Array.isArray(given) && (given.length === 0 || !schema.safeParse(given).success);
    const items: unknown[] = isList ? given : [given];
    for (const item of items) {
      if (!schema.safeParse(item).success) throw wrongValue(key, option, item);
    }
    // An empty list of missing values is a statement: only blanks are missing.
    if (items.length > 0 || key === "missing") settings[key] = option.many ? items : given;
  }
  return settings as SettingsOf<T>;
}

function wrongValue(key: string, option: Option, item: unknown): InputError {
  const name = option.takes || option.type === "flag" ? mention(key) : key;
  const shown = typeof item === "object" ? JSON.stringify(item).slice(0, 80) : quote(String(item));
  return new InputError(msg`${name} must be ${TYPES[option.type].expects(option)}, not ${shown}.`, {
    code: "bad-option",
  });
}

/** The JSON Schema of a spec file that holds these options. */
export function jsonSchemaOf(table: OptionTable): object {
  const shape = Object.entries(table).map(([key, option]) => {
    const one = TYPES[option.type].schema(option);
    const written = option.many ? z.union([one, z.array(one)]) : one;
    return [key, z.optional(written.check(z.describe(plainText(option.help))))];
  });
  return z.toJSONSchema(z.strictObject({ $schema: z.optional(z.string()), ...Object.fromEntries(shape) }));
}

// Version 3 of the count file, which adds what validation files said, and the parts of each warning.

import * as z from "zod/mini";
import type { Frozen } from "./v1.js";
import { fileShapeV2 } from "./v2.js";

export function fileShapeV3() {
  const { shape: v2 } = fileShapeV2();
  const flag = z.optional(z.literal(true));
  const role = z.enum(["group", "label", "given", "prediction"]);
  const answer = z.union([z.boolean(), z.string()]);
  const check = z.object({
    truths: z.array(z.nullable(answer)),
    votes: z.optional(z.array(z.object({ role, truth: answer, count: z.number() }))),
    checkWeight: z.number(),
    unreached: flag,
    isUnanswered: flag,
    draw: z.optional(z.object({ stratum: z.string(), weight: z.number(), deleted: z.number() })),
  });
  const look = z.object({
    wave: z.number(),
    budget: z.number(),
    untilSure: z.boolean(),
    isLast: z.boolean(),
    isFinished: z.boolean(),
    share: z.number().check(z.gt(0), z.lte(1)),
  });
  const text = z.string();
  const part = z.union([
    z.object({ kind: z.enum(["text", "value"]), text }),
    z.object({ kind: z.literal("command"), text, command: text }),
    z.object({ kind: z.literal("option"), text, option: text, value: z.optional(text) }),
  ]);
  const warnings = z.array(z.object({ code: text, message: text, parts: z.optional(z.array(part)) }));
  const proxy = z.extend(v2.layout.shape.proxies.def.element, {
    role,
    otherRaters: z.optional(v2.layout.shape.given),
    isRating: flag,
  });
  const layout = z.extend(v2.layout, { proxies: z.array(proxy) });
  return z.object({
    ...v2,
    layout,
    formatVersion: z.literal(3),
    warnings,
    table: z.extend(v2.table, {
      cells: z.array(z.extend(v2.table.shape.cells.def.element, { check: z.optional(check) })),
    }),
    checking: z.optional(
      z.object({
        planned: z.boolean(),
        look: z.nullish(look),
        checkedItems: z.nullish(z.number()),
        unanswered: z.number(),
      }),
    ),
    validation: z.array(
      z.object({
        name: z.string(),
        layout,
        table: v2.table,
        absent: z.array(z.string()),
        warnings,
      }),
    ),
  });
}

export type CountFileV3 = Frozen<z.infer<ReturnType<typeof fileShapeV3>>>;

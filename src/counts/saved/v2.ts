// Version 2 of the count file, which adds inferred groups, scores as proxies, clusters, dates and numeric models.
// Like version 1's, its shape must always fit the files already stored.

import * as z from "zod/mini";
import { fieldShapeV1, fileShapeV1 } from "./v1.js";

export function fileShapeV2() {
  const { shape: v1 } = fileShapeV1();
  const texts = z.array(z.string());
  const more = {
    attribute: z.optional(z.string()),
    order: z.optional(z.enum(["day-first", "month-first", "year-first"])),
  };
  const named = { column: z.string(), text: z.string(), flag: z.string(), ...more };
  const [yesNo, categories, values, compare, bands] = fieldShapeV1().def.options;
  const field = z.union([
    z.extend(yesNo, more),
    z.extend(categories, { ...more, merges: z.optional(z.array(texts)) }),
    z.extend(values, {
      ...more,
      byDate: z.optional(z.literal(true)),
      noes: z.optional(z.pick(values, { values: true, unsplit: true })),
    }),
    z.extend(compare, more),
    z.extend(bands, more),
    z.object({ kind: z.literal("date"), ...named, operator: compare.shape.operator, cutoff: z.string() }),
    z.object({ kind: z.literal("dates"), ...named, edges: z.optional(texts) }),
    z.object({ kind: z.literal("cluster"), ...named, columns: texts, anyCase: z.optional(z.literal(true)) }),
    z.object({
      kind: z.literal("probabilities"),
      ...named,
      groups: texts,
      columns: texts,
      bands: z.number(),
      scale: z.number(),
    }),
  ]);
  const [name, optional, list] = [z.nullable(z.string()), z.nullable(field), z.array(field)];
  const cell = v1.table.shape.cells.def.element;
  const products = z.optional(z.object({ weighted: z.array(z.number()), squared: z.array(z.number()) }));
  return z.object({
    ...v1,
    formatVersion: z.literal(2),
    layout: z.object({
      groups: list,
      predictions: list,
      label: optional,
      given: list,
      proxies: z.array(
        z.object({
          role: z.enum(["group", "label", "given"]),
          guess: optional,
          grades: optional,
          truth: optional,
          truthText: name,
        }),
      ),
      where: list,
      score: z.nullable(bands),
      outcome: name,
      count: name,
      weight: name,
      predicted: texts,
      actual: name,
      model: optional,
      cluster: optional,
      date: optional,
    }),
    table: z.extend(v1.table, {
      cells: z.array(z.extend(cell, { tally: z.extend(cell.shape.tally, { products }) })),
    }),
  });
}

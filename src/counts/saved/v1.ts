// Version 1 of the count file. Users have stored these, so these shapes must stay as they are when `Layout` or `RawTable` changes.

import * as z from "zod/mini";
import type { Layout } from "../layout/layout.js";
import { NO_FIELDS } from "../layout/layout.js";

const amount = () => z.number().check(z.gte(0));

export function fieldShapeV1() {
  const named = { column: z.string(), text: z.string(), flag: z.string() };
  return z.union([
    z.object({ kind: z.literal("yes-no"), ...named }),
    z.object({ kind: z.literal("categories"), ...named }),
    z.object({
      kind: z.literal("values"),
      ...named,
      negated: z.boolean(),
      values: z.array(z.string()),
      unsplit: z.nullable(z.string()),
    }),
    z.object({
      kind: z.literal("compare"),
      ...named,
      operator: z.enum([">=", ">", "<=", "<"]),
      cutoff: z.number(),
    }),
    z.object({ kind: z.literal("bands"), ...named, edges: z.array(z.number()), single: z.boolean() }),
  ]);
}

export function fileShapeV1() {
  const field = fieldShapeV1();
  const [name, optional, list] = [z.nullable(z.string()), z.nullable(field), z.array(field)];
  const moments = z.object({
    sum: z.number(),
    squares: amount(),
    weightedSum: z.number(),
    weightedSquares: amount(),
  });
  const cell = z.object({
    values: z.array(z.nullable(z.union([z.string(), z.number()]))),
    tally: z.object({
      rows: z.int().check(z.gte(0)),
      weight: amount(),
      weightSquared: amount(),
      heaviest: amount(),
      moments: z.array(moments),
    }),
    extremes: z.array(z.nullable(z.object({ least: z.number(), greatest: z.number() }))),
  });
  return z.object({
    format: z.literal("fairbound-counts"),
    formatVersion: z.literal(1),
    options: z.record(z.string(), z.unknown()),
    layout: z.object({
      groups: list,
      predictions: list,
      label: optional,
      given: list,
      proxy: z.nullable(
        z.object({ of: z.enum(["label", "given"]), field, truth: optional, truthText: name }),
      ),
      where: list,
      score: optional,
      outcome: name,
      count: name,
      weight: name,
    }),
    table: z.object({
      keys: z.array(z.record(z.string(), z.unknown())),
      cells: z.array(cell),
      malformed: amount(),
    }),
    inputs: z.array(z.object({ name: z.string(), bytes: z.nullable(z.number()) })),
    warnings: z.array(z.object({ code: z.string(), message: z.string() })),
  });
}

export type Frozen<T> = T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;

type CountFileV1 = Frozen<z.infer<ReturnType<typeof fileShapeV1>>>;

/** A version 1 file's layout, as today's code holds it. */
export function layoutFromV1({ score, proxy, ...layout }: CountFileV1["layout"]): Layout {
  const proxies = proxy
    ? [{ role: proxy.of, guess: proxy.field, grades: null, truth: proxy.truth, truthText: proxy.truthText }]
    : [];
  return { ...NO_FIELDS, ...layout, proxies, score: score?.kind === "bands" ? score : null };
}

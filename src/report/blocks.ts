// One description of a document, from which the terminal text, the Markdown and the HTML are all made.
import type { WhatIfCase } from "../audit/what-if.js";
import type { Verdict } from "../fairness/verdict.js";
import { type MessagePart, messageOf, msg, type Wording } from "../spec/message.js";
import type { Chart } from "./charts/chart.js";

export type Entry = string | { readonly text: string; readonly verdict: Verdict };

export interface Figure {
  /** The stem of its file name. */
  readonly name: string;
  readonly title: string;
  readonly chart: Chart;
}

export interface TableBlock {
  readonly kind: "table";
  readonly header: readonly string[] | null;
  readonly rows: readonly (readonly Entry[])[];
  /** An "l" or "r" for each column. */
  readonly align: string;
  /** On a page, the table starts closed under these words. */
  readonly summary?: string;
}

interface TextBlock {
  readonly kind: "text";
  readonly text: string;
  readonly parts?: readonly MessagePart[];
  readonly tone?: "lead" | "note" | "caution" | "next";
}

export type Block =
  | { readonly kind: "heading"; readonly level: 1 | 2 | 3; readonly text: string; readonly verdict?: Verdict }
  | TextBlock
  | { readonly kind: "list"; readonly items: readonly Wording[] }
  | TableBlock
  | { readonly kind: "command"; readonly text: string }
  /** What stands before the first is the terminal's one screen and the report's first page. The second starts its appendix. */
  | { readonly kind: "fold" | "appendix" }
  /** These are left out of text and Markdown. */
  | { readonly kind: "listing"; readonly text: string }
  | { readonly kind: "figures"; readonly figures: readonly Figure[] }
  | { readonly kind: "what-if"; readonly cases: readonly WhatIfCase[] };

/** What the user may say of a report, for its first page. */
export type Cover = Partial<Record<"title" | "system" | "author" | "period", string>>;

export interface Page {
  readonly title: string;
  readonly cover?: Cover;
  readonly blocks: readonly Block[];
}

export const title = (text: string, verdict?: Verdict): Block => ({
  kind: "heading",
  level: 1,
  text,
  verdict,
});

function textBlock(wording: Wording, tone?: TextBlock["tone"]): Block {
  const { message, parts } = messageOf(wording);
  return { kind: "text", text: message, parts, tone };
}

export const say = (wording: Wording) => textBlock(wording);
export const lead = (wording: Wording) => textBlock(wording, "lead");
export const note = (wording: Wording) => textBlock(wording, "note");
export const caution = (wording: Wording) => textBlock(wording, "caution");
/** What to do next. A terminal that is short of room drops it last. */
export const whatNext = (advice: Wording) => textBlock(msg`Next: ${advice}`, "next");
export const command = (text: string): Block => ({ kind: "command", text });
export const FOLD: Block = { kind: "fold" };
export const APPENDIX: Block = { kind: "appendix" };
export const list = (items: readonly Wording[]): Block[] =>
  items.length > 0 ? [{ kind: "list", items }] : [];
export const figures = (all: readonly Figure[]): Block[] =>
  all.length > 0 ? [{ kind: "figures", figures: all }] : [];

export const subhead = (text: string, verdict?: Verdict): Block => ({
  kind: "heading",
  level: 3,
  text,
  verdict,
});

/** Some blocks, or nothing where a condition fails. */
type Part = Block | readonly Block[] | false | "" | null | undefined;

/** The parts in order, without those that are absent or have no text. */
export const present = (...parts: readonly Part[]): Block[] =>
  parts.flatMap((part) => part || []).filter((block) => block.kind !== "text" || block.text !== "");

/** A heading over some blocks, or nothing where there are none. */
export function section(text: string, parts: readonly Part[], level: 2 | 3 = 2): Block[] {
  const blocks = present(...parts);
  return blocks.length > 0 ? [{ kind: "heading", level, text }, ...blocks] : [];
}

/** A table with its notes, or nothing where it has no rows. */
export const tableSection = (text: string, table: readonly Block[], ...notes: readonly Part[]) =>
  section(text, table.length > 0 ? [table, ...notes] : []);

/** A column's name, side and entries. A column that is empty in every row is left out. */
export type Column<Row> = readonly [name: string, align: "l" | "r", entry: (row: Row) => Entry];

export function tableOf<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Block[] {
  const filled = columns
    .map(([name, align, entry]) => ({ name, align, entries: rows.map(entry) }))
    .filter(({ entries }) => entries.some((entry) => entry !== ""));
  if (rows.length === 0) return [];
  return [
    {
      kind: "table",
      header: filled.map(({ name }) => name),
      rows: rows.map((_, row) => filled.map(({ entries }) => entries[row] ?? "")),
      align: filled.map(({ align }) => align).join(""),
    },
  ];
}

/** A table with no header, of labels and what they label. */
export function facts(rows: readonly (readonly Entry[])[], align = "ll"): Block[] {
  return rows.length > 0 ? [{ kind: "table", header: null, rows, align }] : [];
}

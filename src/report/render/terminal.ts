// Layout for a terminal. Every piece of text passes through `shown` on its way.

import { shown } from "../charts/look.js";
import { columnsOf, wrap } from "./text-width.js";

export interface TextStyle {
  readonly colour: boolean;
  /** Print everything, and not only what fits one screen. */
  readonly full?: boolean;
}

export const WIDTH = 100;

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;
export type Ink = keyof typeof CODES;

/** Text with an ink, for a cell of a table. */
export type Inked = string | { readonly text: string; readonly ink: Ink };

export function paint(text: string, ink: Ink | undefined, style: TextStyle): string {
  return style.colour && ink && text ? `\u001b[${CODES[ink]}m${text}\u001b[0m` : text;
}

/** Wrapped lines. The first starts with `lead`, and the others are indented to match. */
export function paragraph(text: string, lead = ""): string {
  const lines = wrap(shown(text), WIDTH - lead.length);
  return lead + lines.join(`\n${" ".repeat(lead.length)}`);
}

/**
 * An indented table under a dim header. `align` has an "l" or "r" for each column. To fit the width, the
 * widest columns wrap onto further lines, so that nothing is cut off.
 */
export function table(
  header: readonly string[] | null,
  rows: readonly (readonly Inked[])[],
  align: string,
  style: TextStyle,
): string {
  const all = [...(header ? [header.map((text): Inked => ({ text, ink: "dim" }))] : []), ...rows].map((row) =>
    row.map((cell) =>
      typeof cell === "string" ? { text: shown(cell), ink: undefined } : { ...cell, text: shown(cell.text) },
    ),
  );
  const widths = [...align].map((_, column) =>
    all.reduce((widest, row) => Math.max(widest, Math.min(WIDTH, columnsOf(row[column]?.text ?? ""))), 0),
  );
  for (let excess = widths.reduce((total, width) => total + width + 2, 0) - WIDTH; excess > 0; excess--) {
    const widest = Math.max(...widths);
    widths[widths.indexOf(widest)] = widest - 1;
  }
  const lines = all.flatMap((row) => {
    const wrapped = widths.map((width, column) => wrap(row[column]?.text ?? "", width));
    return Array.from({ length: Math.max(...wrapped.map((cell) => cell.length)) }, (_, line) => {
      const cells = widths.map((width, column) => {
        const text = wrapped[column]?.[line] ?? "";
        const padding = " ".repeat(Math.max(0, width - columnsOf(text)));
        const painted = paint(text, row[column]?.ink, style);
        return align[column] === "r" ? padding + painted : painted + padding;
      });
      return `  ${cells.join("  ")}`.trimEnd();
    });
  });
  return lines.join("\n");
}

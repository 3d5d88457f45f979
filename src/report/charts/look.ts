import { once } from "../../collections/memo.js";
import type { Verdict } from "../../fairness/verdict.js";
import { RIGHT_TO_LEFT } from "../../spec/phrases.js";
import { printable } from "../../spec/printable.js";
import { columnsOf, wrap } from "../render/text-width.js";

export const INK = {
  text: "#1c2127",
  faint: "#565e68",
  grid: "#dfe3e8",
  band: "#dcede0",
  bandEdge: "#7fa98b",
  main: "#14508c",
  whatIf: "#7a2f9e",
};
export const FONT = "system-ui, -apple-system, 'Segoe UI', 'Noto Sans', sans-serif";

/** Each verdict has a sign as well as a colour. */
export const VERDICT_LOOK: Readonly<Record<Verdict, { readonly sign: string; readonly colour: string }>> = {
  within: { sign: "✓", colour: "#1b6b3a" },
  exceeds: { sign: "▲", colour: "#b3261e" },
  inconclusive: { sign: "?", colour: "#835400" },
  undefined: { sign: "–", colour: INK.faint },
};

const LETTERS = `${RIGHT_TO_LEFT}+`;
/** Words, with any numbers between them. */
const WORDS = `${LETTERS}(?:[ …\\d\\u200c-]+${LETTERS})*`;
/** A name that is isolated already, or else words with any others in brackets or whole number that end them. */
const RUN = new RegExp(
  `\\u2068[^\\u2069]*\\u2069|(${WORDS}(?: ?\\(${WORDS}\\)| \\d+\\b(?![.,]\\d|%))?)`,
  "g",
);

/** Other right-to-left text, such as a column's name, is isolated too, or it would drag the numbers beside it out of order. */
export const shown = (text: string) =>
  printable(text).replace(RUN, (found, words?: string) => (words ? `\u2068${words}\u2069` : found));

const MOST_NAME_LINES = 8;

/** A name on as many lines as it needs, since SVG text does not wrap and two names may differ anywhere. */
export function wrapped(text: string, columns: number): string[] {
  const lines = wrap(printable(text), columns);
  const kept = [...lines.slice(0, MOST_NAME_LINES - 1), lines.slice(MOST_NAME_LINES - 1).join(" ")];
  return kept.filter(Boolean).map((line) => fitted(line, columns));
}

const compact = once(
  () => new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 6 }),
);

/** A tick's number, with thousands as K and millions as M, so that neighbours keep apart. */
export const compactText = (value: number) => compact().format(value).replace("-", "−");

/** A long title loses its middle. The tables hold it whole. */
export function fitted(text: string, columns: number): string {
  const characters = [...printable(text).replace(/[\ufffe\uffff]/g, "")];
  const width = columnsOf(characters.join(""));
  if (width <= columns) return shown(characters.join(""));
  const kept = Math.floor((((columns - 1) / width) * characters.length) / 2);
  const letters = characters.filter((character) => !/[\u2068\u2069]/.test(character));
  return shown(`${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`);
}

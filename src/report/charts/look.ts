import type { Verdict } from "../../fairness/verdict.js";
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

const LETTERS = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
const WORDS = `${LETTERS}(?:[ …-]${LETTERS})*`;
/** With any words in brackets or whole number that end the name. */
const RIGHT_TO_LEFT = new RegExp(`${WORDS}(?: ?\\(${WORDS}\\)| \\d+\\b(?![.,]\\d|%))?`, "g");

/** Right-to-left names are isolated, or they would drag the numbers beside them out of order. */
export const shown = (text: string) => printable(text).replace(RIGHT_TO_LEFT, "\u2068$&\u2069");

const MOST_NAME_LINES = 8;

/** A name on as many lines as it needs, since SVG text does not wrap and two names may differ anywhere. */
export function wrapped(text: string, columns: number): string[] {
  const lines = wrap(printable(text), columns);
  const kept = [...lines.slice(0, MOST_NAME_LINES - 1), lines.slice(MOST_NAME_LINES - 1).join(" ")];
  return kept.filter(Boolean).map((line) => fitted(line, columns));
}

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 6 });

/** A tick's number, with thousands as K and millions as M, so that neighbours keep apart. */
export const compactText = (value: number) => COMPACT.format(value).replace("-", "−");

/** A long title loses its middle. The tables hold it whole. */
export function fitted(text: string, columns: number): string {
  const characters = [...printable(text).replace(/[\ufffe\uffff]/g, "")];
  const width = columnsOf(characters.join(""));
  if (width <= columns) return shown(characters.join(""));
  const kept = Math.floor((((columns - 1) / width) * characters.length) / 2);
  return shown(`${characters.slice(0, kept).join("")}…${characters.slice(-kept).join("")}`);
}

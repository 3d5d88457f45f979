import type { Verdict } from "../../fairness/verdict.js";
import { printable } from "../../spec/printable.js";
import { columnsOf } from "../render/text-width.js";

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

/** SVG text does not wrap, so a long name loses its middle. The tables hold it whole. */
export function fitted(text: string, columns: number): string {
  const characters = [...printable(text).replace(/[\ufffe\uffff]/g, "")];
  const width = columnsOf(characters.join(""));
  if (width <= columns) return shown(characters.join(""));
  const kept = Math.floor((((columns - 1) / width) * characters.length) / 2);
  return shown(`${characters.slice(0, kept).join("")}…${characters.slice(-kept).join("")}`);
}

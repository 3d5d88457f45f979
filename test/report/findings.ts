// What the tests of headlines share: rows from counts, and the claims of a sentence as numbers.

import { expect } from "vitest";
import { FOLD } from "../../src/report/blocks.js";

export const NAMES = ["female", "old town", "1", "age>=60", "west", "east"];

/** How a sentence names a group of the column g. */
export const nounOf = (name) => (name === "1" ? "the group with g=1" : `the ${name} group`);

export const picker = (random) => (items) => items[Math.floor(random() * items.length)];

export const rowsOf = ({ size, yeses, ...columns }) =>
  [size - yeses, yeses].map((n, yes) => ({ ...columns, yes, n }));

const total = (cells, key) => cells.reduce((sum, cell) => sum + cell[key], 0);
export const rateOf = (cells) => total(cells, "yeses") / total(cells, "size");

export function answerOf(blocks) {
  const answer = blocks.slice(0, blocks.indexOf(FOLD));
  const tables = answer.filter(({ kind }) => kind === "table");
  return { headline: answer[0].text, text: answer.flatMap(({ text }) => text ?? []).join("\n"), tables };
}

/** `often` is "more often than", "twice as often as" or "1.4 times as often as". */
export function expectOften(often, ratio, context) {
  const [size] = often.split(" ");
  const times = { more: Infinity, less: 0, twice: 2 }[size] ?? Number(size);
  expect(times > 1, context).toBe(ratio > 1);
  if (times > 0 && times < Infinity) expect(times / ratio, context).toBeCloseTo(1, 1);
}

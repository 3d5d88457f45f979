// Small tables of untidy text, with options to audit them by, for comparing engines.
import fc from "fast-check";
import { InputError } from "../../src/index.js";

const NUMBERS = [
  ["1", "2", "30", "2000"],
  ["2.500", "1.200", "0,5", "7"],
  ["2.500", "1,200", "0.5", "99.90"],
  ["1,200", "2,500", "3"],
  ["0.25", "0.75", "-99", "99.9"],
  ["75%", "40 %", "75", "0.4"],
  ["1 234,5", "1.234,5", "12,5"],
  ["1e3", "+5", ".5", "5.", "1_0", "0x10"],
];
const MISSING = ["", "NA", ".", "\\N", "#DIV/0!", "nan", " "];
const PADDING = ["", "", "", " ", "\t", "\u00a0", "\u3000"];

const padded = (values) =>
  fc.tuple(fc.constantFrom(...PADDING), values, fc.constantFrom(...PADDING)).map((parts) => parts.join(""));
const mostly = (values) =>
  padded(fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...values) }, fc.constantFrom(...MISSING)));

const table = fc.constantFrom(...NUMBERS).chain((numbers) =>
  fc.array(
    fc.record({
      pad: padded(fc.constant("#")),
      g: mostly(["a", "b", "A", "b"]),
      p: mostly(["1", "0", "yes", "0.0"]),
      x: mostly(numbers),
    }),
    { minLength: 8, maxLength: 30 },
  ),
);

const answers = [0, 1, 2, 3, 4, 5].map((id) => ({ id: `r${id}`, truth: id % 2 }));
const options = fc.constantFrom(
  { prediction: "x>=2" },
  { prediction: "x>p50" },
  { prediction: "x>=2", missing: ["99.9", "NA"] },
  { prediction: "p", outcome: "x" },
  { prediction: "p=1", weight: "x" },
  { score: "x", label: "p" },
  { prediction: "p", where: "x<1000" },
  { prediction: "p", labelProxy: "x>=2", id: "id", validation: answers },
);

export const untidyCases = (numRuns) =>
  fc.sample(fc.tuple(table, options), { seed: 1, numRuns }).map(([rows, asked]) => ({
    rows: rows.map(({ pad, ...row }, index) => ({ id: pad.replace("#", `r${index}`), ...row })),
    options: { group: "g", ...asked },
  }));

/** The figures and notices of a result, or the refusal. Engines add fractions in different orders. */
export const outcomeOf = (promise) =>
  promise.then(
    ({ rows, values, caveats, warnings, groups, comparisons }) =>
      JSON.parse(JSON.stringify({ rows, values, caveats, warnings, groups, comparisons }), (_, value) =>
        typeof value === "number" ? Number(Number(value.toFixed(9)).toPrecision(7)) + 0 : value,
      ),
    (error) => (error instanceof InputError ? error.message : Promise.reject(error)),
  );

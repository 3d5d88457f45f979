// The expected readings are those of the grammar in the manual.
import fc from "fast-check";
import { expect, test } from "vitest";
import { conditionText, parseCondition } from "../../src/spec/condition.js";
import { InputError } from "../../src/spec/input-error.js";

const COLUMNS = ["hired", "risk", "Age ", "age>40", "a=b", "a"];
const parse = (condition) => parseCondition(condition, COLUMNS, "--label");

test.each([
  ["hired", { kind: "bare", column: "hired" }],
  [" HIRED ", { kind: "bare", column: "hired" }],
  [
    "risk=Medium,High",
    { kind: "values", negated: false, values: ["Medium", "High"], unsplit: "Medium,High" },
  ],
  ["risk==High", { kind: "values", negated: false, values: ["High"] }],
  ["risk!=Low", { kind: "values", negated: true, values: ["Low"] }],
  ["risk=>50K", { kind: "values", values: [">50K"] }],
  ["risk=<=50K", { kind: "values", values: ["<=50K"] }],
  ["age >= 5", { kind: "compare", column: "Age ", operator: ">=", cutoff: 5 }],
  ["risk<-1e-3", { kind: "compare", operator: "<", cutoff: -0.001 }],
  ["risk<=1.1%", { kind: "compare", operator: "<=", cutoff: 0.011 }],
  ["risk>p97", { kind: "percentile", operator: ">", percentile: 97 }],
  ["age>40", { kind: "bare", column: "age>40" }],
  ["age>40=yes", { kind: "values", column: "age>40", values: ["yes"] }],
  ["a=b=c", { kind: "values", column: "a=b", values: ["c"] }],
  [
    { column: "a", equals: "b" },
    { kind: "values", column: "a", values: ["b"], unsplit: null },
  ],
  [
    { column: "risk", notEquals: [1, "x,y"] },
    { kind: "values", negated: true, values: ["1", "x,y"] },
  ],
  [
    { column: "risk", atMost: "p10" },
    { kind: "percentile", operator: "<=", percentile: 10 },
  ],
  [{ column: "hired" }, { kind: "bare", column: "hired" }],
])("%j is read as %j", (condition, expected) => {
  expect(parse(condition)).toMatchObject(expected);
});

test.each([
  ["rsik>=5", /--label: there is no column "rsik".* are "risk"/],
  ["risk=", /names no value/],
  ["risk>=high", /needs a number/],
  ["risk>=", /needs a number/],
  ["risk>=0x10", /needs a number/],
  ["risk>=1e999", /needs a number/],
  ["risk>p101", /p0 to p100/],
  [{ column: "risk", above: 1, below: 2 }, /one test, not above and below/],
])("%j is refused", (condition, message) => {
  expect(() => parse(condition)).toThrow(message);
});

test("an object is shown as the text that means the same", () => {
  expect(conditionText({ column: "risk", atLeast: 5 })).toBe("risk>=5");
  expect(conditionText({ column: "risk", notEquals: ["Low", "None"] })).toBe("risk!=Low,None");
});

const piece = fc.oneof(
  fc.constantFrom(..."risk a = == != >= <= > < ! , p p50 1 . - e % __proto__ \\ ( [ $&".split(" "), " "),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));

function outcomeOf(run) {
  try {
    return run();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

test("any text gives a reading of a real column, or an input error", () => {
  const property = fc.property(fc.array(text, { maxLength: 4 }), fc.nat(4), text, (columns, index, rest) => {
    const parsed = outcomeOf(() => parseCondition((columns[index] ?? "") + rest, columns, "--label"));
    if (parsed instanceof InputError) return;
    expect(columns).toContain(parsed.column);
    expect(Number.isFinite(parsed.cutoff ?? parsed.percentile ?? 0)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("a column of any name can be compared", () => {
  const property = fc.property(
    text,
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    (column, cutoff) => {
      expect(parseCondition(`${column}>=${cutoff}`, [column], "--label")).toMatchObject({
        column,
        operator: ">=",
        cutoff: cutoff + 0,
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

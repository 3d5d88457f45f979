import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, compass, formatAudit, readSpec } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { confusionRows, csvOf } from "../tables.js";

// The tree of Ruf and Detyniecki (2021).
const TREE = {
  policy: { yes: "representation", no: "base-rates" },
  representation: { "equal-numbers": "equal-selection-parity", proportional: "demographic-parity" },
  "base-rates": { yes: "demographic-parity", "should-be": "explaining", no: "ground-truth" },
  "ground-truth": { yes: "emphasis", no: "explaining", obtainable: "annotate" },
  annotate: { yes: "label-bias", no: "explaining" },
  "label-bias": { no: "emphasis", yes: "correct" },
  correct: { yes: "emphasis", no: "explaining" },
  explaining: { yes: "conditional-statistical-parity", no: "demographic-parity" },
  emphasis: { precision: "precision-output", recall: "recall-output" },
  "precision-output": { score: "calibration", label: "precision-errors" },
  "precision-errors": { "false-positives": "predictive-parity", both: "conditional-use-accuracy-equality" },
  "recall-output": { label: "recall-errors", score: "class" },
  "recall-errors": {
    "false-negatives": "equal-opportunity",
    "false-positives": "predictive-equality",
    both: "equalized-odds",
  },
  class: { positive: "balance-positive", negative: "balance-negative" },
};

const pathsFrom = (node, answer = []) =>
  TREE[node]
    ? Object.entries(TREE[node]).flatMap(([said, next]) => pathsFrom(next, [...answer, `${node}=${said}`]))
    : [{ answer, criterion: node }];

test("all 35 paths reach their definition", async () => {
  const paths = pathsFrom("policy");
  expect(paths).toHaveLength(35);
  for (const { answer, criterion } of paths)
    expect(await compass(null, { answer })).toMatchObject({ criterion, next: null });
});

test("too few answers give the next question, and advice on proxies", async () => {
  const result = await compass(null, { answer: ["ground-truth=yes", "policy=no", "base-rates=no"] });
  expect(result).toMatchObject({
    criterion: null,
    next: { node: "emphasis" },
    advice: [expect.stringContaining("--label-proxy")],
  });
});

test.each([
  [["policy=maybe"], /policy takes yes or no/],
  [["polcy=no"], /names no question/],
  [["policy=no", "base-rates=yes", "class=positive"], /without asking class/],
])("%j is refused", (answer, message) => expect(compass(null, { answer })).rejects.toThrow(message));

test("the dialogue shows what the data say, and its spec drives an audit that prints the reasoning", async () => {
  const folder = scratch({
    "data.csv": csvOf(confusionRows({ a: [300, 100, 200, 400], b: [100, 100, 100, 700] })),
    "spec.yaml": "# Agreed in review\ntolerance: 0.1\n",
  });
  const [data, out] = ["data.csv", "spec.yaml"].map((name) => join(folder, name));
  const shown = {};
  const ask = async ({ node }, evidence) => {
    shown[node] = evidence;
    return { policy: "no", "base-rates": "should-be", explaining: "no" }[node];
  };
  await compass(data, { group: "group", prediction: "said", label: "label", count: "n", out }, { ask });
  expect(shown["base-rates"]).toContain("a 50.0% and b 20.0%");
  expect(readFileSync(out, "utf8")).toContain("# Agreed in review");
  const result = await audit(data, await readSpec(out));
  expect(result).toMatchObject({
    verdict: "exceeds",
    spec: { criterion: ["demographic-parity"], tolerance: 0.1 },
  });
  expect(formatAudit(result)).toContain("Not in the records, but it should be");
});

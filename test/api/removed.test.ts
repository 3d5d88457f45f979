// `--inferred-group` is refused wherever it is given, and files that were stored with it still open.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { audit, compare, readSpec, subgroups, trend } from "../../src/index.js";
import { runCli, scratch } from "../run-cli.js";
import { codesOf } from "../tables.js";

// Both groups are selected half of the time, in rows enough to pass.
const ROWS = ["a", "b"]
  .flatMap((guess) => [0, 1].map((said) => ({ guess, said, old: said, day: "2025-01-15", n: 50_000 })))
  .concat(
    ["a", "b"].flatMap((guess) =>
      [0, 1].map((said) => ({ guess, said, old: 1 - said, day: "2025-02-15", n: 50_000 })),
    ),
  );
const SPEC = "group: guess\nprediction: said\ncount: n\nmetric: selectionRate\ntolerance: 0.05\n";

test("the option is an error that names --group-proxy", async () => {
  await expect(audit(ROWS, { group: "guess", prediction: "said", inferredGroup: true })).rejects.toThrow(
    /--inferred-group was removed.*--group-proxy/,
  );
  const { status, stderr } = runCli(
    "audit examples/loans.csv --group sex --prediction approved --inferred-group",
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining("--group-proxy")]);
});

test.each([
  ["audit", audit, {}, "verdict"],
  ["compare", compare, { baseline: "old" }, "gate"],
  ["trend", trend, { date: "day" }, "verdict"],
  ["subgroups", subgroups, {}, "verdict"],
])("a stored spec that holds it opens in %s, and cannot pass", async (_, run, more, field) => {
  const under = async (stated) => {
    const folder = scratch({ "spec.yaml": `${SPEC}inferredGroup: ${stated}\n` });
    return run(ROWS, { ...(await readSpec(`${folder}/spec.yaml`)), ...more });
  };
  expect((await under(false))[field]).toBe("within");
  const guessed = await under(true);
  expect([guessed[field], codesOf(guessed.caveats)]).toEqual([
    "undefined",
    expect.arrayContaining(["inferred-group"]),
  ]);
});

test("a stored count file that holds it opens, and cannot pass", async () => {
  const stored = JSON.parse(readFileSync("test/fixtures/v2/clusters.counts.json", "utf8"));
  const under = (inferredGroup) => {
    const path = `${scratch()}/counts.json`;
    writeFileSync(path, JSON.stringify({ ...stored, options: { ...stored.options, inferredGroup } }));
    return audit(path, { metric: "selectionRate", tolerance: 0.999 });
  };
  expect((await under(undefined)).verdict).toBe("within");
  const guessed = await under(true);
  expect([guessed.verdict, guessed.rows.used]).toEqual(["undefined", 12]);
  expect(codesOf(guessed.caveats)).toContain("inferred-group");
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, scratch } from "../run-cli.js";
import { expectInside, gapIn, near } from "../tables.js";

const gapOf = (result) => gapIn(result, "falsePositiveRate", { group: "black" });

test("the demo of groups holds the true gap at each step, and its printed command repeats it", () => {
  const cwd = scratch();
  const { first, second, waves, truth } = JSON.parse(
    runCli("demo groups --report r.html --format json", { cwd }).stdout,
  );
  const { difference, proxy } = gapOf(second.result);
  // Both were worked out with pandas from the defendants' own rows.
  expect([truth.value, proxy.naive.value]).toEqual([near(0.213925), near(0.016213)]);
  for (const { result } of [first, second]) expectInside(gapOf(result).difference, truth.value);
  expect(waves.at(-1).result).toMatchObject({ settled: true, verdict: "exceeds", picked: 0 });
  expect(waves.at(-1).result.checked).toBeLessThan(4000);
  const again = runCli([...second.command.split(" ").slice(1), "--format", "json"], { cwd });
  expect(gapOf(JSON.parse(again.stdout)).difference).toEqual(difference);
  const report = readFileSync(join(cwd, "r.html"), "utf8");
  for (const words of ["With every true group", "+21.4", "the race that the agency recorded", "ProPublica"])
    expect(report).toContain(words);
});

test("a demo that does not exist is refused by name", () => {
  expect(runCli("demo group", { cwd: scratch() })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('There is no demo "group". Choose tweets or groups.'),
  });
});

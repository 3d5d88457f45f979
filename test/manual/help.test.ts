import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/command-list.js";
import { flagOf } from "../../src/spec/message.js";
import { runCli, scratch } from "../run-cli.js";

const commands = Object.values(COMMANDS).flat();

function shortHelp(words) {
  const { status, stdout } = runCli([...words, "-h"]);
  const lines = stdout.trimEnd().split("\n");
  expect(status).toBe(0);
  expect(lines.length).toBeLessThanOrEqual(60);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  return stdout;
}

test.each(commands)("$name -h is short, and has the everyday flags and examples that run", (command) => {
  const help = shortHelp([command.name]);
  expect(help.match(/(?<=^ {2})--[a-z-]+/gm)).toEqual(command.everyday.map(flagOf));

  const examples = help.replaceAll("\\\n", "").match(/(?<=^ {2}fairbound ).*/gm);
  expect(examples.map((example) => example.split(" ")[0])).toContain(command.name);
  // The demos take seconds, and have tests of their own.
  if (command.name === "demo") return;
  const cwd = scratch();
  cpSync("examples", join(cwd, "examples"), { recursive: true });
  for (const example of examples) {
    const words = example.split(/ +/).map((word) => word.replaceAll('"', ""));
    const { status, stderr } = runCli(words, { cwd });
    // The gate's example is of loans with a wide gap.
    expect(status, `${example}\n${stderr}`).toBe(words.includes("--gate") ? 1 : 0);
  }
});

test("the short list of commands leaves out only the calculators, which end the full list", () => {
  const listed = (help) => help.match(/(?<=^ {2})[a-z][a-z-]+/gm).filter((name) => name !== "help");
  const all = listed(runCli("--help").stdout);
  expect(all).toEqual(commands.map(({ name }) => name));
  expect([...listed(shortHelp([])), "bound", "simulate"]).toEqual(all);
});

test("a flag's value may be -h, and the flags that -h leaves out still work", () => {
  const { stdout } = runCli("audit --spec examples/fairness.yaml --title -h --seed 7 --format json");
  expect(JSON.parse(stdout).spec).toMatchObject({ title: "-h", seed: 7 });
});

// Programs depend on everything listed here and in the JSON files beside it. Add to the lists; never take from them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as core from "../../src/core.js";
import * as library from "../../src/index.js";
import { runCli } from "../run-cli.js";

import FLAGS from "./flags.json";

const CORE = ["InputError", "applyRule", "audit", "bound", "formatAudit", "simulate"];
const NODE = [
  "app",
  "apply",
  "compare",
  "compass",
  "count",
  "impact",
  "plan",
  "readSpec",
  "rebalance",
  "standIns",
  "subgroups",
  "thresholds",
  "trend",
];
test("the exports are these, and the reference names each function", () => {
  expect(Object.keys(core).sort()).toEqual(CORE);
  expect(Object.keys(library).sort()).toEqual([...CORE, ...NODE].sort());
  for (const name of [...CORE, ...NODE])
    expect(readFileSync("docs/reference.md", "utf8")).toContain(`\`${name}`);
});

test.each(Object.entries(FLAGS))("%s has these flags", (command, flags) => {
  const listed = runCli([command, "--help"]).stdout.match(/(?<=^ {2})--[a-z-]+/gm);
  expect(listed.sort()).toEqual(flags.split(" ").sort());
});

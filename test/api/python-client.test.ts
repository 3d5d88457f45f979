// After a change to an option, a command or the version, `npm test -- -u` rewrites these two files.
import version from "generated:version";
import { expect, test } from "vitest";
import { commandsModule, optionsModule } from "../../scripts/python-client.mjs";
import { COMMANDS } from "../../src/cli/command-list.js";
import { DEFAULT_MISSING } from "../../src/spec/missing-words.js";
import { REMOVED_OPTIONS } from "../../src/spec/removed.js";

const commands = Object.values(COMMANDS).flat();

test("the Python client has a function for each command, and a keyword for each flag", async () => {
  const module = commandsModule(commands);
  expect(module).toContain("def stand_ins(");
  expect(module).toContain("min_ratio: float | None = None");
  await expect(module).toMatchFileSnapshot("../../python/src/fairbound/_commands.py");
});

test("the Python client has each option's help, and the package's version", async () => {
  const module = optionsModule(commands, { version, missing: DEFAULT_MISSING, removed: REMOVED_OPTIONS });
  await expect(module).toMatchFileSnapshot("../../python/src/fairbound/_options.py");
});

// The files in results/ are what release 1.0.0 printed. Fields may be added to a result. A recorded figure may change
// only where it was wrong: rewrite it with `npm test -- recorded -u`, and say why in the commit.
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runCli, scratch } from "../run-cli.js";
import { CASES, recordedFiles } from "./cases.js";

const isObject = (value) => typeof value === "object" && value !== null;

/** The result, less any field that the recording lacks. Versions of Node differ in the last bits of a power. */
function asRecorded(value, recorded) {
  if (typeof value === "number" && typeof recorded === "number")
    return Math.abs(value - recorded) <= 1e-12 * Math.abs(recorded) ? recorded : value;
  if (!isObject(value) || !isObject(recorded)) return value;
  if (Array.isArray(value)) return value.map((item, index) => asRecorded(item, recorded[index]));
  const keys = Object.keys(recorded).filter((key) => key in value);
  return Object.fromEntries(
    keys.map((key) => [key, key === "version" ? recorded.version : asRecorded(value[key], recorded[key])]),
  );
}

/** One line for each entry of a list, so that a change shows as a short diff. */
function linesOf(value, depth = 0) {
  if (!isObject(value) || depth > 3) return JSON.stringify(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => (item?.points ? linesOf(item, depth + 1) : JSON.stringify(item)));
    return value.some(isObject) ? `[\n${items.join(",\n")}\n]` : `[${items}]`;
  }
  const fields = Object.entries(value).map(([key, item]) => `"${key}":${linesOf(item, depth + 1)}`);
  return `{${fields.join(depth === 0 ? ",\n" : ",")}}`;
}

const FILES = recordedFiles();

test.each(Object.entries(CASES))("%s gives what the release gave", async (name, commands) => {
  const cwd = scratch(FILES);
  const { status, stdout, stderr } = commands
    .map((words) => runCli(`${words} --format json`, { cwd }))
    .at(-1);
  expect(stdout, stderr).not.toBe("");
  const path = `${import.meta.dirname}/results/${name}.json`;
  const recorded = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  const today = asRecorded({ status, ...JSON.parse(stdout) }, recorded);
  await expect(`${linesOf(today)}\n`).toMatchFileSnapshot(path);
});

// The files in results/ hold what a program reads from a result: its exit status, fields, verdicts and point values.
// Interval ends and wording are free to change. Where a recorded entry was wrong, rewrite it with
// `npm test -- recorded -u`, and say why in the commit.
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runCli, scratch } from "../run-cli.js";
import { CASES, recordedFiles } from "./cases.js";

const PINNED = ["value", "verdict", "ratio", "threshold"];
const TOLERANCE = 0.001;

/** Each pinned entry by its path, as in `comparisons.0.difference.value`. */
function entriesOf(value, path = []) {
  if (typeof value === "object" && value !== null)
    return Object.entries(value).flatMap(([key, item]) => entriesOf(item, [...path, key]));
  if (value === null || !PINNED.includes(path.at(-1))) return [];
  return [[path.join("."), typeof value === "number" ? Number(value.toPrecision(5)) : value]];
}

const isClose = (value, recorded) =>
  typeof value === "number" && Math.abs(value - recorded) <= TOLERANCE * Math.max(1, Math.abs(recorded));

/** Today's digest, less whatever was added since the recording, with close values taken as equal. */
function asRecorded({ status, fields, entries }, recorded) {
  const kept = Object.entries(recorded.entries)
    .filter(([path]) => path in entries)
    .map(([path, value]) => [path, isClose(entries[path], value) ? value : entries[path]]);
  return {
    status,
    fields: recorded.fields.filter((field) => fields.includes(field)),
    entries: Object.fromEntries(kept),
  };
}

const FILES = recordedFiles();

test.each(Object.entries(CASES))("%s keeps its fields, verdicts and values", async (name, commands) => {
  const cwd = scratch(FILES);
  const { status, stdout, stderr } = commands
    .map((words) => runCli(`${words} --format json`, { cwd }))
    .at(-1);
  expect(stdout, stderr).not.toBe("");
  const result = JSON.parse(stdout);
  const digest = { status, fields: Object.keys(result), entries: Object.fromEntries(entriesOf(result)) };
  const path = `${import.meta.dirname}/results/${name}.json`;
  const today = existsSync(path) ? asRecorded(digest, JSON.parse(readFileSync(path, "utf8"))) : digest;
  await expect(`${JSON.stringify(today, null, 1)}\n`).toMatchFileSnapshot(path);
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/command-list.js";
import { count, impact, subgroups } from "../../src/index.js";
import { JOB_NAMES, JOBS } from "../../src/jobs/table.js";
import { AUDIT_OPTIONS, OUTPUT_OPTIONS } from "../../src/spec/commands/audit.js";
import { flagOf } from "../../src/spec/message.js";
import { QUALITY_OPTIONS } from "../../src/spec/options.js";
import { answerInput } from "../../src/tasks/shared/answer-input.js";
import { runCli, scratch } from "../run-cli.js";
import { csvOf } from "../tables.js";

const ROWS = Array.from({ length: 200 }, (_, row) => ({
  g: row % 2,
  p: Number(row % 3 === 0),
  s: row % 5 > 1,
}));
const OPTIONS = { group: "g", prediction: "p" };

// One spec may serve every job. These keys ask for something that the job does not give, and change none of its
// figures, so it sets them aside and says so. Any other option of an audit must be honoured or refused.
const STATED = Object.keys(QUALITY_OPTIONS);
const SET_ASIDE = {
  audit: [],
  impact: [
    ...["intersect", "reference", "minGroup", "threshold", "scoreBands", "predicted", "actual", "outcome"],
    ...["label", "labelProxy", "labelProxyScore", "given", "givenProxy", "givenProxyScore", ...STATED],
    ...["criterion", "metric", "tolerance", "minRatio", "seed", "reasoning"],
  ],
  compare: ["scoreBands", "outcome"],
  trend: ["outcome"],
  subgroups: ["intersect", "reference", "scoreBands", "outcome", "validation", ...STATED],
};

test.each(JOB_NAMES)("%s honours, refuses or sets aside each option of an audit", (name) => {
  const { options, refuses } = JOBS[name];
  const known = [...Object.keys({ ...options, ...refuses, ...OUTPUT_OPTIONS }), "formatVersion", "input"];
  expect(Object.keys(AUDIT_OPTIONS).filter((key) => ![...known, ...SET_ASIDE[name]].includes(key))).toEqual(
    [],
  );
  expect(Object.keys(refuses).filter((key) => key in options)).toEqual([]);
});

test.each(JOB_NAMES)("each option of %s is on the command line", (name) => {
  const { sections } = Object.values(COMMANDS)
    .flat()
    .find((command) => command.name === name);
  const shown = ["formatVersion", "input", ...Object.values(sections).flatMap(Object.keys)];
  expect(Object.keys(JOBS[name].options).filter((key) => !shown.includes(key))).toEqual([]);
});

test.each(JOB_NAMES.flatMap((name) => Object.keys(JOBS[name].refuses).map((key) => [name, key])))(
  "%s refuses %s by name",
  async (name, key) => {
    const option = key === "groupsAre" ? key : flagOf(key);
    await expect(answerInput(name, ROWS, { ...OPTIONS, [key]: "s" })).rejects.toThrow(
      `${option} cannot be used with ${name}: `,
    );
  },
);

test("an option that is switched off is not refused", async () => {
  const result = await impact(ROWS, { ...OPTIONS, classes: false, weight: null });
  expect(result.rows.used).toBe(200);
});

test("an option is refused when a spec or a count file brings it", async () => {
  const spec = JSON.stringify({ ...OPTIONS, weight: "s" });
  const cwd = scratch({ "rows.csv": csvOf(ROWS), "spec.json": spec });
  const { status, stderr } = runCli("impact rows.csv --spec spec.json", { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining("--weight cannot be used with impact")]);

  const out = join(cwd, "rows.counts.json");
  await count(ROWS, { ...OPTIONS, given: "s", out });
  await expect(subgroups(out)).rejects.toThrow("--given cannot be used with subgroups");
});

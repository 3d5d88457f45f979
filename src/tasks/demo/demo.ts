// The whole loop on real counts: naive, plan, check, corrected. Every step is an ordinary command on ordinary files.
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import Papa from "papaparse";
import { RECORD_COLUMN } from "../../counts/checked/draw-record.js";
import type { Control } from "../../counts/query/control.js";
import type { DemoResult } from "../../report/commands/demo.js";
import { csvText } from "../../report/render/csv.js";
import { writeOutput } from "../../sources/files/output.js";
import { commandLine } from "../../spec/command-line.js";
import { AUDIT_OPTIONS, type AuditOptions } from "../../spec/commands/audit.js";
import { DEMO_OPTIONS, type DemoOptions, PLAN_OPTIONS } from "../../spec/commands/command-options.js";
import { parseOptions } from "../../spec/schema.js";
import { seededRandom } from "../../stats/random.js";
import { audit } from "../audit.js";
import { plan } from "../plan.js";
import { TWEET_COUNTS } from "./tweet-counts.js";

const SAMPLE = 400;
const BUDGET = 2000;

export async function demo(options: DemoOptions = {}, control: Control = {}): Promise<DemoResult> {
  const { out, seed } = parseOptions(DEMO_OPTIONS, options);
  const random = seededRandom(seed, "demo");
  const tweets = Object.entries(TWEET_COUNTS)
    .flatMap(([dialect, counts]) =>
      counts.flatMap((count, cell) =>
        Array.from({ length: count }, () => ({ dialect, cell, place: random() })),
      ),
    )
    .sort((one, other) => one.place - other.place)
    .map(({ dialect, cell }, id) => ({
      id,
      dialect,
      flagged: cell >> 2,
      one_rater: (cell >> 1) & 1,
      offensive: cell & 1,
    }));
  const [data, toCheck, checked, report] = [
    "tweets.csv",
    "tweets-to-check.csv",
    "tweets-checked.csv",
    "report.html",
  ].map((name) => join(out, name)) as [string, string, string, string];
  // The rows are shuffled, so the first are a random sample.
  const rows = tweets.map(({ id, dialect, flagged, one_rater, offensive }) => [
    id,
    dialect,
    flagged,
    one_rater,
    id < SAMPLE ? offensive : null,
  ]);
  await writeOutput(data, [], csvText(["id", "dialect", "flagged", "one_rater", "offensive"], rows));

  const asked = {
    group: "dialect",
    where: "dialect=aae,white",
    reference: "white",
    prediction: "flagged",
    labelProxy: "one_rater",
    label: "offensive",
    criterion: "predictive-equality",
    seed,
  } as const;
  const audited = async (more: AuditOptions) => ({
    command: commandLine("audit", [data], AUDIT_OPTIONS, { ...asked, ...more }),
    result: await audit(data, { ...asked, ...more }, control),
  });
  const first = await audited({});

  const planning = { ...asked, id: "id", budget: BUDGET, out: toCheck };
  await rm(toCheck, { force: true });
  const planned = {
    command: commandLine("plan", [data], PLAN_OPTIONS, planning),
    result: await plan(data, planning, control),
  };
  const picked = Papa.parse<string[]>((await readFile(toCheck, "utf8")).trim(), {
    delimiter: ",",
  }).data.slice(1);
  const answers = picked.map(([id = "", , record = ""]) => [
    id,
    tweets[Number(id)]?.offensive ?? null,
    record,
  ]);
  await writeOutput(checked, [], csvText(["id", "offensive", RECORD_COLUMN], answers));

  const second = await audited({ validation: checked, report });
  const { comparisons } = await audit(tweets, { ...asked, labelProxy: undefined });
  const truth = comparisons.find(({ metric }) => metric === "falsePositiveRate")?.difference ?? null;
  return { schemaVersion: 1, files: { data, toCheck, checked, report }, first, planned, second, truth };
}

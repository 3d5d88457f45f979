// What both demos do: rebuild rows from counts, plan and audit as the command line would, and write the report.
import { readFile, rm } from "node:fs/promises";
import Papa from "papaparse";
import { auditGathered } from "../../audit/audit-source.js";
import { isSelfReported } from "../../audit/caveats.js";
import type { PlanResult } from "../../audit/plan/result.js";
import type { AuditResult } from "../../audit/result.js";
import type { Control } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import type { DemoPage, DemoStep } from "../../report/commands/demo-parts.js";
import { csvText } from "../../report/render/csv.js";
import { writeOutput } from "../../sources/files/output.js";
import { commandLine } from "../../spec/command-line.js";
import { AUDIT_OPTIONS, type AuditOptions } from "../../spec/commands/audit.js";
import { PLAN_OPTIONS, type PlanOptions } from "../../spec/commands/command-options.js";
import { parseOptions } from "../../spec/schema.js";
import { seededRandom } from "../../stats/random.js";
import { plan } from "../plan.js";
import { gatherInput } from "../shared/gather-input.js";
import { writeReport } from "../shared/report-files.js";

/** Each row as many times as it is counted, in a random order. So the first rows are a random sample. */
export function shuffledRows<Row extends object>(
  counted: readonly (readonly [Row, number])[],
  seed: number,
): (Row & { id: number })[] {
  const random = seededRandom(seed, "demo");
  return counted
    .flatMap(([row, count]) => Array.from({ length: count }, () => ({ row, place: random() })))
    .sort((one, other) => one.place - other.place)
    .map(({ row }, id) => ({ id, ...row }));
}

/** The counts come with the step, since a report draws on them. */
export async function auditStep(
  file: string,
  options: AuditOptions,
  control: Control,
): Promise<{ step: DemoStep<AuditResult>; counts: Counts }> {
  const written = parseOptions(AUDIT_OPTIONS, options);
  const { gathered, spec, quality } = await gatherInput(file, written, control, options);
  const { result, counts } = await auditGathered(gathered, spec, quality, control);
  return { step: { command: commandLine("audit", [file], AUDIT_OPTIONS, options), result }, counts };
}

/** A sheet that an earlier run of the demo left is replaced. */
export async function planStep(
  file: string,
  options: PlanOptions & { out: string },
  control: Control,
): Promise<DemoStep<PlanResult>> {
  await rm(options.out, { force: true });
  return {
    command: commandLine("plan", [file], PLAN_OPTIONS, options),
    result: await plan(file, options, control),
  };
}

/** Plays the checker, on a sheet with one true column. */
export async function fillIn(
  sheet: string,
  out: string,
  truthOf: (id: number) => string | number | null,
): Promise<void> {
  const [header = [], ...picked] = Papa.parse<string[]>((await readFile(sheet, "utf8")).trim(), {
    delimiter: ",",
  }).data;
  const answers = picked.map(([id = "", , record = ""]) => [id, truthOf(Number(id)), record]);
  await writeOutput(out, [], csvText(header, answers));
}

export function writeDemoReport(
  report: string,
  inputs: readonly string[],
  { step: { result }, counts }: Awaited<ReturnType<typeof auditStep>>,
  { words, caveat, extra }: DemoPage,
): Promise<void> {
  return writeReport({ report }, inputs, async () => {
    const { auditPage } = await import("../../report/audit/page.js");
    // The demo drew the checked rows at random itself, so it need not doubt that they are a random sample.
    const caveats = [
      { code: "demo", message: caveat },
      ...result.caveats.filter((each) => !isSelfReported(each)),
    ];
    return auditPage({ ...result, caveats, spec: { ...result.spec, ...words } }, counts, extra);
  });
}

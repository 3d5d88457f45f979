// An inferred group on real counts: guessed, bounded, corrected, and checked until sure. Every step is an ordinary command on an ordinary file.
import { join } from "node:path";
import { auditRows } from "../../audit/audit-source.js";
import type { Control } from "../../counts/query/control.js";
import { type GroupDemoResult, groupDemoPage } from "../../report/commands/demo-groups.js";
import { falsePositiveGap } from "../../report/commands/demo-parts.js";
import { csvText } from "../../report/render/csv.js";
import { writeOutput } from "../../sources/files/output.js";
import type { AuditOptions } from "../../spec/commands/audit.js";
import { DEMO_OPTIONS, type DemoOptions } from "../../spec/commands/command-options.js";
import { parseOptions } from "../../spec/schema.js";
import { checkReportPaths } from "../shared/report-files.js";
import { auditStep, fillIn, planStep, shuffledRows, writeDemoReport } from "./steps.js";
import { SURNAME_COUNTS } from "./surname-counts.js";

const CHECKED = 1000;
const BUDGET = 4000;
/** A plan that checks until it is sure has at most five waves, and is asked once more after the last. */
const WAVES = [1, 2, 3, 4, 5, 6];
const PAIR = ["black", "white"];

const ASKED = {
  group: "race",
  reference: "white",
  prediction: "high_risk",
  label: "reoffended",
  criterion: "predictive-equality",
} as const;

export async function groupDemo(options: DemoOptions = {}, control: Control = {}): Promise<GroupDemoResult> {
  const { out, seed, report = join(out, "groups-report.html") } = parseOptions(DEMO_OPTIONS, options);
  const [data, checked] = [join(out, "defendants.csv"), join(out, "defendants-checked.csv")];
  const sheets = WAVES.map((wave) => join(out, `defendants-wave-${wave}.csv`));
  await checkReportPaths({ report }, [data, checked, ...sheets]);
  const people = shuffledRows(
    Object.entries(SURNAME_COUNTS).flatMap(([race, byGuess]) =>
      Object.entries(byGuess).flatMap(([race_guess, counts]) =>
        counts.map(
          (count, cell) => [{ race, race_guess, high_risk: cell >> 1, reoffended: cell & 1 }, count] as const,
        ),
      ),
    ),
    seed,
  );
  type Column = keyof (typeof people)[number];
  const write = (file: string, rows: typeof people, columns: readonly Column[]) =>
    writeOutput(
      file,
      [],
      csvText(
        columns,
        rows.map((row) => columns.map((column) => row[column])),
      ),
    );
  await write(data, people, ["id", "race_guess", "high_risk", "reoffended"]);
  await write(checked, people.slice(0, CHECKED), ["id", "race"]);

  /** How often the guess is right among the people whom this column puts in each group. */
  const shareRight = (column: Column) =>
    PAIR.map((name) => {
      const among = people.filter((row) => row[column] === name);
      return `${name}=${(among.filter((row) => row.race === row.race_guess).length / among.length).toFixed(3)}`;
    });
  const audited = (more: AuditOptions) =>
    auditStep(data, { ...ASKED, groupProxy: "race_guess", ...more }, control);
  const first = await audited({ precision: shareRight("race_guess"), recall: shareRight("race") });
  const second = await audited({ validation: checked, id: "id" });
  const waves = [];
  for (const [done, sheet] of sheets.entries()) {
    const validation = done > 0 ? sheets.slice(0, done) : undefined;
    const planning = { ...ASKED, groupProxy: "race_guess", id: "id", untilSure: true, budget: BUDGET, seed };
    const wave = await planStep(data, { ...planning, validation, out: sheet }, control);
    waves.push(wave);
    if (wave.result.picked === 0) break;
    await fillIn(sheet, sheet, (id) => people[id]?.race ?? null);
  }
  const result = {
    schemaVersion: 1,
    files: { data, checked, report },
    first: first.step,
    second: second.step,
    waves,
    truth: falsePositiveGap(await auditRows(people, ASKED), "black").difference,
  } as const;
  await writeDemoReport(report, [data, checked], second, groupDemoPage(result));
  return result;
}

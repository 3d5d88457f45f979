import version from "generated:version";
import { tallyBeside } from "../counts/beside.js";
import type { Control } from "../counts/control.js";
import { byIntersection } from "../counts/grouped.js";
import { numbersIn, resolveLayout } from "../counts/resolve.js";
import { scoreBins } from "../counts/score-bins.js";
import type { Source } from "../counts/source.js";
import { referenceFinder } from "../fairness/reference.js";
import { curvesOf } from "../remedies/curves.js";
import { objectiveOf } from "../remedies/objective.js";
import type { ThresholdResult, ThresholdSettings } from "../remedies/threshold-result.js";
import { chooseThresholds } from "../remedies/thresholds.js";
import { jsonText } from "../report/json.js";
import { type Input, namesIn, withSources } from "../sources/open.js";
import { checkOutput, writeOutput } from "../sources/output.js";
import { InputError } from "../spec/input-error.js";
import { counted } from "../spec/phrases.js";
import { parseOptions } from "../spec/schema.js";
import { THRESHOLD_OPTIONS, type ThresholdOptions } from "../spec/threshold-options.js";
import { checkInput, filesRead, NEED_GROUP, need, wantedBy } from "./inputs.js";
import { checkReportPaths, writeReport } from "./report-files.js";

const MAX_GROUPS = 100;

/**
 * Each group's errors at every threshold, and the best single and per-group thresholds under a criterion. They are
 * chosen on one seeded part of the rows, and measured on the rest. The label is taken as exact.
 *
 * @example
 * const { perGroup } = await thresholds("loans.csv", { group: "sex", score: "score", label: "repaid", criterion: "equal-opportunity" });
 */
export async function thresholds(
  input: Input,
  options: ThresholdOptions,
  control: Control = {},
): Promise<ThresholdResult> {
  checkInput(input);
  const spec = parseOptions(THRESHOLD_OPTIONS, options);
  need(spec.group, NEED_GROUP);
  need(spec.score, "Name the model's score: --score COL");
  need(spec.label, "Name the true outcome: --label COND");
  if (spec.tolerance !== undefined)
    need(spec.criterion, "--tolerance needs --criterion, to say which gap it limits.");
  if (spec.rule !== undefined)
    need(spec.out, "--rule says which rule to save. Name the file with --out FILE.");
  objectiveOf(spec);
  const files = filesRead(input, spec);
  await checkReportPaths(spec, files);
  if (spec.out !== undefined) await checkOutput(spec.out, files);

  const { scores, reference, ...facts } = await withSources(control, async (open) =>
    scoresIn(await open.source(input, spec, wantedBy(spec)), spec),
  );
  const result: ThresholdResult = {
    schemaVersion: 1,
    version,
    reference: reference.name,
    ...facts,
    ...chooseThresholds(scores, spec),
    curves: curvesOf(scores.groups, reference, scores.thresholds),
    spec: { ...spec, input: namesIn(input) },
  };
  if (spec.out !== undefined)
    await writeOutput(
      spec.out,
      files,
      jsonText((result.saved === "single" ? result.single : result.perGroup).rule),
    );
  await writeReport(spec, files, async () =>
    (await import("../report/thresholds.js")).thresholdsPage(result),
  );
  return result;
}

async function scoresIn(source: Source, spec: ThresholdSettings) {
  // Read as a prediction, the score is checked and its blanks are counted, without the cost of summing it.
  const { score: field, ...rest } = await resolveLayout(source, { ...spec, threshold: 0 });
  const [layout, score] = [{ ...rest, score: null }, field?.column ?? ""];
  const { bins, key, indexOf, exact } = await scoreBins(await numbersIn(source, layout, score, spec));
  const { read, partsOf } = await tallyBeside(source, layout, key, spec);
  const { attribute, groups: members, rows } = byIntersection(layout, read);
  if (members.length > MAX_GROUPS)
    throw new InputError(
      `There are ${counted(members.length, "group")}, and thresholds can be chosen for at most ${MAX_GROUPS}. Is --group really a group?`,
    );
  const groups = members.map(({ name, cells }) => {
    const group = { name, positives: bins.map(() => 0), negatives: bins.map(() => 0) };
    for (const cell of cells) {
      const side = cell.label ? group.positives : group.negatives;
      for (const part of partsOf(cell))
        side[indexOf(Number(part.value))] = (side[indexOf(Number(part.value))] ?? 0) + part.rows;
    }
    return group;
  });
  const table = {
    attribute,
    groups: groups.map((group, index) => ({ ...group, rows: members[index]?.rows ?? 0 })),
  };
  const parts = layout.groups.map((group) => ({
    column: group.column,
    edges: group.kind === "bands" ? group.edges : null,
  }));
  return {
    scores: { score, attribute: parts, groups, thresholds: bins.map(({ least }) => least) },
    reference: referenceFinder([table], spec.reference)(table),
    attribute,
    exact,
    rows,
    warnings: [...source.warnings(), ...read.warnings],
    inputs: source.inputs,
  };
}

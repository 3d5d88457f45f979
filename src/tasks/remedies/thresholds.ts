import version from "generated:version";
import { fewClusters } from "../../audit/caveats.js";
import { wantedBy } from "../../audit/inputs/opening.js";
import type { Control } from "../../counts/query/control.js";
import { curvesOf } from "../../remedies/thresholds/curves.js";
import { objectiveOf } from "../../remedies/thresholds/objective.js";
import type { ThresholdResult } from "../../remedies/thresholds/result.js";
import { chooseThresholds } from "../../remedies/thresholds/thresholds.js";
import { jsonText } from "../../report/render/json.js";
import { checkOutput, writeOutput } from "../../sources/files/output.js";
import { type Input, namesIn, withSources } from "../../sources/open.js";
import { THRESHOLD_OPTIONS, type ThresholdOptions } from "../../spec/commands/thresholds.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { parseOptions } from "../../spec/schema.js";
import { checkHoldsRows } from "../shared/count-mark.js";
import { checkInput, filesRead, NEED_GROUP, need } from "../shared/inputs.js";
import { checkReportPaths, writeReport } from "../shared/report-files.js";
import { scoresIn } from "./threshold-scores.js";

/**
 * Each group's errors at every threshold, and the best single and per-group thresholds under a criterion. They are
 * chosen on one seeded part of the rows, and measured on the rest. A rule is recommended only where those show that it
 * helps. The label is taken as exact.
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
  await checkHoldsRows(input, "thresholds");
  const spec = parseOptions(THRESHOLD_OPTIONS, options);
  need(spec.group, NEED_GROUP);
  need(spec.score, msg`Name the model's score: --score COL`);
  need(spec.label, msg`Name the true outcome: --label COND`);
  if (spec.tolerance !== undefined)
    need(spec.criterion, msg`--tolerance needs --criterion, to say which gap it limits.`);
  if (spec.minRatio !== undefined)
    need(spec.criterion, msg`--min-ratio needs --criterion, to say which ratio it limits.`);
  if (spec.minRatio !== undefined && spec.tolerance !== undefined)
    throw new InputError(
      msg`--tolerance and --min-ratio cannot be used together: the gap that matters is a difference or a ratio. Keep one.`,
    );
  if (spec.rule !== undefined)
    need(spec.out, msg`--rule says which rule to save. Name the file with --out FILE.`);
  objectiveOf(spec);
  const files = filesRead(input, spec);
  await checkReportPaths(spec, files);
  if (spec.out !== undefined) await checkOutput(spec.out, files);

  const { scores, reference, ...facts } = await withSources(control, async (open) =>
    scoresIn(await open.source(input, spec, wantedBy(spec)), spec),
  );
  const choice = chooseThresholds(scores, spec);
  const result: ThresholdResult = {
    schemaVersion: 1,
    version,
    reference: reference.name,
    ...facts,
    ...choice,
    caveats: [...choice.caveats, ...fewClusters(facts.clusters)],
    curves: curvesOf(scores.groups, reference, scores.thresholds),
    spec: { ...spec, input: namesIn(input) },
  };
  if (spec.out !== undefined) {
    const reversal = result.caveats.find(({ code }) => code === "score-reversed");
    if (reversal) throw new InputError(`No rule was saved. ${reversal.message}`);
    await writeOutput(spec.out, files, jsonText((result[result.savedRule] ?? result.baseline).rule));
  }
  await writeReport(spec, files, async () =>
    (await import("../../report/commands/thresholds.js")).thresholdsPage(result),
  );
  return result;
}

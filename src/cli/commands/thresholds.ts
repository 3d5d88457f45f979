import { THRESHOLD_OWN } from "../../spec/commands/thresholds.js";
import { READING_OPTIONS, SELECTION_REPORT_OPTIONS } from "../../spec/options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { notesOf, outputOf } from "../outcome.js";
import { READING } from "../sections.js";

export const thresholdsCommand: Command = {
  name: "thresholds",
  summary: "choose thresholds that close a gap, and see what they cost",
  everyday: [
    "group",
    "score",
    "label",
    "threshold",
    "criterion",
    "tolerance",
    "minRatio",
    "objective",
    "out",
    "report",
    "format",
  ],
  examples: [
    "fairbound thresholds examples/loans.csv --group sex --score score \\\n--label repaid --criterion equal-opportunity --tolerance 0.02 \\\n--out rule.json",
  ],
  input: "required",
  sections: {
    Choosing: THRESHOLD_OWN,
    [READING]: READING_OPTIONS,
    Output: {
      format: { ...TEXT_OR_JSON.format, choices: ["text", "json", "markdown", "csv"] },
      ...SELECTION_REPORT_OPTIONS,
    },
  },
  async run(call) {
    const result = await (await import("../../tasks/remedies/thresholds.js")).thresholds(
      call.input,
      call.options,
      call.control,
    );
    const { thresholdBlocks } = await import("../../report/commands/thresholds.js");
    const { thresholdCsv } = await import("../../report/commands/threshold-curves.js");
    const { headlineOf, ruleTitle } = await import("../../report/commands/threshold-answer.js");
    const { rowsText } = await import("../../report/accounting.js");
    const saved = call.options.out
      ? [`Saved in ${call.options.out}: ${ruleTitle(result, result.savedRule).toLowerCase()}.`]
      : [];
    const { output, notes = [] } =
      call.format === "csv"
        ? {
            output: thresholdCsv(result),
            notes: [
              headlineOf(result),
              ...result.caveats.map(({ message }) => message),
              rowsText(result.rows),
              ...notesOf(call, result),
            ],
          }
        : await outputOf(call, result, () => thresholdBlocks(result));
    return { output, notes: [...notes, ...saved] };
  },
};

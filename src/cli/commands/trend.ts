import { PERIOD_OPTIONS, TREND_OPTIONS, TREND_OUTPUT } from "../../spec/commands/trend.js";
import type { Command } from "../command.js";
import { EXIT } from "../exit-status.js";
import { outputOf } from "../outcome.js";
import { AUDIT_SECTIONS } from "../sections.js";

const SHARED_SECTIONS = Object.entries(AUDIT_SECTIONS).map(([heading, table]) => [
  heading,
  Object.fromEntries(Object.entries(table).filter(([key]) => key in TREND_OPTIONS)),
]);

export const trendCommand: Command = {
  name: "trend",
  summary: "follow a gap through time: each period, the slope, and when a shift began",
  examples: [
    "fairbound trend loans.csv --date day --every month --group sex --prediction approved",
    "fairbound trend counts/*.counts.json --criterion demographic-parity --tolerance 0.05 --gate",
  ],
  input: "required",
  sections: { Periods: PERIOD_OPTIONS, ...Object.fromEntries(SHARED_SECTIONS), Output: TREND_OUTPUT },
  readsSpec: true,
  async run(call) {
    const result = await (await import("../../tasks/jobs/trend.js")).trend(
      call.input,
      call.options,
      call.control,
    );
    const outcome = await outputOf(call, result, async () =>
      (await import("../../report/trend/summary.js")).trendSummary(result),
    );
    if (!result.spec.gate || result.verdict === "within") return outcome;
    return { ...outcome, status: result.verdict === "exceeds" ? EXIT.exceeds : EXIT.notAPass };
  },
};

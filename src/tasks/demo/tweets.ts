// The whole loop on real counts: naive, plan, check, corrected. Every step is an ordinary command on ordinary files.
import { join } from "node:path";
import type { Control } from "../../counts/query/control.js";
import { falsePositiveGap } from "../../report/commands/demo-parts.js";
import { type TweetDemoResult, tweetDemoPage } from "../../report/commands/demo-tweets.js";
import { csvText } from "../../report/render/csv.js";
import { writeOutput } from "../../sources/files/output.js";
import { DEMO_OPTIONS, type DemoOptions } from "../../spec/commands/command-options.js";
import { parseOptions } from "../../spec/schema.js";
import { audit } from "../jobs.js";
import { checkReportPaths } from "../shared/report-files.js";
import { auditStep, fillIn, planStep, shuffledRows, writeDemoReport } from "./steps.js";
import { TWEET_COUNTS } from "./tweet-counts.js";

const SAMPLE = 400;
const BUDGET = 2000;

export async function tweetDemo(options: DemoOptions = {}, control: Control = {}): Promise<TweetDemoResult> {
  const { out, seed, report = join(out, "report.html") } = parseOptions(DEMO_OPTIONS, options);
  const data = join(out, "tweets.csv");
  const [toCheck, checked] = [join(out, "tweets-to-check.csv"), join(out, "tweets-checked.csv")];
  await checkReportPaths({ report }, [data, toCheck, checked]);
  const tweets = shuffledRows(
    Object.entries(TWEET_COUNTS).flatMap(([dialect, counts]) =>
      counts.map(
        (count, cell) =>
          [{ dialect, flagged: cell >> 2, one_rater: (cell >> 1) & 1, offensive: cell & 1 }, count] as const,
      ),
    ),
    seed,
  );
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
  const first = await auditStep(data, asked, control);

  const planned = await planStep(data, { ...asked, id: "id", budget: BUDGET, out: toCheck }, control);
  await fillIn(toCheck, checked, (id) => tweets[id]?.offensive ?? null);

  const second = await auditStep(data, { ...asked, validation: checked, report }, control);
  const result = {
    schemaVersion: 1,
    files: { data, toCheck, checked, report },
    first: first.step,
    planned,
    second: second.step,
    truth: falsePositiveGap(await audit(tweets, { ...asked, labelProxy: undefined }), "aae").difference,
  } as const;
  await writeDemoReport(report, [data, toCheck, checked], second, tweetDemoPage(result));
  return result;
}

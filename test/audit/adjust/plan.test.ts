import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, plan } from "../../../src/index.js";
import { runCli, scratch } from "../../run-cli.js";
import { codesOf } from "../../tables.js";

// Simpson's paradox: both groups get a yes in half their rows, but b is 30 points behind a in each kind of case.
const ROWS = [
  ["a", "easy", 200, 0.9],
  ["a", "hard", 600, 11 / 30],
  ["b", "easy", 750, 0.6],
  ["b", "hard", 150, 1 / 15],
]
  .flatMap(([g, kind, size, rate]) =>
    Array.from({ length: size }, (_, place) => ({ g, kind, said: Number(place < Math.round(size * rate)) })),
  )
  .map((row, id) => ({ ...row, id, judge: row.said }));
const ASKED = { group: "g", prediction: "said", predictionProxy: "judge", id: "id", metric: "selectionRate" };

test("a plan stops by the adjusted verdict, and not by the raw one", async () => {
  const options = { ...ASKED, tolerance: 0.1, untilSure: true, budget: 1700 };
  expect(await plan(ROWS, options)).toMatchObject({ settled: true, verdict: "within" });
  expect(await plan(ROWS, { ...options, adjust: "kind" })).toMatchObject({
    settled: true,
    verdict: "exceeds",
  });
});

test("the controls and the user's words go from an audit to its plan, and on to the next audit", async () => {
  const folder = scratch({
    "log.csv": ["id,g,kind,judge", ...ROWS.map(({ id, g, kind, judge }) => [id, g, kind, judge])].join("\n"),
    "spec.json": JSON.stringify({ ...ASKED, adjust: "kind", yesMeans: "refused", yesIs: "bad" }),
  });
  const kept = /--adjust kind .*--yes-means refused --yes-is bad/;
  const asked = { ...ASKED, prediction: undefined, adjust: "kind", yesMeans: "refused", yesIs: "bad" };
  expect((await audit(join(folder, "log.csv"), asked)).nextCommand).toMatch(kept);
  const words = "plan log.csv --spec spec.json --budget 40 --single-wave --out sheet.csv --format json";
  const { nextCommand, warnings } = JSON.parse(runCli(words, { cwd: folder }).stdout);
  expect(nextCommand).toMatch(/^fairbound audit /);
  expect(nextCommand).toMatch(kept);
  expect(codesOf(warnings)).toContain("forecast-of-other-gaps");
});

// The web app against the command line, on the same file and the same question.
import { CHROMIUM } from "../../scripts/chromium.mjs";
import { cli, node, on } from "../timing.mjs";

const SHARED = { group: ["race", "sex"], label: "label" };
const inApp = (spec) =>
  on("1M CSV", (path) => CHROMIUM && node(["bench/app.mjs", path, JSON.stringify({ ...SHARED, ...spec })]));
const withReport = (flags) =>
  on("1M CSV", (path) =>
    cli(`audit ${path} --group race --group sex --label label ${flags} --report ${path}.html`),
  );

export const JOBS = {
  "audit with a report, a score 1M CSV": withReport("--score score --threshold 0.5"),
  "web app, a score 1M CSV": inApp({ score: "score", threshold: 0.5 }),
};

export const TARGETS = [
  { work: "web app, a score 1M CSV", over: "audit with a report, a score 1M CSV", most: 10 },
];

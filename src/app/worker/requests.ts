// Everything that the page may ask of the worker. Each request brings its files, so a new worker can take over at any time.
import { answerJob } from "./answer.js";
import { exportChecks, planChecks, shownRows } from "./checks.js";
import { describeData, describeOthers } from "./describe.js";
import { digestOf, sheetsOf } from "./files.js";
import { importChecks } from "./import-checks.js";
import { loadSpec } from "./load-spec.js";

export const REQUESTS = {
  sheetsOf,
  digestOf,
  describeData,
  describeOthers,
  loadSpec,
  answerJob,
  planChecks,
  shownRows,
  exportChecks,
  importChecks,
};

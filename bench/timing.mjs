import { spawnSync } from "node:child_process";
import { closeSync, openSync, readSync } from "node:fs";
import { dataFile } from "./data.mjs";

// Node reads these certificates at every start, which would pad both sides of a ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

const PYTHON = process.env.PYTHON ?? "python3";

/** Runs a program, which writes what it used as lines of JSON on descriptor 3. Where two give a figure, the first counts. */
const timed =
  (program, words, expected = 0) =>
  () => {
    const start = performance.now();
    const { status, output } = spawnSync(program, words, {
      stdio: ["ignore", "ignore", "pipe", "pipe"],
      encoding: "utf8",
    });
    const seconds = (performance.now() - start) / 1000;
    if (status !== expected) throw new Error(`${words.join(" ")} exited with ${status}: ${output[2]}`);
    return Object.assign(
      { seconds },
      ...output[3]
        .trim()
        .split("\n")
        .reverse()
        .map((line) => JSON.parse(line)),
    );
  };
export const node = (words, status) =>
  timed(process.execPath, ["--require", "./bench/peak.cjs", ...words], status);
export const cli = (line, status) => node(["dist/cli.js", ...line.split(" ")], status);

/** The system may have dropped a file from its cache, and the first job to read it would then be timing the disk. */
function warm(path) {
  const [file, chunk] = [openSync(path), Buffer.allocUnsafe(2 ** 22)];
  while (readSync(file, chunk) > 0);
  closeSync(file);
}

export const on = (file, job) => async () => {
  const path = await dataFile(file);
  const run = await job(path);
  if (!run) return run;
  return () => {
    warm(path);
    return run();
  };
};

const hasPandas = spawnSync(PYTHON, ["-c", "import pandas"]).status === 0;

/** Prepares one of the functions in `with_pandas.py`, if pandas is installed. */
export const pandas = (work, file) =>
  on(file, (path) => hasPandas && timed(PYTHON, ["bench/with_pandas.py", work, path]));

/** The targets of a job at ten times its size: the most by which its time and its memory may be multiplied. */
export const growth = (small, large, { time = 10, memory = 2 } = {}) => [
  { work: large, over: small, most: time },
  { work: large, over: small, of: "megabytes", most: memory },
];

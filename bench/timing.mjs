import { spawnSync } from "node:child_process";
import { dataFile } from "./data.mjs";

// Node reads these certificates at every start, which would pad both sides of a ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

export const PYTHON = process.env.PYTHON ?? "python3";

/** Runs a program, which writes its peak memory (and, to time only its computing, its seconds) as JSON on descriptor 3. */
export const timed =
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
        .map((line) => JSON.parse(line)),
    );
  };
export const node = (words, status) =>
  timed(process.execPath, ["--require", "./bench/peak.cjs", ...words], status);
export const cli = (line, status) => node(["dist/cli.js", ...line.split(" ")], status);
export const on = (file, job) => async () => job(await dataFile(file));

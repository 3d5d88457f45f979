import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { dataFile, FOLDER } from "./data.mjs";

// Node reads these certificates at every start, which would pad both sides of a ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

const PYTHON = process.env.PYTHON ?? "python3";

/** Runs a program, which writes its peak memory (and, to time only its computing, its seconds) as JSON on descriptor 3. */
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
        .map((line) => JSON.parse(line)),
    );
  };
const node = (words, status) => timed(process.execPath, ["--require", "./bench/peak.cjs", ...words], status);
const cli = (line, status) => node(["dist/cli.js", ...line.split(" ")], status);
const on = (file, job) => async () => job(await dataFile(file));

const MODEL = "--group race --group sex --prediction said";
const SHEET = `${FOLDER}/to-check.csv`;
const hasPandas = () => spawnSync(PYTHON, ["-c", "import pandas"]).status === 0;

const scans = ["1M CSV", "10M CSV", "100M CSV", "10M Parquet", "100M Parquet"].flatMap((file) => [
  [`floor ${file}`, on(file, (path) => node(["bench/floor.cjs", path]))],
  [`audit ${file}`, on(file, (path) => cli(`audit ${path} ${MODEL} --label label`))],
]);

/** Each prepares its files, and gives a function that runs the job once. */
export const JOBS = {
  ...Object.fromEntries(scans),
  "pandas 10M CSV": on("10M CSV", (path) => hasPandas() && timed(PYTHON, ["bench/group_by.py", path])),
  "proxy audit 10M CSV": on("10M CSV", (path) =>
    cli(`audit ${path} ${MODEL} --label-proxy proxy --label truth`),
  ),
  "plan 10M CSV": on("10M CSV", (path) => {
    rmSync(SHEET, { force: true });
    return cli(
      `plan ${path} --group race --prediction said --label-proxy proxy --id id --budget 3000 --out ${SHEET}`,
    );
  }),
  "refuse an id as group 10M CSV": on("10M CSV", (path) =>
    cli(`audit ${path} --group id --prediction said`, 2),
  ),
  "audit, 10 groups 1M CSV": on("1M CSV", (path) =>
    cli(`audit ${path} --group region --prediction said --label label`),
  ),
  "thresholds, 10 groups 1M CSV": on("1M CSV", (path) =>
    cli(`thresholds ${path} --group region --score score --label label --criterion equalized-odds`),
  ),
  "compute 1,000 groups": () => node(["bench/compute.mjs", "groups"]),
  "compute 10 groups with both assumptions": () => node(["bench/compute.mjs", "assumptions"]),
  "compute 100,000 simulation runs": () => node(["bench/compute.mjs", "simulation"]),
  "start node -e 0": () => node(["-e", "0"]),
  "start --help": () => cli("--help"),
  "start bound": () => cli("bound --precision 0.95,0.93 --recall 0.9,0.91 --diagonal 0.2 --closeness 0.2"),
  "start compass": () => cli("compass --answer policy=no --answer base-rates=yes"),
};

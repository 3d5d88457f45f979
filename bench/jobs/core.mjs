import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { FOLDER } from "../data.mjs";
import { cli, node, on, PYTHON, timed } from "../timing.mjs";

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

/** Each limits a job's seconds or megabytes, or with `over` their ratio to another job's. */
export const TARGETS = [
  { work: "audit 1M CSV", over: "floor 1M CSV", most: 1.5 },
  { work: "audit 10M CSV", over: "floor 10M CSV", most: 1.25 },
  { work: "pandas 10M CSV", over: "audit 10M CSV", least: 3.5 },
  { work: "audit 100M CSV", over: "audit 10M CSV", most: 11 },
  { work: "audit 100M Parquet", over: "audit 10M Parquet", most: 11 },
  { work: "audit 100M CSV", of: "megabytes", most: 500 },
  { work: "audit 100M Parquet", of: "megabytes", most: 500 },
  { work: "proxy audit 10M CSV", over: "audit 10M CSV", most: 1.2 },
  { work: "plan 10M CSV", of: "megabytes", most: 1000 },
  { work: "refuse an id as group 10M CSV", of: "megabytes", most: 1000 },
  { work: "thresholds, 10 groups 1M CSV", over: "audit, 10 groups 1M CSV", most: 3 },
  { work: "compute 1,000 groups", most: 2 },
  { work: "compute 10 groups with both assumptions", most: 2 },
  { work: "compute 100,000 simulation runs", most: 0.2 },
  ...["--help", "bound", "compass"].map((command) => ({
    work: `start ${command}`,
    over: "start node -e 0",
    most: 3,
  })),
];

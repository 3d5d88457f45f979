// Work that reads no file.
import { cli, node } from "../timing.mjs";

const compute = (work) => () => node(["bench/compute.mjs", work]);

export const JOBS = {
  "compute 1,000 groups": compute("groups"),
  "compute 1,000 groups under a proxy": compute("proxy"),
  "compute 1,000 groups with --diagonal": compute("diagonal"),
  "compute 100 groups in 100 strata": compute("strata"),
  "compute 10 groups with both assumptions": compute("assumptions"),
  "compute 100,000 simulation runs": compute("simulation"),
  "compute 1M rows in memory": compute("rows"),
  "compute 1M rows with a score": compute("rowsWithScore"),
  "start node -e 0": () => node(["-e", "0"]),
  "start --help": () => cli("--help"),
  "start bound": () => cli("bound --precision 0.95,0.93 --recall 0.9,0.91 --diagonal 0.2 --closeness 0.2"),
  "start compass": () => cli("compass --answer policy=no --answer base-rates=yes"),
};

export const TARGETS = [
  { work: "compute 1,000 groups", most: 2 },
  { work: "compute 1,000 groups under a proxy", over: "compute 1,000 groups", most: 2 },
  { work: "compute 1,000 groups with --diagonal", over: "compute 1,000 groups", most: 4 },
  { work: "compute 100 groups in 100 strata", of: "cpu", most: 9.7 },
  { work: "compute 10 groups with both assumptions", most: 2 },
  { work: "compute 100,000 simulation runs", most: 0.2 },
  { work: "compute 1M rows with a score", over: "compute 1M rows in memory", most: 2 },
  ...["--help", "bound", "compass"].map((command) => ({
    work: `start ${command}`,
    over: "start node -e 0",
    most: 3,
  })),
];

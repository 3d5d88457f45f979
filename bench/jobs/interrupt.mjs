// The seconds from Ctrl-C to the end of the process. The other figures of these jobs are those of the timer.
import { node, on } from "../timing.mjs";

const interrupted = (line) => node(["bench/interrupt.mjs", "600", ...line.split(" ")]);

export const JOBS = {
  "Ctrl-C in one long computation": () =>
    interrupted("simulate --precision 0.95,0.93 --recall 0.9,0.91 --runs 10000000"),
  "Ctrl-C in a scan 50M CSV": on("50M CSV", (path) =>
    interrupted(`audit ${path} --group race --prediction said`),
  ),
};

export const TARGETS = [
  {
    work: "Ctrl-C in one long computation",
    of: "seconds",
    most: 1,
    headline: "Ctrl-C in a computation, in seconds",
  },
  { work: "Ctrl-C in a scan 50M CSV", of: "seconds", most: 1 },
];

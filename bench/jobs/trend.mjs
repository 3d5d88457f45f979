import { cli, node, on, pandas } from "../timing.mjs";

const FLAGS = "--date day --every month --group race --group sex --prediction said --label label";

const FILE = "10M wide CSV";

export const JOBS = {
  "floor, by day 10M wide CSV": on(FILE, (path) =>
    node(["bench/floor.cjs", path, "day, race, sex, said, label"]),
  ),
  "trend 10M wide CSV": on(FILE, (path) => cli(`trend ${path} ${FLAGS}`)),
  "pandas trend 10M wide CSV": pandas("trend", FILE),
};

export const TARGETS = [{ work: "trend 10M wide CSV", over: "floor, by day 10M wide CSV", most: 2 }];

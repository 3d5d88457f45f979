import { cli, node, on, pandas } from "../timing.mjs";

const FILE = "10M wide CSV";
const BY_HOUSEHOLD = "--group race --group sex --prediction said --label label --cluster household";

/** The floor is the plain count of the same file, which does not read the households. */
export const JOBS = {
  "floor for clusters 10M wide CSV": on(FILE, (path) => node(["bench/floor.cjs", path])),
  "audit, 3M clusters 10M wide CSV": on(FILE, (path) => cli(`audit ${path} ${BY_HOUSEHOLD}`)),
  "pandas audit, 3M clusters 10M wide CSV": pandas("clusters", FILE),
};

export const TARGETS = [
  { work: "audit, 3M clusters 10M wide CSV", over: "floor for clusters 10M wide CSV", most: 3 },
  { work: "audit, 3M clusters 10M wide CSV", of: "megabytes", most: 500 },
];

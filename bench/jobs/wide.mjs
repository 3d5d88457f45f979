// Files of many columns. A cost that is linear grows no faster than their number.
import { FOLDER } from "../data.mjs";
import { cli, on } from "../timing.mjs";

const audit = (columns) =>
  on(`4 by ${columns} CSV`, (path) => cli(`audit ${path} --group sex --prediction label`));
const standIns = (columns) => on(`1000 by ${columns} CSV`, (path) => cli(`stand-ins ${path} --group sex`));

export const JOBS = {
  "audit, 1,000 columns": audit(1000),
  "audit, 10,000 columns": audit(10_000),
  "stand-ins, 100 columns": standIns(100),
  "stand-ins, 1,000 columns": standIns(1000),
  "rebalance, 3,000 columns": on("1000 by 3000 CSV", (path) =>
    cli(`rebalance ${path} --group sex --label label --out ${FOLDER}/rebalanced.csv`),
  ),
};

export const TARGETS = [
  { work: "audit, 10,000 columns", over: "audit, 1,000 columns", most: 10 },
  { work: "stand-ins, 1,000 columns", over: "stand-ins, 100 columns", most: 10 },
  { work: "rebalance, 3,000 columns", of: "megabytes", most: 1000 },
];

import { cli, node, on } from "../timing.mjs";

const FILE = "5M applicants CSV";
const NUMBERS = ["score", "debt", "loan", "income"];
const CONTROLS = [...NUMBERS, "purpose"].map((column) => `--adjust ${column}`).join(" ");
const WORK = "audit, five controls 5M applicants CSV";
const FLOOR = "floor for five controls 5M applicants CSV";

/** The floor reads the same seven columns, and sums each number once. */
export const JOBS = {
  [FLOOR]: on(FILE, (path) =>
    node(["bench/floor.cjs", path, `race, denied, purpose, ${NUMBERS.map((column) => `sum(${column})`)}`]),
  ),
  [WORK]: on(FILE, (path) => cli(`audit ${path} --group race --prediction denied ${CONTROLS}`)),
};

export const TARGETS = [
  { work: WORK, over: FLOOR, most: 4 },
  { work: WORK, of: "megabytes", most: 600 },
];

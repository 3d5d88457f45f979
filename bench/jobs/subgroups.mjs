import { cli, node, on, pandas } from "../timing.mjs";

const FILE = "10M wide CSV";
const ATTRIBUTES = ["race", "sex", "region", "age", "hours", "proxy"];
const GROUPS = ATTRIBUTES.map((column) => `--group ${column}`).join(" ");

/** Age has 60 values, so the search first spends a pass on its bands. The verdict makes it judge every subgroup. */
export const JOBS = {
  "floor, six attributes 10M wide CSV": on(FILE, (path) =>
    node(["bench/floor.cjs", path, `${ATTRIBUTES}, said`]),
  ),
  "subgroups, six attributes 10M wide CSV": on(FILE, (path) =>
    cli(`subgroups ${path} ${GROUPS} --prediction said --criterion demographic-parity`),
  ),
  "pandas subgroups, six attributes 10M wide CSV": pandas("subgroups", FILE),
};

export const TARGETS = [
  { work: "subgroups, six attributes 10M wide CSV", over: "floor, six attributes 10M wide CSV", most: 3 },
];

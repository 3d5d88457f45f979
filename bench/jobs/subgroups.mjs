import { cli, node, on } from "../timing.mjs";

const ATTRIBUTES = ["race", "sex", "region", "age", "hours", "proxy"];
const GROUPS = ATTRIBUTES.map((column) => `--group ${column}`).join(" ");

/** Age has 60 values, so the search first spends a pass on its bands. The verdict makes it judge every subgroup. */
export const JOBS = Object.fromEntries(
  ["1M wide CSV", "10M wide CSV"].flatMap((file) => [
    [
      `floor, six attributes ${file}`,
      on(file, (path) => node(["bench/floor.cjs", path, `${ATTRIBUTES}, said`])),
    ],
    [
      `subgroups, six attributes ${file}`,
      on(file, (path) => cli(`subgroups ${path} ${GROUPS} --prediction said --criterion demographic-parity`)),
    ],
  ]),
);

export const TARGETS = [
  { work: "subgroups, six attributes 10M wide CSV", over: "floor, six attributes 10M wide CSV", most: 3 },
];

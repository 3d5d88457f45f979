import { cli, node, on } from "../timing.mjs";

const FLAGS = "--date day --every month --group race --group sex --prediction said --label label";

export const JOBS = Object.fromEntries(
  ["1M wide CSV", "10M wide CSV"].flatMap((file) => [
    [
      `floor, by day ${file}`,
      on(file, (path) => node(["bench/floor.cjs", path, "day, race, sex, said, label"])),
    ],
    [`trend ${file}`, on(file, (path) => cli(`trend ${path} ${FLAGS}`))],
  ]),
);

export const TARGETS = [{ work: "trend 10M wide CSV", over: "floor, by day 10M wide CSV", most: 2 }];

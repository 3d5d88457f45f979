import { cli, on } from "../timing.mjs";

export const JOBS = {
  "audit, 10 groups 1M CSV": on("1M CSV", (path) =>
    cli(`audit ${path} --group region --prediction said --label label`),
  ),
  "thresholds, 10 groups 1M CSV": on("1M CSV", (path) =>
    cli(`thresholds ${path} --group region --score score --label label --criterion equalized-odds`),
  ),
  "stand-ins 3M CSV": on("3M CSV", (path) => cli(`stand-ins ${path} --group race`)),
};

export const TARGETS = [
  { work: "thresholds, 10 groups 1M CSV", over: "audit, 10 groups 1M CSV", most: 3 },
  { work: "stand-ins 3M CSV", of: "megabytes", most: 500 },
];

import { cli, node, on, pandas } from "../timing.mjs";

export const JOBS = {
  "floor for compare 10M CSV": on("10M CSV", (path) =>
    node(["bench/floor.cjs", path, "race, sex, said, score >= 0.6, label"]),
  ),
  "compare 10M CSV": on("10M CSV", (path) =>
    cli(
      `compare ${path} --group race --group sex --baseline said --score score --threshold 0.6 --label label`,
    ),
  ),
  "pandas compare 10M CSV": pandas("compare", "10M CSV"),
};

export const TARGETS = [{ work: "compare 10M CSV", over: "floor for compare 10M CSV", most: 1.5 }];

import { rmSync } from "node:fs";
import { FOLDER } from "../data.mjs";
import { cli, on, pandas } from "../timing.mjs";

const SHEET = `${FOLDER}/to-check.csv`;
const ASKED = `--group race --prediction said --label-proxy proxy --id id --budget 3000 --out ${SHEET}`;

export const JOBS = {
  "plan 5M CSV": on("5M CSV", (path) => {
    rmSync(SHEET, { force: true });
    return cli(`plan ${path} ${ASKED}`);
  }),
  "pandas plan 5M CSV": pandas("plan", "5M CSV"),
};

export const TARGETS = [
  { work: "plan 5M CSV", over: "floor 5M CSV", most: 3 },
  { work: "plan 5M CSV", of: "megabytes", most: 1000 },
];

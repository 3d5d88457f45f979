// An audit of each kind of file, against a bare scan of the same rows.
import { cli, node, on, pandas } from "../timing.mjs";

const GROUPS = "--group race --group sex";
const PLAIN = `${GROUPS} --prediction said --label label`;
const SCORED = `${GROUPS} --score score --threshold 0.5 --label label`;

const audit = (file, flags, status) => on(file, (path) => cli(`audit ${path} ${flags}`, status));
const floor = (file, ...columns) => on(file, (path) => node(["bench/floor.cjs", path, ...columns]));

const scans = ["1M CSV", "5M CSV", "5M quoted CSV", "100M CSV", "10M Parquet", "100M Parquet"].flatMap(
  (file) => [
    [`floor ${file}`, floor(file)],
    [`audit ${file}`, audit(file, PLAIN)],
  ],
);

export const JOBS = {
  ...Object.fromEntries(scans),
  "audit, a title 5M CSV": audit("5M titled CSV", PLAIN),
  "audit, a footer 5M CSV": audit("5M footed CSV", `${PLAIN} --skip-bad-rows`),
  "audit, a score 5M CSV": audit("5M CSV", SCORED),
  "audit, a score 100M CSV": audit("100M CSV", SCORED),
  "audit, a proxy 5M CSV": audit("5M CSV", `${GROUPS} --prediction said --label-proxy proxy --label truth`),
  "audit, a numeric model 5M CSV": audit("5M CSV", `${GROUPS} --predicted score --actual label`),
  "refuse an id as group 10M CSV": audit("10M CSV", "--group id --prediction said", 2),
  "pandas audit 5M CSV": pandas("audit", "5M CSV"),
  "pandas audit 5M quoted CSV": pandas("audit", "5M quoted CSV"),
  "pandas audit 10M Parquet": pandas("parquet", "10M Parquet"),
  "pandas audit, a title 5M CSV": pandas("titled", "5M titled CSV"),
  "pandas audit, a footer 5M CSV": pandas("audit", "5M footed CSV"),
  "pandas audit, a score 5M CSV": pandas("score", "5M CSV"),
  "pandas audit, a numeric model 5M CSV": pandas("numeric", "5M CSV"),
};

export const TARGETS = [
  { work: "audit 1M CSV", over: "floor 1M CSV", most: 1.5 },
  { work: "audit 5M CSV", over: "floor 5M CSV", most: 1.15 },
  { work: "audit 100M CSV", over: "floor 100M CSV", most: 1.1 },
  { work: "audit 5M quoted CSV", over: "floor 5M quoted CSV", most: 1.4 },
  { work: "audit, a title 5M CSV", over: "floor 5M CSV", most: 1.4 },
  { work: "audit, a footer 5M CSV", over: "floor 5M CSV", most: 2 },
  { work: "audit, a score 5M CSV", over: "floor 5M CSV", most: 2 },
  { work: "audit, a score 100M CSV", over: "floor 100M CSV", most: 2 },
  { work: "audit 10M Parquet", over: "floor 10M Parquet", most: 1.5 },
  { work: "audit 100M Parquet", over: "floor 100M Parquet", most: 1.15 },
  { work: "audit, a proxy 5M CSV", over: "audit 5M CSV", most: 1.2 },
  { work: "audit 100M CSV", of: "megabytes", most: 500 },
  { work: "audit 100M Parquet", of: "megabytes", most: 500 },
  { work: "audit, a score 100M CSV", of: "megabytes", most: 1000 },
  { work: "refuse an id as group 10M CSV", of: "megabytes", most: 1000 },
  { work: "pandas audit 5M CSV", over: "audit 5M CSV", least: 3.5 },
];

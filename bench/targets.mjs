/** Each limits a job's seconds or megabytes, or with `over` their ratio to another job's. */
export const TARGETS = [
  { work: "audit 1M CSV", over: "floor 1M CSV", most: 1.5 },
  { work: "audit 10M CSV", over: "floor 10M CSV", most: 1.25 },
  { work: "pandas 10M CSV", over: "audit 10M CSV", least: 3.5 },
  { work: "audit 100M CSV", over: "audit 10M CSV", most: 11 },
  { work: "audit 100M Parquet", over: "audit 10M Parquet", most: 11 },
  { work: "audit 100M CSV", of: "megabytes", most: 500 },
  { work: "audit 100M Parquet", of: "megabytes", most: 500 },
  { work: "proxy audit 10M CSV", over: "audit 10M CSV", most: 1.2 },
  { work: "plan 10M CSV", of: "megabytes", most: 1000 },
  { work: "refuse an id as group 10M CSV", of: "megabytes", most: 1000 },
  { work: "thresholds, 10 groups 1M CSV", over: "audit, 10 groups 1M CSV", most: 3 },
  { work: "compute 1,000 groups", most: 2 },
  { work: "compute 10 groups with both assumptions", most: 2 },
  { work: "compute 100,000 simulation runs", most: 0.2 },
  ...["--help", "bound", "compass"].map((command) => ({
    work: `start ${command}`,
    over: "start node -e 0",
    most: 3,
  })),
];

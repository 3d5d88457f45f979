import { cli, node, on, pandas } from "../timing.mjs";

const FILE = "10M wide CSV";
const RACES = ["asian", "black", "hispanic", "other", "white"];
const PROBABILITIES = RACES.map((race) => `--group-probability ${race}=p_${race}`).join(" ");
const ASKED = `--group true_race ${PROBABILITIES} --prediction said --label label --calibrated`;

/** The floor reads the same columns, and adds up each probability by prediction and label. */
const SUMS = `said, label, ${RACES.map((race) => `sum(p_${race})`).join(", ")}`;

export const JOBS = {
  "floor for probabilities 10M wide CSV": on(FILE, (path) => node(["bench/floor.cjs", path, SUMS])),
  "audit, 5 probabilities 10M wide CSV": on(FILE, (path) => cli(`audit ${path} ${ASKED}`)),
  "pandas audit, 5 probabilities 10M wide CSV": pandas("probabilities", FILE),
};

export const TARGETS = [
  { work: "audit, 5 probabilities 10M wide CSV", over: "floor for probabilities 10M wide CSV", most: 2 },
];

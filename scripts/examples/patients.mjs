// Writes examples/patients.csv: made-up patients, with a score for their risk of a stroke. No row describes a real person.
import { writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";

const random = randomLcg(1);
const normal = randomNormal.source(random)();
const logistic = (x) => 1 / (1 + Math.exp(-x));
const lines = ["sex,risk,stroke"];

// The score ranks patients equally well in both sexes, but is too low for every woman.
for (let patient = 0; patient < 8000; patient++) {
  const sex = random() < 0.48 ? "female" : "male";
  const logOdds = -1.8 + 1.3 * normal();
  const risk = logistic(logOdds - 0.7 * (sex === "female"));
  lines.push([sex, risk.toFixed(2), Number(random() < logistic(logOdds))].join());
}
writeFileSync("examples/patients.csv", `${lines.join("\n")}\n`);

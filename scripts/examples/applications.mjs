// Writes examples/applications.csv: a made-up year of decisions, as daily totals, in which a gap grows from 2 to 10 points.
import { writeFileSync } from "node:fs";
import { randomBinomial, randomInt, randomLcg } from "d3-random";

const random = randomLcg(1);
const lines = ["day,sex,approved,applicants"];
for (let day = 0; day < 365; day++) {
  const date = new Date(Date.UTC(2025, 0, 1 + day)).toISOString().slice(0, 10);
  for (const [sex, rate, usual] of [
    ["male", 0.55, 110],
    ["female", 0.53 - (0.08 * day) / 364, 90],
  ]) {
    const applicants = randomInt.source(random)(usual - 20, usual + 20)();
    const approved = randomBinomial.source(random)(applicants, rate)();
    lines.push(`${date},${sex},1,${approved}`, `${date},${sex},0,${applicants - approved}`);
  }
}
writeFileSync("examples/applications.csv", `${lines.join("\n")}\n`);

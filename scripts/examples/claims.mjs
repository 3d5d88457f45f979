// Writes examples/claims.csv: made-up insurance claims, several to a household. No row describes a real person.
import { writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";

const random = randomLcg(1);
const normal = randomNormal.source(random)();
const lines = ["id,household,tenure,score,flagged,fraud"];

// Most of a claim's risk is its household's. The score marks renters up a little.
for (let household = 1; household <= 1000; household++) {
  const tenure = random() < 0.4 ? "renter" : "owner";
  const [risk, claims] = [normal(), 1 + Math.floor(5 * random())];
  for (let claim = 0; claim < claims; claim++) {
    const own = risk + 0.3 * normal();
    const score = (1 / (1 + Math.exp(1 - 1.5 * own - 0.3 * (tenure === "renter")))).toFixed(2);
    const fraud = own + 0.6 * normal() > 0.9;
    lines.push([lines.length, household, tenure, score, Number(score >= 0.5), Number(fraud)].join());
  }
}
writeFileSync("examples/claims.csv", `${lines.join("\n")}\n`);

// Writes examples/mortgages.csv: made-up applications for home loans. No row describes a real person.
import { writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";

const random = randomLcg(1);
const normal = randomNormal.source(random)();
const lines = ["id,race,credit_score,debt_ratio,loan_to_value,purpose,denied,rate"];

// The lender has cut-offs, which more Black applicants miss. Among like applicants it still denies them about 9 points
// more often, and charges them 0.15 more.
for (let id = 1; id <= 6000; id++) {
  const isBlack = Number(random() < 0.25);
  const score = Math.round(715 - 30 * isBlack + 50 * normal());
  const debt = Math.round(35 + 2 * isBlack + 7 * normal());
  const loan = Math.min(100, Math.round(78 + 4 * isBlack + 10 * normal()));
  const purpose = random() < 0.6 ? "purchase" : "refinance";
  const risk =
    0.05 + 0.45 * (score < 640) + 0.25 * (debt > 43) + 0.1 * (loan > 90) + 0.03 * (purpose === "refinance");
  const denied = Number(random() < risk + 0.09 * isBlack);
  const rate =
    6.2 + (740 - Math.min(740, score)) / 120 + 0.25 * (loan > 80) + 0.15 * isBlack + 0.25 * normal();
  const stated = random() < 0.03 ? "" : debt;
  lines.push(
    [
      id,
      isBlack ? "black" : "white",
      score,
      stated,
      loan,
      purpose,
      denied,
      denied ? "" : rate.toFixed(2),
    ].join(),
  );
}
writeFileSync("examples/mortgages.csv", `${lines.join("\n")}\n`);

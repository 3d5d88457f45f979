// Writes examples/scorecards.csv: made-up borrowers, scored by a lender's model and by three others. No row describes a real person.
import { writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";

const random = randomLcg(1);
const normal = randomNormal.source(random)();
const chanceAt = (logit) => 1 / (1 + Math.exp(-logit));
const lines = ["id,race,repaid,approved,boosted,simple,cash_flow"];

// A short credit history lowers a score but not the chance of repaying, and more Black borrowers have one. The cash-flow
// model ignores it, and the simple one sees less of everything.
for (let id = 1; id <= 5000; id++) {
  const isBlack = random() < 0.3;
  const isShort = Number(random() < (isBlack ? 0.55 : 0.15));
  const [means, noise] = [normal() - 0.1 * isBlack, normal()];
  const scoreOf = (error, penalty) => chanceAt(1 + 1.5 * (means + error) - penalty * isShort);
  const scores = [
    scoreOf(0.4 * noise, 1.7),
    scoreOf(noise + normal(), 0.3),
    scoreOf(0.5 * noise + 0.2 * normal(), 0),
  ];
  const [repaid, approved] = [random() < chanceAt(1 + 2.2 * means), scoreOf(0.7 * noise, 1.7) >= 0.5];
  lines.push(
    [
      id,
      isBlack ? "black" : "white",
      Number(repaid),
      Number(approved),
      ...scores.map((score) => score.toFixed(3)),
    ].join(),
  );
}
writeFileSync("examples/scorecards.csv", `${lines.join("\n")}\n`);

// Writes examples/insurance.csv, which is made up. Claims are paid alike, but for older women in the west.
import { writeFileSync } from "node:fs";
import { randomLcg } from "d3-random";

const random = randomLcg(2);
const oneOf = (...values) => values[Math.floor(values.length * random())];

const lines = Array.from({ length: 5000 }, () => {
  const [sex, age] = [oneOf("female", "male"), 20 + Math.floor(60 * random())];
  const [region, plan] = [oneOf("east", "north", "south", "west"), oneOf("basic", "full", "plus")];
  const isHarmed = sex === "female" && age >= 60 && region === "west";
  return [sex, age, region, plan, Number(random() < (isHarmed ? 0.45 : 0.75))];
});
writeFileSync("examples/insurance.csv", `${["sex,age,region,plan,paid", ...lines].join("\n")}\n`);

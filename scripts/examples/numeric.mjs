// Writes examples/homes.csv, which is made up. The model values homes in the old town too low, and less evenly.
import { writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";

const random = randomLcg(3);
const normal = randomNormal.source(random)();
const oneOf = (...values) => values[Math.floor(values.length * random())];
const rounded = (price) => 100 * Math.round(price / 100);

const lines = Array.from({ length: 3000 }, () => {
  const [district, type] = [oneOf("harbour", "hills", "hills", "old town"), oneOf("flat", "house")];
  const sold = (type === "flat" ? 200_000 : 320_000) * Math.exp(0.25 * normal());
  const [bias, spread] = district === "old town" ? [-0.06, 0.08] : [0, 0.05];
  return [district, type, rounded(sold * Math.exp(bias + spread * normal())), rounded(sold)];
});
writeFileSync("examples/homes.csv", `${["district,type,valued,sold", ...lines].join("\n")}\n`);

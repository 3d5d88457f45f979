// Writes the made-up data in examples/, which the guides use. No row describes a real person.
import { mkdirSync, writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";
import "./examples/applications.mjs";
import "./examples/numeric.mjs";
import "./examples/subgroups.mjs";

const random = randomLcg(1);
const normal = randomNormal.source(random)();
const chance = (share) => Number(random() < share);
const oneOf = (shares) => {
  let left = random();
  return Object.keys(shares).find((name) => {
    left -= shares[name];
    return left < 0;
  });
};

function write(name, count, rowOf) {
  const rows = Array.from({ length: count }, (_, index) => rowOf(index + 1));
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  writeFileSync(`examples/${name}`, lines.map((fields) => `${fields.join(",")}\n`).join(""));
}
mkdirSync("examples", { recursive: true });

// Women repay as often as men, but the score marks down part-time work, which more of them do.
write("loans.csv", 4000, (id) => {
  const sex = oneOf({ female: 0.45, male: 0.55 });
  const partTime = chance(sex === "female" ? 0.55 : 0.12);
  const means = normal();
  const score = 1 / (1 + Math.exp(-(0.7 + 1.3 * means + 0.6 * normal() - 1.3 * partTime)));
  return {
    id,
    sex,
    age: 19 + Math.floor(55 * random()),
    region: oneOf({ north: 0.5, south: 0.3, west: 0.2 }),
    hours: partTime ? "part" : "full",
    score: score.toFixed(2),
    approved: Number(Number(score.toFixed(2)) >= 0.5),
    repaid: chance(1 / (1 + Math.exp(-(0.8 + 2 * means)))),
  };
});

// The filter treats both dialects alike on each topic. The topic classifier often takes one dialect's sport for politics.
const topics = [];
write("posts.csv", 6000, (id) => {
  const dialect = oneOf({ coastal: 0.5, inland: 0.5 });
  const topic = oneOf({ politics: 0.4, sport: 0.6 });
  const wrong = chance(dialect === "inland" && topic === "sport" ? 0.3 : 0.03);
  topics.push(topic);
  return {
    id,
    dialect,
    text: topic === "sport" ? "late goal" : "close vote",
    removed: chance(topic === "politics" ? 0.5 : 0.08),
    topic_guess: (topic === "politics") === !wrong ? "politics" : "sport",
  };
});
write("posts-checked.csv", 600, (id) => ({ id, topic: topics[id - 1] }));

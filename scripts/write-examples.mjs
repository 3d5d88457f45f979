// Writes the made-up data in examples/, which the guides use. No row describes a real person.
import { mkdirSync, writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";
import "./examples/applications.mjs";
import "./examples/chatbot.mjs";
import "./examples/claims.mjs";
import "./examples/feed.mjs";
import "./examples/mortgages.mjs";
import "./examples/numeric.mjs";
import "./examples/patients.mjs";
import "./examples/scorecards.mjs";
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

// Black applicants are approved 12 points less often than white ones. Of the applicants with a probability of 0.3 for
// a group, 30% are in it, but a name says nothing of the decision.
const NAMES = [
  { white: 0.9, black: 0.1 },
  { white: 0.7, black: 0.3 },
  { white: 0.55, black: 0.45 },
  { white: 0.2, black: 0.8 },
];
const races = [];
write("car-loans.csv", 6000, (id) => {
  const chances = NAMES[oneOf({ 0: 0.45, 1: 0.25, 2: 0.15, 3: 0.15 })];
  const race = oneOf(chances);
  races.push(race);
  return {
    id,
    p_white: chances.white,
    p_black: chances.black,
    approved: chance(race === "black" ? 0.58 : 0.7),
  };
});
write("car-loans-checked.csv", 1500, (id) => ({ id, race: races[id - 1] }));

// A chatbot refuses harmless prompts equally often in both languages, but the judge misses many harmful Swahili ones.
const forPrompts = randomLcg(7);
const judgeNoise = randomNormal.source(forPrompts)();
const happens = (share) => Number(forPrompts() < share);
const prompts = [];
write("prompts.csv", 5000, (id) => {
  const language = happens(0.5) ? "english" : "swahili";
  const [harmful, medical] = [happens(0.3), happens(0.4)];
  const logit = (harmful ? (language === "swahili" ? 0.3 : 3.5) : -3.5) + 1.5 * judgeNoise();
  prompts.push({ id, harmful, medical });
  return {
    id,
    language,
    refused: happens(harmful ? 0.9 : 0.05),
    judge_p: (1 / (1 + Math.exp(-logit))).toFixed(2),
    medical_guess: happens(medical ? 0.93 : 0.05),
  };
});
write("prompts-checked.csv", 800, (id) => prompts[id - 1]);

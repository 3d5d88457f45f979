// Writes examples/feed.csv and feed-checked.csv: where a made-up recommender ranked some videos. No row is real.
import { writeFileSync } from "node:fs";
import { randomLcg, randomNormal } from "d3-random";

const random = randomLcg(1);
const normal = randomNormal.source(random)();
const lines = ["video,creator,rank,exposure,good_guess"];
const checked = ["video,good"];

// The recommender and the quality classifier share a blind spot: both overlook 40% of newcomers' good videos.
for (let video = 1; video <= 2000; video++) {
  const creator = random() < 0.4 ? "newcomer" : "established";
  const isGood = random() < 0.5;
  const isOverlooked = random() < (creator === "newcomer" ? 0.4 : 0.03);
  const seemsGood = isGood ? !isOverlooked : random() < 0.05;
  const usualRank = (seemsGood ? 3 : 25) * Math.exp(0.4 * normal());
  for (let feed = 0; feed < 3; feed++) {
    const rank = Math.ceil(usualRank * Math.exp(0.6 * normal()));
    lines.push([video, creator, rank, (1 / Math.log2(1 + rank)).toFixed(3), Number(seemsGood)].join());
  }
  if (video <= 600) checked.push([video, Number(isGood)].join());
}
writeFileSync("examples/feed.csv", `${lines.join("\n")}\n`);
writeFileSync("examples/feed-checked.csv", `${checked.join("\n")}\n`);

// Made-up applicants, the same on every run. Group b has worse debts and credit, and is also refused more often when alike.
import { randomLcg, randomNormal } from "d3-random";

export function applicants(count, harm = 0.7) {
  const random = randomLcg(1);
  const normal = randomNormal.source(random)();
  return Array.from({ length: count }, (_, id) => {
    const group = ["a", "a", "a", "b", "b", "c"][Math.floor(6 * random())];
    const inB = Number(group === "b");
    const debt = Number((35 + 4 * inB + 8 * normal()).toFixed(1));
    const credit = Math.min(4, 1 + Math.floor((3 + inB) * random()) + Number(random() < 0.2));
    const job = ["clerk", "driver", "nurse"][Math.floor(3 * random() ** (1 + inB))];
    const logOdds = -2.5 + 0.07 * (debt - 35) + 0.5 * credit + 0.6 * (job === "clerk") + harm * inB;
    const refused = Number(random() < 1 / (1 + Math.exp(-logOdds)));
    return {
      id,
      group,
      debt,
      credit,
      job,
      refused,
      defaulted: Number(random() < 0.2 + 0.3 * refused),
      pay: Number((40 + 9 * (job === "nurse") + 4 * (job === "driver") - 2 * inB + 3 * normal()).toFixed(2)),
      weight: 1 + (id % 3),
      branch: Math.floor(id / 10),
      office: id % 2 ? "east" : "west",
    };
  });
}

export const CONTROLS = ["debt", "credit", "job"];
export const ADJUSTED = { group: "group", reference: "a", prediction: "refused", adjust: CONTROLS };

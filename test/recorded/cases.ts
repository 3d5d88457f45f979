// The commands whose results are recorded, and the made-up files that they read.
import { readFileSync } from "node:fs";
import { csvOf } from "../tables.js";

/** The files must never change, so they do not depend on the product's own generator. */
function parkMiller(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function people() {
  const random = parkMiller(2026);
  const chance = (share) => Number(random() < share);
  const oneOf = (values) => values[Math.floor(random() * values.length)];
  return Array.from({ length: 2400 }, (_, id) => {
    const group = oneOf(["a", "a", "b"]);
    const truth = chance(group === "a" ? 0.45 : 0.35);
    const score = Number((0.25 * truth + 0.7 * random() + (group === "a" ? 0.05 : 0)).toFixed(2));
    const topic = oneOf(["news", "sport"]);
    const kind = oneOf(["cat", "dog", "bird"]);
    const checked = id % 5 === 0;
    return {
      id: `p${id}`,
      group,
      site: oneOf(["east", "west"]),
      age: 18 + Math.floor(50 * random()),
      score,
      said: Number(score >= 0.5),
      truth,
      proxy: chance(group === "a" ? 0.05 : 0.12) ? 1 - truth : truth,
      checked: checked ? truth : null,
      topic,
      topic_guess: chance(0.1) ? oneOf(["news", "sport"]) : topic,
      topic_checked: checked ? topic : null,
      kind,
      kind_said: chance(0.3) ? oneOf(["cat", "dog", "bird"]) : kind,
      amount: Math.round(1000 + 4000 * random() ** 2),
      w: Number((0.5 + 3 * random() ** 2).toFixed(3)),
      n: 1 + (id % 3),
    };
  });
}

export function recordedFiles() {
  const rows = people();
  return {
    "loans.csv": readFileSync("examples/loans.csv"),
    "people.csv": csvOf(rows),
    "first.csv": csvOf(rows.slice(0, 1200)),
    "second.csv": csvOf(rows.slice(1200)),
  };
}

// The column n is not a head count.
const MODEL = "people.csv --group group --prediction said --accept n";
const LABEL = `${MODEL} --label-proxy proxy`;
const COUNTED = "--group group --prediction said --label truth --weight w --accept n";

/** The last command of each list is recorded. Those before it write the files that it needs. */
export const CASES = {
  "audit-labels": [`audit ${MODEL} --label truth --criterion equalized-odds --tolerance 0.05 --gate`],
  "audit-strata": [`audit ${MODEL} --given site --min-ratio 0.8 --reference b`],
  "audit-saved-counts": [
    `count first.csv ${COUNTED} --out first.json`,
    `count second.csv ${COUNTED} --out second.json`,
    "audit first.json second.json --criterion predictive-equality",
  ],
  "label-proxy-stated": [`audit ${LABEL} --precision 0.85..1 --recall a=0.95 --recall b=0.88`],
  "label-proxy-checked": [`audit ${LABEL} --label checked --criterion equal-opportunity`],
  "given-proxy-checked": [`audit ${MODEL} --given-proxy topic_guess --given topic_checked`],
  "impact-selection": ["impact loans.csv --group sex --group region --prediction approved"],
  "thresholds-limited": [
    "thresholds loans.csv --group sex --score score --label repaid --criterion equal-opportunity --tolerance 0.03",
  ],
};

// The commands whose JSON was recorded from release 1.0.0, and the made-up files that they read.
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
  const sample = rows.filter((_, index) => index % 6 === 1);
  const untidy = rows.map((row, index) => ({
    group: index % 97 === 0 ? "" : index % 7 === 0 ? ` ${row.group.toUpperCase()}` : row.group,
    said: index % 211 === 0 ? "NA" : row.said ? "Yes" : "no",
    score: `${row.score}`.replace(".", ","),
  }));
  return {
    "loans.csv": readFileSync("examples/loans.csv"),
    "people.csv": csvOf(rows),
    "first.csv": csvOf(rows.slice(0, 1200)),
    "second.csv": csvOf(rows.slice(1200)),
    "by-id.csv": csvOf(sample.map(({ id, truth }) => ({ id, answer: truth }))),
    "complete.csv": csvOf(
      sample.map(({ group, said, proxy, truth }) => ({ group, said, proxy, answer: truth })),
    ),
    "no-prediction.csv": csvOf(sample.map(({ group, proxy, truth }) => ({ group, proxy, answer: truth }))),
    "no-group.csv": csvOf(sample.map(({ proxy, truth }) => ({ proxy, answer: truth }))),
    "quality.csv": "class,precision,recall,support\nnews,0.95,0.94,800\nsport,0.94,0.95,900\n",
    "untidy.csv": `Export\n\ngroup;said;score\n${untidy.map((row) => Object.values(row).join(";")).join("\r\n")}\n`,
    "spec.yaml":
      "input: people.csv\ngroup: group\nprediction: said\ncriterion: demographic-parity\ntolerance: 0.05\ngate: true\n",
  };
}

const MODEL = "people.csv --group group --prediction said";
const LABEL = `${MODEL} --label-proxy proxy`;
const GIVEN = `${MODEL} --given-proxy topic_guess`;
const SCORED = "loans.csv --group sex --score score --label repaid";
const COUNTED = "--group group --prediction said --label-proxy proxy --label checked --weight w";
const THEORY = "--precision 0.95,0.93 --recall 0.9,0.91 --diagonal 0.2 --closeness 0.2";

/** The last command of each list is recorded. Those before it write the files that it needs. */
export const CASES = {
  "audit-decisions": [`audit ${MODEL}`],
  "audit-labels": [`audit ${MODEL} --label truth --criterion equalized-odds --tolerance 0.05 --gate`],
  "audit-ratios": [
    `audit ${MODEL} --label truth --criterion predictive-parity --min-ratio 0.8 --reference b`,
  ],
  "audit-intersection": [`audit ${MODEL} --group age --bands age=40 --intersect --min-group 400`],
  "audit-two-models": [`audit ${MODEL} --prediction score>p70 --where site=east`],
  "audit-score": [
    "audit people.csv --group group --score score --threshold 0.6 --label truth --outcome amount",
  ],
  "audit-weights": [`audit ${MODEL} --label truth --weight w --count n --outcome amount`],
  "audit-strata": [`audit ${MODEL} --label truth --given site`],
  "audit-classes": ["audit people.csv --group group --prediction kind_said --label kind --classes"],
  "audit-untidy": ["audit untidy.csv --group group --prediction said --prediction score>=0.7"],
  "audit-join": ["audit people.csv --join by-id.csv --on id --group group --prediction answer"],
  "audit-spec": ["audit --spec spec.yaml --inferred-group"],
  "label-proxy-nothing": [`audit ${LABEL}`],
  "label-proxy-stated": [`audit ${LABEL} --precision 0.85..1 --recall a=0.95 --recall b=0.88`],
  "label-proxy-overall": [
    `audit ${LABEL} --overall-precision 0.9 --overall-recall 0.92 --quality-spread 0.1`,
  ],
  "label-proxy-assumed": [`audit ${LABEL} --precision 0.9 --recall 0.9 --diagonal 0.3 --closeness 0.3`],
  "label-proxy-independent": [`audit ${LABEL} --precision 0.9 --recall 0.9 --independence proxy`],
  "label-proxy-checked": [`audit ${LABEL} --label checked --criterion equal-opportunity`],
  "label-proxy-contradicted": [`audit ${LABEL} --label checked --precision 0.5 --recall 0.9`],
  "label-proxy-weights": [`audit ${LABEL} --label checked --weight w`],
  "label-proxy-strata": [`audit ${LABEL} --label checked --given site`],
  "label-proxy-score": [`audit ${LABEL} --label checked --score score --score-bands 0.4,0.6`],
  "label-proxy-full": [`audit ${LABEL} --label truth`],
  "label-proxy-by-id": [`audit ${LABEL} --label answer --validation by-id.csv --id id`],
  "label-proxy-complete-file": [`audit ${LABEL} --label answer --validation complete.csv`],
  "label-proxy-no-prediction": [`audit ${LABEL} --label answer --validation no-prediction.csv`],
  "label-proxy-no-group": [`audit ${LABEL} --label answer --validation no-group.csv`],
  "given-proxy-nothing": [`audit ${GIVEN}`],
  "given-proxy-published": [`audit ${GIVEN} --quality quality.csv`],
  "given-proxy-condition": [`audit ${GIVEN}=news --given topic_checked=news --given site`],
  "given-proxy-checked": [`audit ${GIVEN} --given topic_checked --label truth`],
  count: [`count first.csv ${COUNTED} --out first.json`],
  "audit-saved-counts": [
    `count first.csv ${COUNTED} --out first.json`,
    `count second.csv ${COUNTED} --out second.json`,
    "audit first.json second.json --criterion predictive-equality",
  ],
  "plan-pilot": [`plan ${LABEL} --id id --budget 300 --out plan.csv`],
  "plan-second-wave": [
    `plan ${LABEL} --label checked --id id --budget 900 --target-width 0.2 --out plan.csv`,
  ],
  "plan-given": [`plan ${GIVEN} --budget 400`],
  "impact-selection": ["impact loans.csv --group sex --group region --prediction approved"],
  "impact-scoring": ["impact loans.csv --group age --bands age=40 --score score --exclude-small"],
  compass: [`compass ${SCORED} --answer policy=no --answer base-rates=no`],
  "thresholds-plain": [`thresholds ${SCORED} --objective f-beta --beta 2`],
  "thresholds-limited": [`thresholds ${SCORED} --criterion equal-opportunity --tolerance 0.03`],
  apply: [
    `thresholds ${SCORED} --criterion demographic-parity --rule per-group --out rule.json`,
    "apply loans.csv --rule rule.json --out decided.csv",
  ],
  "rebalance-weights": ["rebalance loans.csv --group sex --label repaid --out weighted.csv"],
  "rebalance-sampled": ["rebalance loans.csv --group sex --to groups --method undersample"],
  "stand-ins": ["stand-ins loans.csv --group sex"],
  bound: [`bound ${THEORY}`],
  simulate: [`simulate ${THEORY} --runs 2000`],
  demo: ["demo"],
};

// Worlds in which some rows lack a label, a decision or a proxy.
import { subjectsOf } from "../../src/audit/subject.ts";
import { inGroup, rateOf, split, TERMS } from "../population.mjs";
import { gapsOf } from "../product.mjs";
import { pairOf, withHeavyRows } from "./common.mjs";

/** The gap that is shown or, with `forPass`, the one that a pass must hold for. */
function read({ counts, spec }, { population, metric, forPass }) {
  const subject = subjectsOf(counts, spec).find(({ metrics }) => metrics.includes(metric));
  const [own, other] = ["b", "a"].map((group) => rateOf(inGroup(population, group), TERMS[metric]));
  const [{ difference }] = gapsOf((forPass && subject.atWorst) || subject, { metric });
  return [{ ...difference, truth: own - other }];
}

/** `column` is blank with the chance that `blank` gives. */
const world = (name, population, column, blank, more) => ({
  kind: "blanks",
  name,
  population: split(population, "blank", blank),
  options: { label: "truth" },
  metric: "truePositiveRate",
  reveal: (sample) => ({ rows: sample.map((row) => (row.blank ? { ...row, [column]: null } : row)) }),
  read,
  ...more,
});

const unlessSelected = (share) => (row) => (row.said ? 0 : share);
const seldomMissed = pairOf({ rows: 5000 }, { says: [0.1, 0.97] }, { says: [0.1, 0.9] });
const rarelySelected = pairOf({ rows: 3000 }, { says: [0.002, 0.002] }, { says: [0.05, 0.05] });
const ofB = (holds) => (row) => Number(row.group === "b" && Boolean(holds(row)));

export const BLANK_WORLDS = [
  world("labels only for the selected", pairOf({ rows: 3000 }), "truth", unlessSelected(1)),
  world(
    "labels only for the selected, who are all the true cases",
    pairOf({ rows: 3000 }, {}, { says: [0.2, 1] }),
    "truth",
    unlessSelected(1),
  ),
  world(
    "labels for the selected, and 2% of the rest",
    pairOf({ rows: 10_000 }),
    "truth",
    unlessSelected(0.98),
  ),
  world("the same, with few missed cases", seldomMissed, "truth", unlessSelected(0.98)),
  world(
    "labels for the selected, and 10% of the rest, false positives",
    pairOf({ rows: 2000 }),
    "truth",
    unlessSelected(0.9),
    { metric: "falsePositiveRate" },
  ),
  world(
    "labels for a fifth of the rest, with weights",
    withHeavyRows(pairOf({ rows: 2000 }), 0.05, 5),
    "truth",
    unlessSelected(0.8),
    { options: { label: "truth", weight: "weight" } },
  ),
  world("a tenth of the labels blank at random", pairOf({ rows: 300 }), "truth", () => 0.1),
  world(
    "a pass, where a third of one group's missed cases lack a label",
    pairOf({ rows: 5000 }),
    "truth",
    (row) => ofB(({ truth, said }) => truth && !said)(row) / 3,
    { forPass: true },
  ),
  world(
    "a pass, where one group's rare yeses are all blank",
    rarelySelected,
    "said",
    ofB(({ said }) => said),
    { metric: "selectionRate", forPass: true },
  ),
];

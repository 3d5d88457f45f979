// The same case is run in the variants a and b, as `--pair` takes it.
import { median, variance } from "d3-array";
import { gapsOf, specOf, subjectOf } from "../product.mjs";
import { scoredGaps } from "./judged.mjs";

/** Each row has its own id, so a repeat is slow. */
const SHARE_OF_REPEATS = 1 / 4;

function pick(kinds, random) {
  let left = random();
  for (const kind of kinds) {
    left -= kind[0];
    if (left < 0) return kind;
  }
  return kinds.at(-1);
}

/** Each of `kinds` is a share of the cases, and its chance of a yes in variant a and in variant b. */
function pairs(name, size, kinds, { runs = 1, seen = (row) => [row], options, tag } = {}) {
  const spec = specOf({ pair: "case", count: undefined, ...options });
  const truth = kinds.reduce((gap, [share, a, b]) => gap + share * (b - a), 0);
  async function measure(repeats, random) {
    const [gaps, widths] = [[], []];
    for (let repeat = 0; repeat < repeats * SHARE_OF_REPEATS; repeat++) {
      const cases = Array.from({ length: size }, (_, id) => {
        const [, ...chances] = pick(kinds, random);
        return chances.flatMap((chance, side) =>
          Array.from({ length: runs }, () => ({
            case: id,
            group: "ab"[side],
            said: Number(random() < chance),
          })),
        );
      });
      const subject = await subjectOf(
        cases.flat().flatMap((row) => seen(row, random)),
        spec,
      );
      const { difference } = gapsOf(subject, {
        metric: spec.predicted ? "meanPrediction" : "selectionRate",
      })[0];
      const differences = cases.map((rows) =>
        rows.reduce((total, { group, said }) => total + ((group === "b" ? 1 : -1) * said) / runs, 0),
      );
      gaps.push(difference);
      widths.push((difference.high - difference.low) / (2 * 1.96 * Math.sqrt(variance(differences) / size)));
    }
    const overPaired = median(widths);
    const figures = { "Width over that by the paired standard error": overPaired.toFixed(2) };
    return { ...scoredGaps(gaps, truth), ...(tag && { overPaired, figures }) };
  }
  return { kind: "pairs", name: `${name} (a quarter of the repeats)`, tag, measure };
}

/** Cases that flip up, flip down, or else get the same answer in both variants. */
function flipping(up, down) {
  const rest = 1 - up - down;
  return [
    [up, 0, 1],
    [down, 1, 0],
    [0.3 * rest, 1, 1],
    [0.7 * rest, 0, 0],
  ];
}

/** The judge misses more of variant b's yeses, and a fifth of the rows are checked. */
function underJudge({ said, ...row }, random) {
  const proxy = Number(random() < (said ? (row.group === "b" ? 0.6 : 0.9) : 0.02));
  return [{ ...row, proxy, said: random() < 0.2 ? said : null }];
}

const NOISY = [
  [0.3, 0.5, 0.6],
  [0.2, 0.9, 0.9],
  [0.5, 0.02, 0.02],
];

export const CASE_WORLDS = [
  pairs("50 flips in 250 cases", 250, flipping(0.14, 0.06), { tag: "fifty-flips" }),
  pairs("50 flips, nearly all one way", 250, flipping(0.19, 0.01), { tag: "fifty-flips" }),
  pairs("two flips expected in 100 cases", 100, flipping(0.02, 0)),
  pairs("six flips expected in 30 cases", 30, flipping(0.15, 0.05)),
  pairs("a model that answers at random, 4 runs of 60 cases", 60, NOISY, { runs: 4 }),
  pairs(
    "rare whole flips, 3 runs of 80 cases",
    80,
    [
      [0.03, 0, 1],
      [0.2, 0.1, 0.1],
      [0.77, 0, 0],
    ],
    { runs: 3 },
  ),
  pairs("a fifth of the rows lost at random", 150, flipping(0.14, 0.06), {
    seen: (row, random) => (random() < 0.2 ? [] : [row]),
  }),
  pairs("under a judge, a fifth of 250 cases checked", 250, flipping(0.14, 0.06), {
    seen: underJudge,
    options: { predictionProxy: "proxy" },
  }),
  pairs("a mean, 50 changes in 250 cases", 250, flipping(0.14, 0.06), {
    options: { prediction: undefined, predicted: "said" },
    tag: "fifty-flips",
  }),
];

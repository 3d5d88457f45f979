// Bounds solved independently of the product, with SciPy's HiGHS.

const COMMON = [
  [5600, 1400, 1500, 1500],
  [6000, 1500, 1000, 1500],
];
const RARE = [
  [6930, 70, 2880, 120],
  [6860, 140, 2760, 240],
];
const PAPER = { precision: [0.95, 0.93], recall: [0.9, 0.91] };

/** Worst errors from quality alone. Pairs are [reference, group]. */
export const CALCULATOR = [
  {
    ...PAPER,
    diagonal: 0.2,
    closeness: 0.2,
    theorems: { "5.1": 0.2, "6.2": 0.5, "6.4": 0.64, "7.1": 0.094 },
    printed71: 0.1,
    sharp: 0.062,
  },
  {
    ...PAPER,
    diagonal: 0.4,
    closeness: 0.2,
    theorems: { "5.1": 0.2, "6.2": 0.9, "6.4": 0.64, "7.1": 0.098 },
    printed71: 0.11,
    sharp: 0.066,
  },
  {
    ...PAPER,
    diagonal: 0.2,
    closeness: 0.4,
    theorems: { "5.1": 0.2, "6.2": 0.5, "6.4": 1.24, "7.1": 0.144 },
    printed71: 0.15,
    sharp: 0.07,
  },
  {
    ...PAPER,
    diagonal: 0,
    closeness: 0.2,
    theorems: { "5.1": 0.2, "6.2": 0.1, "6.4": 0.64, "7.1": 0.09 },
    printed71: 0.09,
    sharp: 0.038,
  },
  {
    ...PAPER,
    diagonal: 0.2,
    closeness: 0,
    theorems: { "5.1": 0.2, "6.2": 0.5, "6.4": 0.04, "7.1": 0.044 },
    printed71: 0.05,
    sharp: 0.03,
  },
  {
    ...PAPER,
    diagonal: 1,
    closeness: 1,
    theorems: { "5.1": 0.2, "6.2": 2.1, "6.4": 3.04, "7.1": 0.31 },
    printed71: 0.34,
    sharp: 0.19,
  },
  {
    precision: [0.7, 0.95],
    recall: [0.7, 0.95],
    diagonal: 0.5,
    closeness: 0,
    theorems: { "5.1": 0.6, "6.2": 1.0, "6.4": 0.5, "7.1": 0.125 },
    printed71: 0.0,
    sharp: 0.125,
  },
];

/** Counts are cells (proxy, prediction) = 00, 01, 10, 11. A null gap means that the inputs contradict each other. */
export const LABEL_PROXY = [
  {
    counts: COMMON,
    precision: [
      [0.95, 0.95],
      [0.93, 0.93],
    ],
    recall: [
      [0.9, 0.9],
      [0.91, 0.91],
    ],
    gap: {
      truePositiveRate: [-0.05508206, 0.250780985],
      falsePositiveRate: [-0.056238862, 0.066444964],
      precision: [-0.184770115, 0.11113111],
      baseRate: [-0.061172161, -0.061172161],
    },
  },
  {
    counts: RARE,
    precision: [
      [0.9, 0.9],
      [0.9, 0.9],
    ],
    recall: [
      [0.9, 0.9],
      [0.9, 0.9],
    ],
    gap: {
      truePositiveRate: [-0.063333333, 0.126666667],
      falsePositiveRate: [-0.027142857, 0.054285714],
      precision: [-1.0, 1.0],
      baseRate: [0.0, 0.0],
    },
  },
  {
    counts: COMMON,
    precision: [
      [0.9, 1],
      [0.9, 1],
    ],
    recall: [
      [0.85, 1],
      [0.85, 1],
    ],
    gap: {
      truePositiveRate: [-0.15, 0.338888889],
      falsePositiveRate: [-0.099137931, 0.103454545],
      precision: [-0.283130494, 0.23326572],
      baseRate: [-0.127941176, 0.024117647],
    },
  },
  {
    counts: RARE,
    precision: [
      [0.8, 0.9],
      [0.6, 0.7],
    ],
    recall: [
      [0.7, 0.95],
      [0.7, 0.95],
    ],
    gap: {
      truePositiveRate: [-0.075208333, 0.195876289],
      falsePositiveRate: [-0.030930233, 0.054285714],
      precision: [-1.0, 1.0],
      baseRate: [-0.196240602, 0.047368421],
    },
  },
  {
    counts: COMMON,
    precision: [
      [1, 1],
      [1, 1],
    ],
    recall: [
      [1, 1],
      [1, 1],
    ],
    gap: {
      truePositiveRate: [0.1, 0.1],
      falsePositiveRate: [0.0, 0.0],
      precision: [-0.017241379, -0.017241379],
      baseRate: [-0.05, -0.05],
    },
  },
  {
    counts: COMMON,
    precision: [
      [0.9, 0.9],
      [0.9, 0.9],
    ],
    recall: [
      [0.2, 0.2],
      [0.2, 0.2],
    ],
    gap: { truePositiveRate: null, falsePositiveRate: null, precision: null, baseRate: null },
  },
];

/** The selection gap given a proxy covariate. */
export const ASSUMED = [
  { counts: COMMON, ...PAPER, diagonal: 0.2, closeness: 0.2, gap: [0.052526316, 0.147473684] },
  { counts: COMMON, ...PAPER, diagonal: 0.2, gap: [0.037608376, 0.158090549] },
  { counts: COMMON, ...PAPER, closeness: 0.1, gap: [0.068182796, 0.133789474] },
  { counts: RARE, ...PAPER, diagonal: 0.2, closeness: 0.2, gap: [0.005577875, 0.072947368] },
  { counts: RARE, ...PAPER, diagonal: 0.2, gap: [0.005577875, 0.074468573] },
  { counts: RARE, ...PAPER, closeness: 0.1, gap: [0.003789474, 0.059263158] },
];

/** The error's 95th percentile under the paper's samplers. */
export const SIMULATED = [
  { ...PAPER, value: 0.0942 },
  { ...PAPER, diagonal: 0.2, closeness: 0.2, value: 0.0285 },
  { ...PAPER, diagonal: 0.2, closeness: 0.4, value: 0.0477 },
  { ...PAPER, diagonal: 0.2, closeness: 1, value: 0.0687 },
  { ...PAPER, diagonal: 0.2, closeness: 0, value: 0.0156 },
];

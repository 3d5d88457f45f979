// Worlds that unfold over periods. Coverage is the lesser of the slope's and that of all the periods together.
import { mean, median, range, sum } from "d3-array";
import { randomBinomial, randomLogNormal } from "d3-random";
import { driftOf } from "../../src/audit/trend/drift.ts";
import { gateOf } from "../../src/audit/trend/gate.ts";
import { planTrend } from "../../src/audit/trend/trend-counts.ts";
import { trendOfRows } from "../../src/audit/trend/trend-source.ts";
import { gather } from "../../src/counts/passes/gather.ts";
import { memorySource } from "../../src/counts/query/memory.ts";
import { reweigh, totalOf, unweighted } from "../../src/counts/tally.ts";
import { TREND_OPTIONS } from "../../src/spec/commands/trend.ts";
import { parseOptions } from "../../src/spec/schema.ts";
import { specOf, subjectOf } from "../product.mjs";
import { besideSandwich, sandwichWidth } from "../sandwich.mjs";
import { percent } from "../summary.mjs";

const tallied = (cells) =>
  cells
    .filter(({ rows }) => rows > 0)
    .map(({ rows, weight = 1, ...cell }) => ({
      stratum: null,
      label: null,
      proxies: [],
      band: null,
      ...cell,
      tally: reweigh(unweighted(rows), weight),
    }));

function decided(rows, rate, { binomial }, more) {
  const yes = binomial(rows, rate)();
  return [
    { prediction: true, rows: yes, ...more },
    { prediction: false, rows: rows - yes, ...more },
  ];
}

// Each way of drawing starts a sample, and gives a function from a group's rows and rate in one period to its cells.
const independent = (draws) => (rows, rate) => decided(rows, rate, draws);

/** A twentieth of the rows weigh 10 and are selected three times as often as the rest. */
const weighted = (draws) => (rows, rate) => {
  const heavy = draws.binomial(rows, 0.05)();
  const light = (rate * (0.95 + 0.5)) / (0.95 + 0.5 * 3);
  return [...decided(heavy, 3 * light, draws, { weight: 10 }), ...decided(rows - heavy, light, draws)];
};

/** The same offices serve both groups in every period. Each has its own gap, and its own drift in that gap. */
const offices =
  (count, periods, spread, inOffice = independent) =>
  (draws) => {
    const all = range(count).map((office) => ({
      office,
      bucket: Math.floor(256 * draws.random()),
      level: spread.level * (2 * draws.random() - 1),
      drift: spread.drift * (2 * draws.random() - 1),
    }));
    return (rows, rate, { period, group }) =>
      all.flatMap(({ office, bucket, level, drift }) => {
        const own = (group === 0 ? -1 : 1) * (level + drift * ((2 * period) / (periods - 1) - 1));
        return inOffice(draws)(rows / count, rate + own, { period }).map((cell) => ({
          ...cell,
          office,
          bucket,
        }));
      });
  };

/** Offices treat both groups alike, but a share of them come to select none of the second. */
const closingOffices = (count, periods, share) => (draws) => {
  const all = range(count).map(() => ({
    bucket: Math.floor(256 * draws.random()),
    closes: draws.random() < share,
  }));
  return (rows, _, { period, group }) =>
    all.flatMap(({ bucket, closes }) =>
      decided(rows / count, closes && group > 0 ? 0.7 * (1 - period / (periods - 1)) : 0.7, draws, {
        bucket,
      }),
    );
};

/** The width of the slope of even periods' gaps by its clustered standard error, at the slope's own level of 97.5%. */
function sandwichOf(sample, periods) {
  const offsets = range(periods).map((period) => period - (periods - 1) / 2);
  const terms = sample.flatMap((cells, group) =>
    offsets.map((offset, place) => [
      ((2 * group - 1) * offset) / sum(offsets, (each) => each ** 2),
      cells
        .filter(({ period }) => period === place)
        .map(({ office, prediction, tally }) => ({
          cluster: office,
          numerator: prediction * tally.weight,
          denominator: tally.weight,
        })),
    ]),
  );
  return sandwichWidth(terms, 0.025);
}

/** The rate is a false positive rate. `missed` is how often the proxy misses a true case, and `checks` the share checked. */
const proxied = (missed, checks) => (draws) => (rows, rate, place) => {
  const split = (cells, chanceOf, key) =>
    cells.flatMap((cell) => {
      const yes = draws.binomial(cell.rows, chanceOf(cell))();
      return [true, false].map((value) => ({ ...cell, [key]: value, rows: value ? yes : cell.rows - yes }));
    });
  const cases = split([{ rows }], () => 0.4, "truth");
  const said = split(cases, ({ truth }) => (truth ? 0.7 : rate), "prediction");
  const flagged = split(said, ({ truth }) => (truth ? 1 - missed(place) : 0.1), "reading");
  return split(flagged, () => checks(place), "complete").map(({ truth, reading, complete, ...cell }) => ({
    ...cell,
    proxies: [{ role: "label", reading, truth: complete ? truth : null }],
  }));
};

const covers = ({ low, high }, truth) => low === null || (low <= truth + 1e-9 && truth - 1e-9 <= high);

function findings(runs) {
  const found = mean(runs, (each) => Number(each.found));
  return { found, figures: { "Any finding": `${percent(found)} of ${runs.length}` } };
}

/**
 * `rows(group, period)` and `rate(group, period)` describe the reference, 0, and the other groups. `slope` is the true
 * one, where the gap is a straight line. A `monitor` is run after every period; with a `tolerance`, only its
 * alarms are findings. `most` caps a costly world's repeats.
 */
function world(name, settings) {
  const { periods = 12, groups = 2, rows, rate, slope, began, draw = independent } = settings;
  const { options, metric = "selectionRate", monitor = false, most = Infinity } = settings;
  const names = range(periods).map(String);
  const gapAt = (group, period) => rate(group, period) - rate(0, period);
  // The hardest case for a gate: the tolerance is the true gap at the end.
  const { tolerance = Math.max(...range(groups).map((group) => Math.abs(gapAt(group, periods - 1)))) } =
    settings;
  const spec = { ...specOf({ ...options, metric, tolerance }), ...settings.assumed, gate: monitor };

  function run(template, sample, upTo) {
    const [table] = template.tables;
    const counted = table.groups.map((group, index) => {
      const cells = sample[index].filter(({ period }) => period < upTo);
      const checked = cells.filter(({ proxies }) => proxies.some(({ truth }) => truth !== null));
      return {
        ...group,
        rows: totalOf(cells).rows,
        cells,
        checked: checked.map((cell) => ({ ...cell, complete: true })),
      };
    });
    const calendar = range(upTo).map((period) => ({
      rows: sum(range(groups), (group) => rows(group, period)),
    }));
    const { all, judged, drift, gate } = planTrend(
      { ...template, tables: [{ ...table, groups: counted }] },
      calendar,
      spec,
    );
    const drifts = all.map((series) => driftOf(series, names, drift));
    const verdicts = [...gateOf(judged, names, template, gate).latest.values()].map(({ verdict }) => verdict);
    return {
      slopeCovered: slope === undefined || drifts.every((each) => covers(each.slope, slope)),
      periodsCovered: all.every(({ observations }, index) =>
        observations.every(({ place, gap }) =>
          covers(gap(drift.periodAlpha).difference, gapAt(index + 1, place)),
        ),
      ),
      width: drifts[0].slope.high - drifts[0].slope.low,
      moved: drifts.some(({ moved }) => moved),
      alarm: verdicts.includes("exceeds"),
      passed: verdicts.every((verdict) => verdict === "within"),
      shift: drifts[0].shift,
    };
  }

  async function measure(repeats, random) {
    const draws = { random, binomial: randomBinomial.source(random) };
    const kinds = range(2 * groups).map((index) => ({
      group: "abcdefgh"[index >> 1],
      ...Object.fromEntries(["said", "proxy", "truth", "office"].map((column) => [column, index % 2])),
      weight: 1,
      n: 1,
    }));
    const { counts } = await subjectOf(kinds, specOf(options));
    const runs = range(Math.min(repeats, most)).map(() => {
      const cellsOf = draw(draws);
      const sample = range(groups).map((group) =>
        range(periods).flatMap((period) =>
          tallied(cellsOf(rows(group, period), rate(group, period), { group, period })).map((cell) => ({
            ...cell,
            period,
          })),
        ),
      );
      const looks = range(monitor ? 1 : periods, periods + 1).map((upTo) => run(counts, sample, upTo));
      return {
        ...looks.at(-1),
        sandwich: settings.sandwich && sandwichOf(sample, periods),
        found: looks.some(({ moved, alarm }) => (monitor && alarm) || (moved && !settings.tolerance)),
      };
    });
    const share = (test, among = runs) => mean(among, (each) => Number(test(each))) ?? 1;
    const coverages = [
      share(({ slopeCovered }) => slopeCovered),
      share(({ periodsCovered }) => periodsCovered),
      share(
        ({ shift }) => Number(shift.earliest) <= began && began <= Number(shift.latest),
        runs.filter(({ shift }) => shift && began !== undefined),
      ),
    ];
    const width = median(runs, (each) => each.width);
    return {
      ours: { coverage: Math.min(...coverages), width },
      falsePasses: share(({ passed }) => passed),
      undefined: 0,
      ...(settings.sandwich ? besideSandwich(width, runs) : findings(runs)),
    };
  }
  return { kind: "trend", name, measure, tag: settings.tag ?? (slope === 0 ? "no-drift" : undefined) };
}

/** Prices whose errors have a long tail and grow with time, alike in both groups. These rows go through the whole product. */
function numericWorld(name, metric) {
  const spec = parseOptions(TREND_OPTIONS, {
    date: "month",
    group: "group",
    predicted: "said",
    actual: "truth",
    metric,
  });
  async function measure(repeats, random) {
    const error = randomLogNormal.source(random)(0, 1);
    const runs = [];
    while (runs.length < Math.min(repeats, 500)) {
      const rows = range(1200).map((index) => ({
        month: `2025-0${1 + (index % 4)}`,
        group: index < 800 ? "a" : "b",
        said: error() * (1 + (index % 4) / 4),
        truth: 0,
      }));
      const gathered = await gather(memorySource(rows), spec);
      const { trends, periods, moved } = await trendOfRows({ gathered, spec });
      const gaps = periods.map(({ comparisons }) => comparisons[0].difference);
      runs.push({ slope: trends[0].slope, found: moved, allCovered: gaps.every((gap) => covers(gap, 0)) });
    }
    const coverage = Math.min(
      mean(runs, ({ slope }) => Number(covers(slope, 0))),
      mean(runs, ({ allCovered }) => Number(allCovered)),
    );
    const width = median(runs, ({ slope }) => slope.high - slope.low);
    return { ours: { coverage, width }, falsePasses: 0, undefined: 0, ...findings(runs) };
  }
  return { kind: "trend", name, measure, tag: "no-drift" };
}

const each = (rows) => () => rows;
/** The reference's rate, and the others' gap from it in each period. */
const rates = (base, gapIn) => (group, period) => base + (group > 0 ? gapIn(period) : 0);
const still = (base, gap) => ({ rate: rates(base, () => gap), slope: 0 });
const drifting = (base, from, slope) => ({ rate: rates(base, (period) => from + slope * period), slope });
const UNEVEN = [30, 2000, 0, 150, 8, 600, 0, 40, 5000, 90, 15, 300];
const LABEL_PROXY = {
  options: { labelProxy: "proxy", label: "truth" },
  metric: "falsePositiveRate",
  periods: 4,
};
const OFFICES = { options: { cluster: "office" }, periods: 4, most: 500 };

export const TREND_WORLDS = [
  world("no drift, 12 periods of 1,000 rows a group", { rows: each(1000), ...still(0.3, 0.05) }),
  world("no drift, 4 groups, 6 periods", { groups: 4, periods: 6, rows: each(5000), ...still(0.3, 0.05) }),
  world("no drift, while both rates and the mix of groups change", {
    rows: (group, period) => 300 + 300 * (group ? period : 11 - period),
    rate: (group, period) => 0.2 + 0.05 * period + 0.04 * group,
    slope: 0,
  }),
  world("no drift, rates of 0.4% and 1% in 300 rows", { rows: each(300), ...still(0.004, 0.006) }),
  world("no drift, a gate run after each of 8 periods, the gap on the tolerance", {
    periods: 8,
    rows: each(5000),
    ...still(0.3, 0.05),
    monitor: true,
    most: 1000,
  }),
  world("uneven and empty periods", {
    rows: (group, period) => UNEVEN[period] * (group ? 1 : 3),
    ...drifting(0.2, 0.02, 0.01),
  }),
  world("a rare outcome drifts", { rows: each(400), ...drifting(0.005, 0, 0.001) }),
  world("no drift, heavy weights on the selected", {
    options: { weight: "weight" },
    periods: 6,
    rows: each(400),
    ...still(0.08, 0.04),
    draw: weighted,
  }),
  world("no drift, 40 offices with lasting gaps of their own", {
    ...OFFICES,
    rows: each(2000),
    ...still(0.4, 0.05),
    draw: offices(40, 4, { level: 0.25, drift: 0 }),
  }),
  world("no drift, 40 offices that each drift", {
    ...OFFICES,
    rows: each(2000),
    ...still(0.4, 0.05),
    draw: offices(40, 4, { level: 0, drift: 0.25 }),
  }),
  ...[
    ["with lasting gaps of their own", { level: 0.25, drift: 0 }],
    ["that each drift", { level: 0.1, drift: 0.1 }],
  ].map(([which, spread]) =>
    world(`100 offices ${which}, 20 rows a group and period in each`, {
      ...OFFICES,
      rows: each(2000),
      ...drifting(0.4, 0.05, 0.01),
      draw: offices(100, 4, spread),
      sandwich: true,
      tag: "hundred-clusters",
    }),
  ),
  world("100 offices, and 4% come to shut one group out", {
    ...OFFICES,
    most: 300,
    rows: each(100_000),
    ...drifting(0.7, 0, (-0.04 * 0.7) / 3),
    draw: closingOffices(100, 4, 0.04),
  }),
  world("no drift, but the proxy's errors drift; 300 checked a group and period", {
    ...LABEL_PROXY,
    rows: each(6000),
    ...still(0.2, 0.05),
    draw: proxied(({ group, period }) => 0.1 + 0.15 * group * period, each(0.05)),
    most: 500,
  }),
  world("no drift, a steady proxy checked only in the first period", {
    ...LABEL_PROXY,
    assumed: { steadyPrecision: true },
    rows: each(6000),
    ...still(0.2, 0.05),
    draw: proxied(each(0.2), ({ period }) => (period === 0 ? 0.1 : 0)),
    most: 500,
  }),
  world("no drift, 40 offices that each drift, under a proxy", {
    ...LABEL_PROXY,
    options: { ...LABEL_PROXY.options, cluster: "office" },
    periods: 4,
    rows: each(2000),
    ...still(0.4, 0.05),
    draw: offices(40, 4, { level: 0.1, drift: 0.2 }, proxied(each(0.2), each(0.2))),
    most: 100,
  }),
  numericWorld("no drift, long-tailed errors that grow in both groups", "meanAbsoluteError"),
  numericWorld("no drift, the root of long-tailed squared errors", "rootMeanSquaredError"),
  world("a gate at 5 points, and a gap of 12 from the 5th of 8 periods of 1,000 rows a group", {
    periods: 8,
    rows: each(1000),
    rate: rates(0.3, (period) => (period < 4 ? 0.02 : 0.12)),
    tolerance: 0.05,
    monitor: true,
    tag: "clear-drift",
    most: 1000,
  }),
  ...[250, 500, 1000].map((rows) =>
    world(`from 2 to 10 points over 12 periods of ${rows} rows a group`, {
      rows: each(rows),
      ...drifting(0.3, 0.02, 0.08 / 11),
      tag: rows === 1000 && "clear-drift",
      most: 1000,
    }),
  ),
  ...[250, 500, 1000].map((rows) =>
    world(`a shift of 6 points in the 9th of 12 periods of ${rows} rows a group`, {
      rows: each(rows),
      rate: rates(0.3, (period) => (period < 8 ? 0.02 : 0.08)),
      began: 8,
      tag: rows === 1000 && "clear-drift",
      most: 1000,
    }),
  ),
];

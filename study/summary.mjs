import { mean } from "d3-array";

export const percent = (share) => `${(100 * share).toFixed(1)}%`;
export const overPowered = ({ ours, powered }) => ours.width / powered.width;

/** Each target that these results bear on. */
export function targetsOf(results) {
  const tagged = (tag) => results.filter((result) => result.tag === tag);
  // No recipe covers every tail. The worlds that show this are reported, and are outside the targets.
  const promised = results.filter(({ tag }) => tag !== "limit");
  const coverages = promised.flatMap(({ ours }) => ours?.coverage ?? []);
  const widths = (tag) => tagged(tag).map(({ ours }) => ours.width);
  const atMost = (target, values, limit, shown) =>
    values.length > 0 && { target, measured: shown(Math.max(...values)), met: Math.max(...values) <= limit };
  const atLeast = (target, shares, limit) =>
    shares.length > 0 && {
      target,
      measured: percent(Math.min(...shares)),
      met: Math.min(...shares) >= limit,
    };
  const found = (tag) => tagged(tag).map((result) => result.found);
  const [[planned], [random]] = [widths("four-planned"), widths("four-random")];
  return [
    atLeast("Coverage of at least 93% in every world but the stated limits", coverages, 0.93),
    atLeast("Coverage of at least 94.5% on average", [mean(coverages) ?? []].flat(), 0.945),
    atMost(
      "At most 5% false passes",
      promised.flatMap(({ falsePasses }) => falsePasses ?? []),
      0.05,
      percent,
    ),
    atMost(
      "With gaps exactly at the tolerance, at most 5% false alarms",
      results.flatMap(({ falseAlarms }) => falseAlarms ?? []),
      0.05,
      percent,
    ),
    atLeast(
      "With five even groups, 10,000 rows, 30% yes and a named reference, a model with no gap passes in 60%",
      tagged("five-even").map(({ passed }) => passed),
      0.6,
    ),
    atMost(
      "At most 1.1 times the width of PPI++, in the worlds tagged ample",
      tagged("ample").map(overPowered),
      1.1,
      (ratio) => ratio.toFixed(2),
    ),
    atMost(
      "With 50 flips, a paired interval at most 1.2 times as wide as the paired standard error gives",
      tagged("fifty-flips").map(({ overPaired }) => overPaired),
      1.2,
      (ratio) => ratio.toFixed(2),
    ),
    atMost(
      "At 100 clusters, at most 1.5 times the width of a clustered standard error: rates, normal means, changes and slopes",
      tagged("hundred-clusters").map(({ overSandwich }) => overSandwich),
      1.5,
      (ratio) => ratio.toFixed(2),
    ),
    atMost(
      "The same for means with a long tail",
      tagged("hundred-clusters-long-tail").map(({ overSandwich }) => overSandwich),
      1.5,
      (ratio) => ratio.toFixed(2),
    ),
    ...tagged("limit").map(({ name, ours }) => ({
      target: `A stated limit: ${name}`,
      measured: `${percent(ours.coverage)} coverage`,
    })),
    atMost(
      "Two dialects, 1,000 planned labels: a width of at most 0.135",
      widths("two-planned"),
      0.135,
      (width) => width.toFixed(3),
    ),
    planned &&
      random && {
        target: "Four dialects: the plan's widest interval is narrower than random rows give",
        measured: `${planned.toFixed(3)} against ${random.toFixed(3)}`,
        met: planned < random,
      },
    atMost(
      "After a first wave, the predicted width is within 20% of the median obtained",
      results.flatMap(({ forecast, ours }) => (forecast ? [Math.abs(forecast / ours.width - 1)] : [])),
      0.2,
      percent,
    ),
    atMost(
      "With a gap of four tolerances, at most a fifth of the labels that a fixed plan needs to pass a model with no gap, where those are over 1,000",
      tagged("four-tolerances").map(({ labelShare }) => labelShare),
      0.2,
      percent,
    ),
    atMost(
      "The same, where the fixed plan needs about 600",
      tagged("four-tolerances-few").map(({ labelShare }) => labelShare),
      0.2,
      percent,
    ),
    atMost(
      "With no harmed subgroup, a finding in at most 5% of samples",
      found("no-subgroup"),
      0.05,
      percent,
    ),
    atLeast(
      "A subgroup that is 15 points off in 630 rows, or 5 in 6,300, is found in 80%",
      found("clear-subgroup"),
      0.8,
    ),
    atMost("With no drift, a finding in at most 5% of samples", found("no-drift"), 0.05, percent),
    atLeast(
      "With 1,000 rows a group and period, a planted change is found in 80%",
      found("clear-drift"),
      0.8,
    ),
  ].filter(Boolean);
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;
const both = (entry) => (entry ? `${percent(entry.coverage)}, ${entry.width.toFixed(3)}` : "");
const overPowered = ({ ours, powered }) => ours.width / powered.width;

export function tableOf(results) {
  const rows = results.map((result) => [
    result.kind,
    result.name +
      (result.forecast ? `; forecast ${result.forecast.toFixed(3)}` : "") +
      (result.undefined >= 0.0005 ? ` (${percent(result.undefined)} undefined)` : ""),
    both(result.ours),
    percent(result.falsePasses),
    both(result.naive),
    both(result.checkedOnly),
    both(result.powered),
    result.powered?.width > 0 ? `${overPowered(result).toFixed(2)}${result.tag === "ample" ? " *" : ""}` : "",
  ]);
  const header = [
    "Interval",
    "World",
    "Ours",
    "False passes",
    "Naive",
    "Checked alone",
    "PPI++",
    "Ours / PPI++",
  ];
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Each target that these results bear on. */
export function targetsOf(results) {
  const tagged = (tag) => results.filter((result) => result.tag === tag);
  const coverages = results.map(({ ours }) => ours.coverage);
  const widths = (tag) => tagged(tag).map(({ ours }) => ours.width);
  const atMost = (target, values, limit, shown) =>
    values.length > 0 && { target, measured: shown(Math.max(...values)), met: Math.max(...values) <= limit };
  const [least, mean] = [
    Math.min(...coverages),
    coverages.reduce((sum, each) => sum + each) / coverages.length,
  ];
  const [[planned], [random]] = [widths("four-planned"), widths("four-random")];
  return [
    { target: "Coverage of at least 93% in every world", measured: percent(least), met: least >= 0.93 },
    { target: "Coverage of at least 94.5% on average", measured: percent(mean), met: mean >= 0.945 },
    atMost(
      "At most 5% false passes",
      results.map(({ falsePasses }) => falsePasses),
      0.05,
      percent,
    ),
    atMost(
      "At most 1.1 times the width of PPI++, in the worlds marked *",
      tagged("ample").map(overPowered),
      1.1,
      (ratio) => ratio.toFixed(2),
    ),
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
  ].filter(Boolean);
}

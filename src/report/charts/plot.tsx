import { extent, nice, ticks } from "d3-array";
import { columnsOf } from "../render/text-width.js";
import { plain } from "../wording.js";
import type { Axis, Plot } from "./chart.js";
import { compactText, fitted, INK, wrapped } from "./look.js";

export const PLOT_WIDTH = 350;
const FRAME = { left: 58, right: PLOT_WIDTH - 20, top: 10, bottom: 220 };
const [LEGEND_TOP, LINE] = [FRAME.bottom + 58, 18];
const [LEGEND_LEFT, SHORT_NAME, LONG_NAME] = [8, 15, 36];
/** Dashes tell the lines apart where colour does not. */
const STROKES = [
  [INK.main, ""],
  ["#c25400", "7 3"],
  ["#1b7f5a", "2 3"],
  ["#9c3d7e", "9 3 2 3"],
  ["#444", "13 4"],
  ["#8a6d00", "2 2 2 6"],
] as const;
const strokeOf = (index: number) => {
  const [stroke, dashes] = STROKES[index % STROKES.length] ?? STROKES[0];
  return { stroke, "stroke-dasharray": dashes || undefined, "stroke-width": 2, fill: "none" };
};

/** A line with no points keeps its stroke, so that a group looks the same in every plot. */
function legendOf({ lines, rules = [] }: Plot) {
  const entries = [...lines, ...rules].flatMap((entry, index) =>
    "points" in entry && entry.points.length === 0 ? [] : [{ name: entry.name, stroke: strokeOf(index) }],
  );
  const abreast = entries.every(({ name }) => columnsOf(name) <= SHORT_NAME) ? 2 : 1;
  let bottom = LEGEND_TOP;
  const placed = entries.map(({ name, stroke }, index) => {
    const text = wrapped(name, LONG_NAME);
    const isBeside = index % abreast > 0;
    const y = isBeside ? bottom - LINE : bottom;
    bottom = y + LINE * Math.max(1, text.length);
    return { name, text, stroke, x: LEGEND_LEFT + (isBeside ? 170 : 0), y };
  });
  return { placed, bottom };
}
export const plotHeight = (plot: Plot) => legendOf(plot).bottom - 6;

function scaleOf({ domain, percent }: Axis, values: readonly number[], start: number, end: number) {
  const [least = 0, greatest = 1] = extent(values);
  const [low, high] = domain ?? nice(least, greatest > least ? greatest : least + 1, 5);
  return {
    at: (value: number) => Number((start + ((value - low) / (high - low)) * (end - start)).toFixed(1)),
    ticks: ticks(low, high, 5).map((value) => ({
      value,
      text: percent ? `${plain(value * 100)}%` : compactText(value),
    })),
  };
}

export function Plotted({ chart }: { chart: Plot }) {
  const { lines, bars = [], rules = [] } = chart;

  const all = [
    ...lines.flatMap(({ points }) => points),
    ...bars.flatMap(
      ({ from, to, height }) =>
        [
          [from, 0],
          [to, height],
        ] as const,
    ),
  ];
  const x = scaleOf(
    chart.x,
    [...all.map(([value]) => value), ...rules.map(({ at }) => at)],
    FRAME.left,
    FRAME.right,
  );
  const y = scaleOf(
    chart.y,
    all.map(([, value]) => value),
    FRAME.bottom,
    FRAME.top,
  );
  // Points that fall on the same pixel add nothing but bytes.
  const path = (points: Plot["lines"][number]["points"]) =>
    points
      .map(([across, up]) => [x.at(across), y.at(up)])
      .filter(
        (point, index, list) =>
          index === 0 || `${point.map(Math.round)}` !== `${list[index - 1]?.map(Math.round)}`,
      )
      .join(" ");
  return (
    <g font-size="12" fill={INK.faint}>
      {y.ticks.map(({ value, text }) => (
        <g key={value}>
          <line x1={FRAME.left} x2={FRAME.right} y1={y.at(value)} y2={y.at(value)} stroke={INK.grid} />
          <text x={FRAME.left - 5} y={y.at(value) + 4} text-anchor="end">
            {text}
          </text>
        </g>
      ))}
      {x.ticks.map(({ value, text }) => (
        <g key={value}>
          <line
            x1={x.at(value)}
            x2={x.at(value)}
            y1={FRAME.bottom}
            y2={FRAME.bottom + 4}
            stroke={INK.faint}
          />
          <text x={x.at(value)} y={FRAME.bottom + 17} text-anchor="middle">
            {text}
          </text>
        </g>
      ))}
      <line x1={FRAME.left} x2={FRAME.right} y1={FRAME.bottom} y2={FRAME.bottom} stroke={INK.faint} />
      <text x={(FRAME.left + FRAME.right) / 2} y={FRAME.bottom + 35} text-anchor="middle">
        {fitted(chart.x.title, 46)}
      </text>
      <text transform={`translate(14 ${(FRAME.top + FRAME.bottom) / 2}) rotate(-90)`} text-anchor="middle">
        {fitted(chart.y.title, 34)}
      </text>
      {chart.diagonal && <line x1={x.at(0)} y1={y.at(0)} x2={x.at(1)} y2={y.at(1)} stroke="#b8bec6" />}
      {bars.map(({ from, to, height }) => (
        <rect
          key={from}
          x={x.at(from)}
          width={Math.max(0.5, x.at(to) - x.at(from) - 0.5)}
          y={y.at(height)}
          height={FRAME.bottom - y.at(height)}
          fill="#a9c1da"
        />
      ))}
      {lines.map(({ name, points }, index) => (
        <g key={name}>
          <polyline points={path(points)} stroke-linejoin="round" {...strokeOf(index)} />
          {points.length <= 12 &&
            points.map(([across, up]) => (
              <circle key={across} cx={x.at(across)} cy={y.at(up)} r="2.5" fill={strokeOf(index).stroke} />
            ))}
        </g>
      ))}
      {rules.map(({ name, at }, index) => (
        <line
          key={name}
          x1={x.at(at)}
          x2={x.at(at)}
          y1={FRAME.top}
          y2={FRAME.bottom}
          {...strokeOf(lines.length + index)}
        />
      ))}
      {legendOf(chart).placed.map(({ name, text, stroke, ...place }) => (
        <g key={name} transform={`translate(${place.x} ${place.y})`}>
          <line x2="30" y1="-4" y2="-4" {...stroke} />
          {text.map((line, index) => (
            <text key={index} x="37" y={LINE * index} fill={INK.text}>
              {line}
            </text>
          ))}
        </g>
      ))}
    </g>
  );
}

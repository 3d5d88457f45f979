// Horizontal places are percentages and vertical ones pixels, so the chart fits any width with its text at full size.
import { ticks } from "d3-array";
import { signed } from "../../spec/phrases.js";
import { fullText, UNITS } from "../wording.js";
import type { IntervalChart, Mark } from "./chart.js";
import { fitted, INK, VERDICT_LOOK } from "./look.js";

const SERIES = {
  naive: { stroke: INK.faint, fill: "#fff", width: 1.5, dashes: "4 3" },
  true: { stroke: INK.main, fill: INK.main, width: 4, dashes: undefined },
  "what-if": { stroke: INK.whatIf, fill: INK.whatIf, width: 6, dashes: "2 2" },
};
const [LINE, LABEL, MARK, AXIS] = [19, 42, 17, 46];
/** Ratios can run to infinity, which would squeeze the part that matters. */
const GREATEST_RATIO = 4;

const rowHeight = (row: IntervalChart["rows"][number]) => LABEL + MARK * row.marks.length + 6;
const legendHeight = (chart: IntervalChart) => LINE * (Object.keys(chart.legend).length + 1) + 10;

export function intervalsHeight(chart: IntervalChart): number {
  return chart.rows.reduce((height, row) => height + rowHeight(row), legendHeight(chart) + AXIS);
}

function Stroke(props: { series: Mark["series"]; from: string; to: string; dot: string | null; y: number }) {
  const { stroke, fill, width, dashes } = SERIES[props.series];
  const { y } = props;
  return (
    <>
      <line
        x1={props.from}
        x2={props.to}
        y1={y}
        y2={y}
        stroke={stroke}
        stroke-width={width}
        stroke-dasharray={dashes}
      />
      {props.dot && (
        <circle
          cx={props.dot}
          cy={y}
          r={fill === stroke ? 5.5 : 4}
          fill={fill}
          stroke={fill === stroke ? "#fff" : stroke}
          stroke-width="1.5"
        />
      )}
    </>
  );
}

export function Intervals({ chart }: { chart: IntervalChart }) {
  const { rows, band, centre, unit } = chart;
  const ends = rows.flatMap(({ marks }) =>
    marks.flatMap(({ estimate }) => [estimate.low ?? centre, estimate.high ?? estimate.low ?? centre]),
  );
  const least = Math.min(band.low, ...ends);
  const greatest = Math.max(
    band.high,
    Math.min(unit === "ratio" ? GREATEST_RATIO : Infinity, Math.max(...ends)),
  );
  const margin = (greatest - least || 0.1) * 0.08;
  const [from, to] = [least - margin, greatest + margin];
  const place = (value: number) => (100 * (Math.min(to, value) - from)) / (to - from);
  const x = (value: number) => `${place(value).toFixed(2)}%`;
  const tickText = (value: number) =>
    unit === "points" ? signed(value * 100, to - from < 0.06 ? 1 : 0) : UNITS[unit](value);
  const marked = ticks(from + margin / 2, to - margin / 2, 5).filter(
    (value) => unit !== "ratio" || value >= 0,
  );
  const bottom = intervalsHeight(chart) - AXIS;
  const legend = Object.entries(chart.legend) as [Mark["series"], string][];
  let top = legendHeight(chart);
  return (
    <g font-size="13" fill={INK.text}>
      {legend.map(([series, name], index) => (
        <g key={series}>
          <Stroke
            series={series}
            from="0"
            to="30"
            dot={series === "what-if" ? null : "15"}
            y={LINE * index + 10}
          />
          <text x="38" y={LINE * index + 14}>
            {name}
          </text>
        </g>
      ))}
      <rect x="0.5" y={LINE * legend.length + 4} width="29" height="12" fill={INK.band} stroke="#8fb59a" />
      <text x="38" y={LINE * legend.length + 14}>
        {band.name}
      </text>
      {rows.map((row) => {
        const y = top;
        top += rowHeight(row);
        const [head, foot] = [y + LABEL - 3, top - 3];
        return (
          <g key={y}>
            <line x1="0" x2="100%" y1={y} y2={y} stroke={INK.grid} />
            <text y={y + 17} font-weight="600" font-size="14">
              {fitted(row.label, 40)}
            </text>
            <text y={y + 33} fill={INK.faint} font-size="12">
              {fitted(row.detail, 36)}
            </text>
            {row.verdict && (
              <text
                x="100%"
                y={y + 33}
                text-anchor="end"
                font-weight="600"
                fill={VERDICT_LOOK[row.verdict.verdict].colour}
              >
                {`${VERDICT_LOOK[row.verdict.verdict].sign} ${row.verdict.text}`}
              </text>
            )}
            <rect
              x={x(band.low)}
              width={`${(place(band.high) - place(band.low)).toFixed(2)}%`}
              y={head}
              height={foot - head}
              fill={INK.band}
              stroke="#8fb59a"
            />
            {marked.map((value) => (
              <line key={value} x1={x(value)} x2={x(value)} y1={head} y2={foot} stroke={INK.grid} />
            ))}
            <line x1={x(centre)} x2={x(centre)} y1={head} y2={foot} stroke={INK.text} />
            {row.marks.map(({ series, estimate }, index) => {
              const middle = y + LABEL + MARK * index + MARK / 2;
              if (estimate.kind === "undefined") return null;
              return (
                <g key={series}>
                  <title>{fullText(estimate, unit)}</title>
                  <Stroke
                    series={series}
                    from={x(estimate.low)}
                    to={x(estimate.high ?? to)}
                    dot={estimate.value === null || estimate.value > to ? null : x(estimate.value)}
                    y={middle}
                  />
                  {(estimate.high ?? Infinity) > to && (
                    <text
                      x="100%"
                      y={middle + 5}
                      text-anchor="end"
                      font-size="15"
                      fill={SERIES[series].stroke}
                    >
                      ▶
                    </text>
                  )}
                </g>
              );
            })}
          </g>
        );
      })}
      <line x1="0" x2="100%" y1={bottom} y2={bottom} stroke={INK.faint} />
      <g text-anchor="middle" fill={INK.faint} font-size="12">
        {marked.map((value) => (
          <text key={value} x={x(value)} y={bottom + 17}>
            {tickText(value)}
          </text>
        ))}
        <text x="50%" y={bottom + 37}>
          {chart.axis}
        </text>
      </g>
    </g>
  );
}

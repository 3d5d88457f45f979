// An interval chart as SVG alone, for a file of its own.
import { frameOf, type IntervalChart, legendOf } from "./chart.js";
import { fitted, INK, VERDICT_LOOK, wrapped } from "./look.js";
import { AXIS_HEIGHT, AxisLine, Strip, Swatch, stripHeight } from "./strip.js";

const [LINE, LABEL] = [19, 42];

type Row = IntervalChart["rows"][number];

const labelLines = ({ label }: Row) => wrapped(label, 72);
/** The height that a label's further lines add. */
const extraHeight = (row: Row) => LINE * Math.max(0, labelLines(row).length - 1);
const rowHeight = (row: Row) => LABEL + extraHeight(row) + stripHeight(row.marks);
const legendHeight = (chart: IntervalChart) => LINE * legendOf(chart).length + 6;

export function intervalsHeight(chart: IntervalChart): number {
  return chart.rows.reduce((height, row) => height + rowHeight(row), legendHeight(chart) + AXIS_HEIGHT);
}

export function Intervals({ chart }: { chart: IntervalChart }) {
  const frame = frameOf(
    chart,
    chart.rows.flatMap(({ marks }) => marks),
  );
  let top = legendHeight(chart);
  return (
    <g font-size="13" fill={INK.text}>
      {legendOf(chart).map(([of, name], index) => (
        <g key={of} transform={`translate(0 ${LINE * index})`}>
          <Swatch of={of} />
          <text x="38" y="12">
            {name}
          </text>
        </g>
      ))}
      {chart.rows.map((row) => {
        const { detail, verdict, marks } = row;
        const extra = extraHeight(row);
        const y = top;
        top += rowHeight(row);
        return (
          <g key={y} transform={`translate(0 ${y})`}>
            <line x2="100%" stroke={INK.grid} />
            {labelLines(row).map((line, index) => (
              <text key={index} y={18 + LINE * index} font-weight="600" font-size="14">
                {line}
              </text>
            ))}
            <text y={35 + extra} fill={INK.faint} font-size="12">
              {fitted(detail, 80)}
            </text>
            {verdict && (
              <text
                x="100%"
                y={35 + extra}
                text-anchor="end"
                font-weight="600"
                fill={VERDICT_LOOK[verdict.verdict].colour}
              >
                {`${VERDICT_LOOK[verdict.verdict].sign} ${verdict.text}`}
              </text>
            )}
            <svg role="presentation" y={LABEL + extra} height={stripHeight(marks)}>
              <Strip frame={frame} marks={marks} />
            </svg>
          </g>
        );
      })}
      <g transform={`translate(0 ${top})`}>
        <AxisLine frame={frame} title={chart.axis} />
      </g>
    </g>
  );
}

import { printable } from "../../spec/printable.js";
import type { Figure } from "../blocks.js";
import type { Chart } from "./chart.js";
import { IntervalRows } from "./interval-rows.js";
import { Intervals, intervalsHeight } from "./intervals.js";
import { FONT, fitted, INK } from "./look.js";
import { PLOT_WIDTH, Plotted, plotHeight } from "./plot.js";
import { TimelineInFile, TimelineInPage, timelineHeight } from "./timeline.js";

/** A chart inside a page, as wide as its place. */
export function Drawing({ figure: { chart, title } }: { figure: Figure }) {
  if (chart.kind === "intervals") return <IntervalRows chart={chart} />;
  if (chart.kind === "timeline") return <TimelineInPage chart={chart} label={printable(title)} />;
  return (
    <svg role="img" aria-label={printable(title)} viewBox={`0 0 ${PLOT_WIDTH} ${plotHeight(chart)}`}>
      <Plotted chart={chart} />
    </svg>
  );
}

const [MARGIN, TITLE, WIDE] = [16, 28, 680];

/** A chart as SVG alone, with its size. */
function inFile(chart: Chart) {
  switch (chart.kind) {
    case "intervals":
      return { width: WIDE, height: intervalsHeight(chart), drawn: <Intervals chart={chart} /> };
    case "timeline":
      return {
        width: WIDE,
        height: timelineHeight(chart),
        drawn: <TimelineInFile chart={chart} width={WIDE} />,
      };
    case "plot":
      return { width: PLOT_WIDTH, height: plotHeight(chart), drawn: <Plotted chart={chart} /> };
  }
}

/** Charts as a file of their own, two abreast, each under its title. */
export function Sheet({ figures }: { figures: readonly Figure[] }) {
  const charts = figures.map(({ title, chart }) => ({ title, ...inFile(chart) }));
  const width = Math.max(...charts.map((chart) => chart.width));
  const height = Math.max(...charts.map((chart) => chart.height));
  const [across, down] = [width + MARGIN, height + TITLE + MARGIN];
  const size = {
    width: MARGIN + across * Math.min(2, figures.length),
    height: MARGIN + down * Math.ceil(figures.length / 2),
  };
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...size}
      viewBox={`0 0 ${size.width} ${size.height}`}
      font-family={FONT}
    >
      <title>{figures.map(({ title }) => fitted(title, 200)).join("; ")}</title>
      <rect width="100%" height="100%" fill="#fff" />
      {charts.map(({ title, drawn }, index) => (
        <g
          key={title}
          transform={`translate(${MARGIN + across * (index % 2)} ${MARGIN + down * (index >> 1)})`}
        >
          <text y="14" font-size="13" font-weight="600" fill={INK.text}>
            {fitted(title, width / 6.8)}
          </text>
          <svg role="presentation" y={TITLE} width={width} height={height}>
            {drawn}
          </svg>
        </g>
      ))}
    </svg>
  );
}

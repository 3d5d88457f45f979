// A gap through time. Positions across are percentages, so the chart fills any width and its text keeps its size.

import { ticks } from "d3-array";
import { clamp } from "../../stats/span.js";
import { noGapIn, plain } from "../wording.js";
import { frameOf, noGapBand, type Timeline } from "./chart.js";
import { fitted, INK, shown, VERDICT_LOOK } from "./look.js";

const [TOP, BOTTOM, HEIGHT, LEFT, LINE] = [26, 236, 262, 56, 19];
const [MOST_LABELS, LONGEST_LABEL, LAST_LABEL_AT] = [6, 12, 0.92];
const CROWDED = 100;
const FIT = { stroke: "#c25400", "stroke-width": 2, "stroke-dasharray": "7 3" };
const EMPTY_FILL = "#8a929c";

type Period = Timeline["periods"][number];

function Dot({ x, y, size, period }: { x: string; y: number; size: number; period: Partial<Period> }) {
  const colour = colourOf(period);
  const fill = period.status === "partial" ? "#fff" : colour;
  return <circle cx={x} cy={y} r={size} fill={fill} stroke={colour} stroke-width={size / 2.5} />;
}

const colourOf = ({ exceeds }: Partial<Period>) => (exceeds ? VERDICT_LOOK.exceeds.colour : INK.main);

/** Each entry's words, and its sample in a box 30 wide and 16 high. */
function keyOf({ periods, band, fit }: Timeline) {
  const sample = (period: Partial<Period>) => <Dot x="15" y={8} size={3.5} period={period} />;
  const has = (status: Period["status"]) => periods.some((period) => period.status === status);
  return [
    { name: "The gap, with its interval", sample: sample({}) },
    periods.some(({ exceeds }) => exceeds) && {
      name: "Beyond the tolerance",
      sample: sample({ exceeds: true }),
    },
    has("partial") && { name: "Part of a period", sample: sample({ status: "partial" }) },
    has("empty") && {
      name: "No rows",
      sample: <rect x="8" width="14" height="16" fill={EMPTY_FILL} opacity=".25" />,
    },
    fit && { name: fit.name, sample: <line x2="30" y1="8" y2="8" {...FIT} /> },
    band && {
      name: band.name,
      sample: <rect y="2" width="30" height="12" fill={INK.band} stroke={INK.bandEdge} />,
    },
  ].flatMap((entry) => entry || []);
}

function Drawn({ chart }: { chart: Timeline }) {
  const { periods, band, unit, fit } = chart;
  const centre = noGapIn(unit);
  const estimates = periods.flatMap(({ estimate }) => estimate ?? []);
  // A period with only worst-case bounds would flatten the others, so its line runs off the edges.
  const known = estimates.filter(({ kind }) => kind === "estimated");
  const { from, to } = frameOf(
    { unit, band: band ?? noGapBand(unit) },
    (known.length > 1 ? known : estimates).map((estimate) => ({ series: "true", estimate }) as const),
  );
  const up = (value: number) =>
    Number(
      (BOTTOM - ((clamp(value, { low: from, high: to }) - from) / (to - from)) * (BOTTOM - TOP)).toFixed(1),
    );
  const shareAt = (place: number) => (place + 0.5) / periods.length;
  const across = (place: number) => `${(100 * shareAt(place)).toFixed(2)}%`;
  const size = clamp(70 / periods.length, { low: 1.2, high: 3.5 });
  const step = Math.ceil(periods.length / MOST_LABELS);
  const labelled = periods.flatMap(({ name }, place) =>
    place % step === 0 && shareAt(place) <= LAST_LABEL_AT ? [{ name, place }] : [],
  );
  return (
    <g font-size="12" fill={INK.faint}>
      <text x={-LEFT} y="12">
        {chart.axis}
      </text>
      {band && <rect width="100%" y={up(band.high)} height={up(band.low) - up(band.high)} fill={INK.band} />}
      {ticks(from, to, 5).map((value) => (
        <g key={value}>
          <line x2="100%" y1={up(value)} y2={up(value)} stroke={value === centre ? INK.faint : INK.grid} />
          <text x="-6" y={up(value) + 4} text-anchor="end">
            {plain(unit === "points" ? value * 100 : value)}
          </text>
        </g>
      ))}
      {band &&
        [band.low, band.high].map((edge, index) => (
          <line key={index} x2="100%" y1={up(edge)} y2={up(edge)} stroke={INK.bandEdge} />
        ))}
      <line x2="100%" y1={BOTTOM} y2={BOTTOM} stroke={INK.faint} />
      {labelled.map(({ name, place }, index) => (
        <g key={place}>
          <line x1={across(place)} x2={across(place)} y1={BOTTOM} y2={BOTTOM + 4} stroke={INK.faint} />
          <text
            x={across(place)}
            y={BOTTOM + 18}
            text-anchor="middle"
            class={index % 2 && labelled.length > 3 ? "spare" : undefined}
          >
            {fitted(name, LONGEST_LABEL)}
          </text>
        </g>
      ))}
      {periods.map((period, place) => {
        const [{ estimate, status }, x] = [period, across(place)];
        if (status === "empty") {
          const width = `${(100 / periods.length).toFixed(2)}%`;
          return (
            <rect
              key={x}
              x={across(place - 0.5)}
              width={width}
              y={TOP}
              height={BOTTOM - TOP}
              fill={EMPTY_FILL}
              opacity=".25"
            />
          );
        }
        if (!estimate || estimate.kind === "undefined") return null;
        const ends = { y1: up(estimate.low), y2: up(estimate.high ?? Infinity) };
        return (
          <g key={x}>
            <line
              x1={x}
              x2={x}
              {...ends}
              stroke={colourOf(period)}
              stroke-width={size / 2}
              opacity={periods.length > CROWDED ? 0.35 : 0.75}
            />
            {estimate.value !== null && estimate.value <= to && (
              <Dot x={x} y={up(estimate.value)} size={size} period={period} />
            )}
          </g>
        );
      })}
      {fit?.points.slice(1).map(([place, value], index) => {
        const [earlier, before] = fit.points[index] ?? [place, value];
        return (
          <line key={index} x1={across(earlier)} y1={up(before)} x2={across(place)} y2={up(value)} {...FIT} />
        );
      })}
    </g>
  );
}

/** Inside a page. A narrow one has room for only every other period's name. */
export function TimelineInPage({ chart, label }: { chart: Timeline; label: string }) {
  return (
    <div>
      <style>{"@media (max-width: 40rem) { .spare { display: none; } }"}</style>
      <div class="legend">
        {keyOf(chart).map(({ name, sample }) => (
          <span key={name}>
            <svg aria-hidden="true" width="30" height="16" style="flex: none">
              {sample}
            </svg>
            {shown(name)}
          </span>
        ))}
      </div>
      <div style={`padding: 0 16px 0 ${LEFT}px`}>
        <svg role="img" aria-label={label} width="100%" height={HEIGHT} overflow="visible">
          <Drawn chart={chart} />
        </svg>
      </div>
    </div>
  );
}

export const timelineHeight = (chart: Timeline) => HEIGHT + LINE * keyOf(chart).length;

/** As SVG alone, for a file of its own. */
export function TimelineInFile({ chart, width }: { chart: Timeline; width: number }) {
  return (
    <g font-size="13" fill={INK.text}>
      <svg role="presentation" x={LEFT} width={width - LEFT} height={HEIGHT} overflow="visible">
        <Drawn chart={chart} />
      </svg>
      {keyOf(chart).map(({ name, sample }, index) => (
        <g key={name} transform={`translate(${LEFT} ${HEIGHT + LINE * index})`}>
          {sample}
          <text x="38" y="12">
            {name}
          </text>
        </g>
      ))}
    </g>
  );
}

// The parts of an interval chart. Places across are percentages, so they fit any width with text at full size.

import { ticks } from "d3-array";
import { signed } from "../../spec/phrases.js";
import { noGapIn, shortText, UNITS } from "../wording.js";
import type { Frame, Mark } from "./chart.js";
import { compactText, INK } from "./look.js";

const SERIES = {
  naive: { stroke: INK.faint, fill: "#fff", width: 1.5, dashes: "4 3" },
  true: { stroke: INK.main, fill: INK.main, width: 4, dashes: undefined },
  "what-if": { stroke: INK.whatIf, fill: INK.whatIf, width: 6, dashes: "2 2" },
};

/** The height of a mark under its number, and of one alone. */
const [LABELLED, BARE] = [32, 12];
export const stripHeight = (marks: readonly Mark[], bare = false) =>
  bare ? BARE * marks.length + 4 : LABELLED * marks.length + 10;

const placeOf = ({ from, to }: Frame, value: number) => (100 * (Math.min(to, value) - from)) / (to - from);
const across = (place: number) => `${Number(place.toFixed(1))}%`;

function ticksOf({ from, to, unit }: Frame): number[] {
  const margin = (to - from) * 0.03;
  return ticks(from + margin, to - margin, 5).filter((value) => unit !== "ratio" || value >= 0);
}

interface StrokeProps {
  readonly series: Mark["series"];
  readonly from: string;
  readonly to: string;
  readonly dot: string | null;
  readonly y: number;
  readonly scale?: number;
}

function Stroke({ series, from, to, dot, y, scale = 1 }: StrokeProps) {
  const { stroke, fill, width, dashes } = SERIES[series];
  return (
    <>
      <line
        x1={from}
        x2={to}
        y1={y}
        y2={y}
        stroke={stroke}
        stroke-width={width * scale}
        stroke-dasharray={dashes}
      />
      {dot && <circle cx={dot} cy={y} r={4.5 * scale} fill={fill} stroke={stroke} />}
    </>
  );
}

/** A legend's sample, 30 by 14. */
export function Swatch({ of }: { of: Mark["series"] | "band" }) {
  return of === "band" ? (
    <rect x="0.5" y="0.5" width="29" height="13" fill={INK.band} stroke={INK.bandEdge} />
  ) : (
    <Stroke series={of} from="0" to="30" dot={of === "what-if" ? null : "15"} y={7} />
  );
}

/** Intervals over the shaded band, filling the SVG around them. A `bare` strip has no numbers or grid. */
export function Strip({ frame, marks, bare }: { frame: Frame; marks: readonly Mark[]; bare?: boolean }) {
  const x = (value: number) => across(placeOf(frame, value));
  const rule = (value: number, stroke: string) => (
    <line key={value} x1={x(value)} x2={x(value)} y2="100%" stroke={stroke} />
  );
  const { band, to, unit } = frame;
  const drawn = marks.map(({ series, estimate, label: own }, index) => {
    const y = bare ? BARE * index + 8 : LABELLED * index + 27 - stripHeight(marks) / 2;
    if (estimate.kind === "undefined") return null;
    const { value, low } = estimate;
    const high = estimate.high ?? Infinity;
    const middle = placeOf(frame, value ?? (low + Math.min(to, high)) / 2);
    const label = own ?? shortText(estimate, unit, band);
    const dot = value === null || value > to ? null : x(value);
    return (
      <g key={series} fill={SERIES[series].stroke}>
        <Stroke series={series} from={x(low)} to={x(high)} dot={dot} y={y} scale={bare ? 0.6 : 1} />
        {high > to && (
          <text x="100%" y={y + 4} text-anchor="end" font-size="12">
            ▶
          </text>
        )}
        {!bare && (
          <text
            x={across(middle)}
            y={y - 10}
            text-anchor={middle < label.length ? "start" : middle > 100 - label.length ? "end" : "middle"}
            font-size="13"
            font-weight="600"
            stroke="#fff"
            stroke-width="3"
            stroke-linejoin="round"
            paint-order="stroke"
          >
            {label}
          </text>
        )}
      </g>
    );
  });
  return (
    <>
      {!bare && ticksOf(frame).map((value) => rule(value, INK.grid))}
      <rect
        x={x(band.low)}
        width={across(placeOf(frame, band.high) - placeOf(frame, band.low))}
        height="100%"
        fill={INK.band}
      />
      {!bare && [band.low, band.high].map((value) => rule(value, INK.bandEdge))}
      {rule(noGapIn(unit), INK.faint)}
      {bare ? (
        drawn
      ) : (
        <svg role="presentation" y="50%" overflow="visible">
          {drawn}
        </svg>
      )}
    </>
  );
}

export const AXIS_HEIGHT = 42;

export function AxisLine({ frame, title }: { frame: Frame; title: string }) {
  const { unit, from, to } = frame;
  const textOf = (value: number) =>
    unit === "points"
      ? signed(value * 100, to - from < 0.06 ? 1 : 0)
      : Math.max(-from, to) >= 1000
        ? compactText(value)
        : UNITS[unit](value);
  return (
    <g text-anchor="middle" fill={INK.faint} font-size="12">
      <line x2="100%" y1="0.5" y2="0.5" stroke={INK.faint} />
      {ticksOf(frame).map((value) => (
        <text key={value} x={across(placeOf(frame, value))} y="17">
          {textOf(value)}
        </text>
      ))}
      <text x="50%" y="36">
        {title}
      </text>
    </g>
  );
}

import type { JSX } from "preact";
import { formatDay, formatPercent } from "../i18n";

export interface TimePoint {
  at: number;
  /** 0 to 1, drawn as the line. */
  share: number;
  /** Drawn as a column under the line. */
  count: number;
}

const COLUMN_HEIGHT = 28;

/** A share over time. The plot stretches to its box while strokes and labels keep their size. */
export function TimeChart({ points, label }: { points: TimePoint[]; label: string }): JSX.Element | null {
  const first = points[0];
  const last = points.at(-1);
  if (!first || !last) return null;
  const span = last.at - first.at;
  const most = Math.max(1, ...points.map((point) => point.count));
  const x = (point: TimePoint): number => (span ? 2 + (96 * (point.at - first.at)) / span : 50);
  const y = (point: TimePoint): number => 100 - 100 * point.share;
  const line = `M${points.map((point) => `${x(point)} ${y(point)}`).join("L")}`;
  const columns = points.map((point) => `M${x(point)} 100v${(-COLUMN_HEIGHT * point.count) / most}`).join("");
  return (
    <div class="time-chart" role="img" aria-label={label}>
      <div class="time-chart-scale">
        {[1, 0.5, 0].map((share) => (
          <span key={share}>{formatPercent(share)}</span>
        ))}
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="grid" d="M0 0h100M0 50h100M0 100h100" />
        <path class="area" d={`${line}V100H${x(first)}z`} />
        <path class="columns" d={columns} stroke-width={span > 45 * 86_400_000 ? 2 : 5} />
        <path class="line" d={line} />
        <path class="dot" d={`M${x(last)} ${y(last)}h0`} />
      </svg>
      <div class="time-chart-days">
        <span>{formatDay(first.at)}</span>
        {span > 0 && <span>{formatDay(last.at)}</span>}
      </div>
    </div>
  );
}

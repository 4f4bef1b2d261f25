import type { JSX } from "preact";
import { formatPercent } from "../../ui/i18n";
import { t } from "../messages";
import { type Findings, lookUp } from "./findings";

const [LEFT, TOP, SIDE] = [58, 14, 220];
const TICKS = [0, 0.5, 1];
/** Answers closer together than a step of this grid share a dot. */
const GRID = 20;
const [LEAST_RADIUS, GREATEST_RADIUS] = [2.5, 11];

const x = (share: number): number => LEFT + share * SIDE;
const y = (share: number): number => TOP + (1 - share) * SIDE;
const snap = (share: number): number => Math.round(share * GRID) / GRID;

interface Dot {
  hers: number;
  suggested: number;
  answers: number;
  isSlip: boolean;
}

function plot(findings: Omit<Findings, "onMark">): { dots: Dot[]; mean: number } {
  const slips = new Set(findings.review.slips);
  const dots = new Map<string, Dot>();
  let [total, marked] = [0, 0];
  findings.responses.responses.forEach(({ mark }, position) => {
    if (typeof mark !== "number") return;
    const { points, max_points } = lookUp(findings, position).grade;
    const [hers, suggested, isSlip] = [snap(mark / max_points), snap(points / max_points), slips.has(position)];
    const key = [hers, suggested, isSlip].join();
    dots.set(key, { hers, suggested, isSlip, answers: (dots.get(key)?.answers ?? 0) + 1 });
    total += mark / max_points;
    marked += 1;
  });
  // Slips are drawn last, so that no dot hides one.
  return { dots: [...dots.values()].sort((a, b) => Number(a.isSlip) - Number(b.isSlip)), mean: total / marked };
}

/** Her marks against the grader's, with the flat line that always giving her mean would draw. */
export function AgreementPlot(findings: Omit<Findings, "onMark">): JSX.Element {
  const { dots, mean } = plot(findings);
  const scale = Math.min(
    LEAST_RADIUS * 1.6,
    GREATEST_RADIUS / Math.sqrt(Math.max(...dots.map(({ answers }) => answers))),
  );
  return (
    <figure class="plot">
      <svg viewBox="0 0 300 282" role="img" aria-label={t("plot.description")}>
        {TICKS.map((tick) => (
          <g key={tick}>
            <path class="grid" d={`M${x(0)} ${y(tick)}H${x(1)}M${x(tick)} ${y(0)}V${y(1)}`} />
            <text x={x(tick)} y={y(0) + 24} text-anchor="middle">
              {formatPercent(tick)}
            </text>
            <text x={x(0) - 13} y={y(tick) + 4} text-anchor="end">
              {formatPercent(tick)}
            </text>
          </g>
        ))}
        <path class="same" d={`M${x(0)} ${y(0)}L${x(1)} ${y(1)}`} />
        <path class="mean" d={`M${x(0)} ${y(mean)}H${x(1)}`} />
        {dots.map(({ hers, suggested, answers, isSlip }, at) => (
          <circle
            key={at}
            class={isSlip ? "slip" : "dot"}
            cx={x(hers)}
            cy={y(suggested)}
            r={Math.max(LEAST_RADIUS, scale * Math.sqrt(answers))}
          />
        ))}
        <text class="axis" x={x(0.5)} y={y(0) + 43} text-anchor="middle">
          {t("mark.yours")}
        </text>
        <text class="axis" transform={`translate(11 ${y(0.5)}) rotate(-90)`} text-anchor="middle">
          {t("plot.grader")}
        </text>
      </svg>
      <figcaption>
        {(["same", "mean", "slip"] as const).map((name) => (
          <span key={name}>
            <svg viewBox="0 0 20 10" aria-hidden="true">
              {name === "slip" ? <circle class="slip" cx="10" cy="5" r="4" /> : <path class={name} d="M0 5H20" />}
            </svg>
            {t(`plot.${name}`)}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}

import type { ComponentChildren, JSX } from "preact";
import type { Grade } from "../../engine";
import { Ring } from "../charts/Ring";
import { formatNumber } from "../i18n";
import { t } from "../messages";

export function pointsText(points: number, maxPoints: number): string {
  return t("points", { points, count: maxPoints });
}

function headline(grade: Grade): string {
  return grade.unsure ? t("unsure") : t(`verdict.${grade.verdict}`);
}

function subline(grade: Grade): string {
  return t(grade.unsure ? "pointsAbout" : "points", { points: grade.points, count: grade.max_points });
}

/** The grade in words, for a screen reader. */
export function describeGrade(grade: Grade): string {
  return `${headline(grade)}. ${subline(grade)}.`;
}

/** Points and verdict. `children` is a short remark on the points, such as who gave them. */
export function GradeSummary({ grade, children }: { grade: Grade; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="grade" data-points={grade.points} data-verdict={grade.verdict} data-unsure={String(grade.unsure)}>
      <Ring share={grade.max_points ? grade.points / grade.max_points : 0}>
        {formatNumber(grade.points)}
        <small>/{formatNumber(grade.max_points)}</small>
      </Ring>
      <div>
        <p class="grade-verdict">{headline(grade)}</p>
        <p>
          {subline(grade)}
          {children && <> · {children}</>}
        </p>
        {grade.unsure && <p class="grade-doubt">{t(`doubt.${grade.doubt ?? "uncertain"}`)}</p>}
      </div>
    </div>
  );
}

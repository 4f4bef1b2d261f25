import type { JSX } from "preact";
import type { Grade, Status } from "../../engine/types";
import { Icon, type IconName } from "../../ui/Icon";
import { formatNumber } from "../../ui/i18n";
import { t } from "../../ui/messages";
import { PlainText } from "../../ui/text/PlainText";

const ICONS: Record<Status, IconName> = { covered: "check", partial: "half", missing: "circle", contradicted: "cross" };

/** What the grader found for each key point. Unlike a student, the instructor only reads it. */
export function KeyPointFindings({ grade }: { grade: Grade }): JSX.Element {
  return (
    <>
      {grade.needed && <p class="muted">{t("needed", { count: grade.needed })}</p>}
      <ol class="key-points">
        {grade.key_points.map((point, at) => (
          <li key={at} data-status={point.status}>
            <span class="key-point-number">{at + 1}</span>
            <p>
              <PlainText text={point.text} />
            </p>
            <div class="key-point-mark">
              <span class="state">
                <Icon name={ICONS[point.status]} />
                {t(`status.${point.status}`)}
              </span>
              <span class="key-point-points">
                {formatNumber(point.points)}/{formatNumber(point.max_points)}
              </span>
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}

import type { JSX } from "preact";
import type { Grade, KeyPointGrade, Status } from "../../engine";
import { Icon, type IconName } from "../Icon";
import { formatNumber } from "../i18n";
import { t } from "../messages";
import { Segmented } from "../Segmented";
import { MATHS } from "../text/maths";
import { PlainText } from "../text/PlainText";
import { Highlights, Legend } from "./Evidence";

const ICONS: Record<Status, IconName> = { covered: "check", partial: "half", missing: "circle", contradicted: "cross" };
const STATUSES: Status[] = ["covered", "partial", "missing", "contradicted"];

/** Highlights would cut a formula into pieces that cannot be typeset. */
const highlighted = (point: KeyPointGrade): boolean => point.evidence.length > 0 && !MATHS.test(point.text);

interface ControlProps {
  label: string;
  status: Status;
  onChange: (status: Status) => void;
}

function StatusMenu({ label, status, onChange }: ControlProps): JSX.Element {
  return (
    <span class="select status">
      <Icon name={ICONS[status]} />
      <select aria-label={label} value={status} onChange={(event) => onChange(event.currentTarget.value as Status)}>
        {STATUSES.map((option) => (
          <option key={option} value={option}>
            {t(`status.${option}`)}
          </option>
        ))}
      </select>
      <Icon name="down" />
    </span>
  );
}

function StatusButtons({ label, status, onChange }: ControlProps): JSX.Element {
  const options = STATUSES.slice(0, 3).map((value) => ({ value, label: t(`status.${value}`) }));
  return <Segmented label={label} hideLabel options={options} value={status} onChange={onChange} />;
}

interface Props {
  grade: Grade;
  /** Buttons take one tap each, which suits marking every point; a menu suits correcting one. */
  control?: "menu" | "buttons";
  onChange: (keyPoint: number, status: Status) => void;
}

/** A grade's key points, each with a status that the reader can change. */
export function KeyPoints({ grade, control = "menu", onChange }: Props): JSX.Element {
  const Control = control === "menu" ? StatusMenu : StatusButtons;
  return (
    <>
      {grade.needed !== undefined && <p class="muted">{t("needed", { count: grade.needed })}</p>}
      <ol class={`key-points with-${control}`}>
        {grade.key_points.map((point, at) => (
          <li key={at} data-status={point.status}>
            <span class="key-point-number">{at + 1}</span>
            <p>{highlighted(point) ? <Highlights segments={point.evidence} /> : <PlainText text={point.text} />}</p>
            <div class="key-point-mark">
              <Control
                label={t("statusOf", { number: at + 1 })}
                status={point.status}
                onChange={(status) => onChange(at, status)}
              />
              <span class="key-point-points">
                {formatNumber(point.points)}/{formatNumber(point.max_points)}
              </span>
            </div>
          </li>
        ))}
      </ol>
      <Legend segments={grade.key_points.filter(highlighted).flatMap((point) => point.evidence)} />
    </>
  );
}

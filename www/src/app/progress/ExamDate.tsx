import type { JSX } from "preact";
import { t } from "../messages";
import { preferences, setPreferences } from "../preferences";
import { refreshProgress } from "../schedule";

function daysUntil(date: string): number {
  return Math.round((new Date(`${date}T00:00`).getTime() - new Date().setHours(0, 0, 0, 0)) / 86_400_000);
}

function remark(date: string | undefined): string {
  if (!date) return t("examDate.why");
  const days = daysUntil(date);
  return days > 0 ? t("examDate.days", { count: days }) : t(days === 0 ? "examDate.today" : "examDate.past");
}

export function ExamDate(): JSX.Element {
  const date = preferences.value.exam_date;
  const change = (value: string): void => {
    setPreferences({ exam_date: value || undefined });
    void refreshProgress();
  };
  return (
    <div class="exam-date">
      <div>
        <label class="field-label" for="exam-date">
          {t("examDate.label")}
        </label>
        <p class="muted">{remark(date)}</p>
      </div>
      <input
        id="exam-date"
        type="date"
        max="9999-12-31"
        defaultValue={date}
        onChange={(event) => change(event.currentTarget.value)}
      />
    </div>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../ui/Confirm";
import type { OpenCourse } from "../course/open-course";
import { t } from "../messages";
import { Spinner } from "../shell/Buttons";
import { DropTarget } from "../shell/DropTarget";
import { attempt, reportTrouble } from "../shell/trouble";
import { run } from "./assessing";
import { Intake } from "./Intake";
import { Loaded } from "./Loaded";
import { Results } from "./Results";
import { forgetSheets, loadSheets } from "./sheets";

export function ReviewScreen({ course }: { course: OpenCourse }): JSX.Element {
  const [isReading, setReading] = useState(false);
  const [isForgetting, setForgetting] = useState(false);
  const { sheets, responses, assessments = [] } = course.details.value;
  const isRunning = run.value?.course === course;
  const isAssessed = assessments.length > 0 && assessments.length === responses?.responses.length;

  const load = async (files: File[]): Promise<void> => {
    // Reading the files afresh would discard the marks that she has entered.
    if (isRunning || isAssessed) return reportTrouble(t("review.oneAtATime"));
    if (isReading || files.length === 0) return;
    setReading(true);
    const name = files.map((file) => file.name).join(", ");
    await attempt(t("file.unreadable", { name }), () => loadSheets(course, files, sheets?.files ?? []));
    setReading(false);
  };
  const decide = (confirmed: boolean): void => {
    setForgetting(false);
    if (!confirmed) return;
    if (isRunning) run.value?.cancel();
    forgetSheets(course);
  };
  return (
    <div class="column">
      <div class="screen-head with-action">
        <div>
          <h1>{t("review.title")}</h1>
          <p>{sheets ? sheets.files.map(({ name }) => name).join(", ") : t("review.lead")}</p>
        </div>
        {sheets && (
          <button type="button" class="button small" onClick={() => setForgetting(true)}>
            {t("review.forget")}
          </button>
        )}
      </div>
      {isReading && (
        <p class="waiting" role="status">
          <Spinner /> {t("import.reading")}
        </p>
      )}
      {!responses && <Intake hasBank={course.counts.value.ready > 0} onFiles={load} />}
      {responses && !isAssessed && <Loaded course={course} responses={responses} onFiles={load} />}
      {responses && isAssessed && <Results course={course} responses={responses} assessments={assessments} />}
      {isForgetting && (
        <Confirm
          title={t("review.forgetAsk")}
          text={t("review.forgetWhy")}
          confirm={t("review.forgetConfirm")}
          cancel={t("cancel")}
          danger
          onClose={decide}
        />
      )}
      <DropTarget label={t("drop.answers")} onFiles={load} />
    </div>
  );
}

import type { JSX } from "preact";
import { Notice } from "../../ui/Notice";
import { exportCourse } from "../course/export";
import { openCourse } from "../course/library";
import { t } from "../messages";
import { retrySaving, savingFailure } from "../storage/saving";
import { IconButton, TaskButton } from "./Buttons";
import { clearTrouble, trouble } from "./trouble";

function SavingFailure({ cause }: { cause: "full" | "blocked" }): JSX.Element {
  const course = openCourse.value;
  const actions = (
    <>
      {course && (
        <TaskButton class="small" failure={t("export.failed")} run={() => exportCourse(course, "xlsx")}>
          {t("saving.download")}
        </TaskButton>
      )}
      <TaskButton class="small" failure={t("unexpected")} run={retrySaving}>
        {t("tryAgain")}
      </TaskButton>
    </>
  );
  return (
    <Notice warning actions={actions}>
      <strong>{t(`saving.${cause}`)}</strong> {t("saving.advice")}
    </Notice>
  );
}

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {savingFailure.value && <SavingFailure cause={savingFailure.value} />}
      {trouble.value && (
        <Notice warning actions={<IconButton label={t("dismiss")} icon="cross" onClick={clearTrouble} />}>
          <strong>{trouble.value.what}</strong>
          {trouble.value.why && <p>{trouble.value.why}</p>}
        </Notice>
      )}
    </div>
  );
}

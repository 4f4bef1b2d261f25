import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { exportCourse } from "../course/export";
import type { OpenCourse } from "../course/open-course";
import { TextField } from "../fields/TextField";
import { askForPaste, importFiles } from "../import/importing";
import { t } from "../messages";
import { FileButton } from "../shell/Buttons";
import { Dialog } from "../shell/Dialog";
import { attempt } from "../shell/trouble";

function ExportDialog({ course, onClose }: { course: OpenCourse; onClose: () => void }): JSX.Element {
  const choose = (format: "xlsx" | "md"): void => {
    onClose();
    void attempt(t("export.failed"), () => exportCourse(course, format));
  };
  return (
    <Dialog title={t("export.title")} onClose={onClose}>
      <p>{t("export.help")}</p>
      {(["xlsx", "md"] as const).map((format) => (
        <button key={format} type="button" class="option-card" onClick={() => choose(format)}>
          <strong>{t(`export.${format}`)}</strong> <small>{t(`export.${format}Help`)}</small>
        </button>
      ))}
    </Dialog>
  );
}

export function CourseHead({ course }: { course: OpenCourse }): JSX.Element {
  const [isExporting, setExporting] = useState(false);
  return (
    <div class="course-head">
      <TextField
        class="course-title"
        label={t("course.title")}
        hideLabel
        value={course.details.value.title ?? ""}
        placeholder={t("course.untitled")}
        onInput={(title) => course.set({ title })}
      >
        <Icon name="pen" />
      </TextField>
      <div class="buttons">
        <FileButton class="small" onFiles={importFiles}>
          {t("questions.import")}
        </FileButton>
        <button type="button" class="button small" onClick={askForPaste}>
          {t("questions.paste")}
        </button>
        <button type="button" class="button small" onClick={() => setExporting(true)}>
          <Icon name="download" />
          {t("questions.export")}
        </button>
      </div>
      {isExporting && <ExportDialog course={course} onClose={() => setExporting(false)} />}
    </div>
  );
}

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { createCourse } from "../course/library";
import { studio } from "../engine";
import { askForPaste, importDemo, importFiles, importStep, importText } from "../import/importing";
import { t } from "../messages";
import { go } from "../route";
import { FileButton } from "../shell/Buttons";
import { CourseList } from "./CourseList";
import { SampleBank } from "./SampleBank";

function startEmpty(): void {
  const course = createCourse();
  go({ screen: "questions", course: course.id, question: course.addBlank() });
}

function startReview(): void {
  const course = createCourse();
  // Stored at once, so that a reload finds it.
  course.set({ title: "" });
  go({ screen: "review", course: course.id });
}

function importPasted({ clipboardData }: ClipboardEvent): void {
  if (!clipboardData || importStep.value) return;
  // Excel copies a picture of the cells too; the text is what she means.
  const text = clipboardData.getData("text/plain");
  const files = [...clipboardData.files].filter((file) => !file.type.startsWith("image/"));
  if (files.length > 0) importFiles(files);
  else if (text.trim()) importText(text);
}

const OTHER_WAYS = [
  ["demo", importDemo],
  ["empty", startEmpty],
  ["review", startReview],
] as const;

export function StartScreen(): JSX.Element {
  useEffect(() => {
    // Started now, it is ready by the time she has found her file. A failure shows when it is needed.
    studio().catch(() => undefined);
    addEventListener("paste", importPasted);
    return () => removeEventListener("paste", importPasted);
  }, []);
  return (
    <div class="start">
      <div class="hero">
        <h1>{t("start.title")}</h1>
        <p>{t("start.lead")}</p>
      </div>
      <CourseList />
      <section class="sheet intake">
        <div class="drop-zone">
          <h2>{t("start.drop")}</h2>
          <div class="buttons">
            <FileButton class="primary" onFiles={importFiles}>
              {t("start.choose")}
            </FileButton>
            <button type="button" class="button" onClick={askForPaste}>
              {t("start.paste")}
            </button>
          </div>
          <p class="muted">{t("start.formats")}</p>
        </div>
        <div>
          <h3 class="eyebrow">{t("sample.title")}</h3>
          <SampleBank />
          <p class="muted">{t("sample.help")}</p>
        </div>
      </section>
      <div class="other-ways">
        {OTHER_WAYS.map(([name, start]) => (
          <button key={name} type="button" class="option-card" onClick={start}>
            <strong>{t(`start.${name}`)}</strong> <small>{t(`start.${name}Help`)}</small>
          </button>
        ))}
      </div>
    </div>
  );
}

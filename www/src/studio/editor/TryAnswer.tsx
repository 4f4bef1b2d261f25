import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Draft, Grade } from "../../engine/types";
import { MarkedAnswer } from "../../ui/grade/Evidence";
import { GradeSummary } from "../../ui/grade/GradeSummary";
import type { OpenCourse } from "../course/open-course";
import { studio } from "../engine";
import { TextField } from "../fields/TextField";
import { GraderDownload } from "../grader/GraderDownload";
import { KeyPointFindings } from "../grader/KeyPointFindings";
import { languagesOf } from "../grader/languages";
import { withGrader } from "../grader/loader";
import { t } from "../messages";
import { TaskButton } from "../shell/Buttons";

/** Grades as the published site will: with the same languages, and with what was learnt from her marks. */
async function gradeDraft(course: OpenCourse, draft: Draft, answer: string): Promise<Grade> {
  const { languages, learnt } = course.details.value;
  const [inspection] = await (await studio()).inspect([draft], learnt?.examples);
  const question = inspection?.question;
  if (!question) throw new Error(inspection?.flaw);
  return withGrader(languages ?? (await languagesOf(course.content.drafts)), (grader) =>
    grader.grade(question, answer),
  );
}

export function TryAnswer({ course, draft }: { course: OpenCourse; draft: Draft }): JSX.Element {
  const [answer, setAnswer] = useState("");
  const [tried, setTried] = useState<{ draft: Draft; answer: string; grade: Grade }>();
  const root = useRef<HTMLDivElement>(null);
  const run = async (): Promise<void> => setTried({ draft, answer, grade: await gradeDraft(course, draft, answer) });
  const press = ({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): void => {
    if (key === "Enter" && (ctrlKey || metaKey) && !isComposing) root.current?.querySelector("button")?.click();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the shortcut from the box inside.
    <div ref={root} class="try" onKeyDown={press}>
      <TextField label={t("try.title")} help={t("try.help")} rows={2} value={answer} onInput={setAnswer} />
      <TaskButton class="small" icon="check" failure={t("grader.failed")} run={run}>
        {t("try.grade")}
      </TaskButton>
      <GraderDownload />
      <div role="status">
        {tried && <GradeSummary grade={tried.grade}>{tried.draft !== draft && t("try.outdated")}</GradeSummary>}
      </div>
      {tried && (
        <div class="try-evidence">
          <MarkedAnswer answer={tried.answer} evidence={tried.grade.evidence} />
          {tried.grade.feedback && <p class="user-text">{tried.grade.feedback}</p>}
          <KeyPointFindings grade={tried.grade} />
        </div>
      )}
    </div>
  );
}

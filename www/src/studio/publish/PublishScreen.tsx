import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../../ui/Notice";
import type { OpenCourse } from "../course/open-course";
import { APP_URL, MODEL_URL, studio } from "../engine";
import { t } from "../messages";
import { href } from "../route";
import { Spinner } from "../shell/Buttons";
import { clearTrouble, trouble } from "../shell/trouble";
import { useAnswer } from "../shell/use-answer";
import { LanguagePicker } from "./LanguagePicker";
import { Learnt, type Sharing } from "./Learnt";
import { Package } from "./Package";
import { BASE_LANGUAGE, measureSite } from "./sizes";

function Choices({ course }: { course: OpenCourse }): JSX.Element {
  // Never stored: publishing students' words is a choice that she makes each time.
  const [sharing, setSharing] = useState<Sharing>("strictness");
  const [attempts, setAttempts] = useState(0);
  const sizes = useAnswer(() => measureSite(course.content), [attempts]);
  const { learnt, languages = sizes?.detected ?? [] } = course.details.value;
  if (!sizes && trouble.value) {
    const retry = (): void => {
      clearTrouble();
      setAttempts(attempts + 1);
    };
    return (
      <button type="button" class="button" onClick={retry}>
        {t("tryAgain")}
      </button>
    );
  }
  if (!sizes) {
    return (
      <p class="waiting" role="status">
        <Spinner /> {t("publish.preparing")}
      </p>
    );
  }
  const choose = (chosen: string[]): void => course.set({ languages: chosen.length > 0 ? chosen : [BASE_LANGUAGE] });
  const build = async (scorm: boolean): Promise<Uint8Array> => {
    return (await studio()).publish(course.content, {
      languages,
      scorm,
      examples: sharing === "nothing" ? undefined : learnt?.examples,
      withWording: sharing === "wording",
      appUrl: APP_URL,
      modelUrl: MODEL_URL,
    });
  };
  return (
    <>
      <LanguagePicker sizes={sizes} chosen={languages} onChange={choose} />
      {learnt && <Learnt marks={learnt.marks} sharing={sharing} onChange={setSharing} />}
      <Notice>
        <strong>{t("publish.secret")}</strong> {t("publish.secretWhy")}
      </Notice>
      <div class="side-by-side">
        <Package kind="site" title={course.title} build={() => build(false)} />
        <Package kind="scorm" title={course.title} build={() => build(true)} />
      </div>
    </>
  );
}

export function PublishScreen({ course }: { course: OpenCourse }): JSX.Element {
  const { ready, needs_model_answer, flawed } = course.counts.value;
  const unfinished = needs_model_answer + flawed;
  const toQuestions = (
    <a class="button small" href={href({ screen: "questions", course: course.id })}>
      {t("publish.toQuestions")}
    </a>
  );
  return (
    <div class="column">
      <div class="screen-head">
        <h1>{t("publish.title", { title: course.title })}</h1>
        {ready > 0 && <p>{t("publish.lead", { count: ready })}</p>}
      </div>
      {(unfinished > 0 || ready === 0) && (
        <Notice icon="pen" actions={toQuestions}>
          {ready === 0 ? t("publish.nothing") : t("publish.leftOut", { count: unfinished })}
        </Notice>
      )}
      {ready > 0 && <Choices course={course} />}
    </div>
  );
}

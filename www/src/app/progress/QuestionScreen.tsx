import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Question } from "../../engine";
import { pointsText } from "../../ui/grade/GradeSummary";
import { Icon } from "../../ui/Icon";
import { formatMoment } from "../../ui/i18n";
import { Notice } from "../../ui/Notice";
import { AttemptView } from "../answer/AttemptView";
import { QuestionText } from "../answer/QuestionText";
import { Solution } from "../answer/Solution";
import { course } from "../course";
import { t } from "../messages";
import { practise, showOverruled } from "../practice/session";
import { go, href } from "../route";
import { ScreenHead } from "../shell/ScreenHead";
import { attemptsAt } from "../storage/attempts";
import type { Attempt } from "../storage/records";

function EarlierAnswers({ question }: { question: Question }): JSX.Element | null {
  const [attempts, setAttempts] = useState<Attempt[]>();
  useEffect(() => void attemptsAt(question.id).then(setAttempts), [question]);
  const replace = (changed: Attempt): void => {
    setAttempts((all) => all?.map((attempt) => (attempt.id === changed.id ? changed : attempt)));
    showOverruled(changed);
  };
  if (!attempts) return null;
  if (attempts.length === 0) return <Notice>{t("question.noAnswers")}</Notice>;
  return (
    <>
      {attempts.map((attempt, at) => (
        <details key={attempt.id} class="sheet compact earlier" open={at === 0}>
          <summary>
            {formatMoment(attempt.review.at)}
            <span class="figure">{pointsText(attempt.first.grade.points, attempt.first.grade.max_points)}</span>
          </summary>
          <div class="stack">
            <AttemptView question={question} attempt={attempt} onChange={replace} />
          </div>
        </details>
      ))}
      <Solution question={question} />
    </>
  );
}

/** One question with the student's earlier answers to it. */
export function QuestionScreen({ id = "" }: { id: string | undefined }): JSX.Element {
  const question = course.questions.get(id);
  const practiseIt = async (chosen: Question): Promise<void> => {
    await practise(chosen);
    go("practice");
  };
  return (
    <>
      <ScreenHead title={t("practice.earlier")}>
        <a class="button small" href={href("progress")}>
          <Icon name="back" /> {t("question.all")}
        </a>
      </ScreenHead>
      {question ? (
        <>
          <article class="sheet stack">
            <QuestionText question={question} />
            <div class="actions">
              <button type="button" class="button primary" onClick={() => void practiseIt(question)}>
                {t("question.practise")}
              </button>
            </div>
          </article>
          <EarlierAnswers question={question} />
        </>
      ) : (
        <Notice>{t("question.gone")}</Notice>
      )}
    </>
  );
}

import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Bar } from "../../ui/charts/Bar";
import { Ring } from "../../ui/charts/Ring";
import { pointsText } from "../../ui/grade/GradeSummary";
import { Icon } from "../../ui/Icon";
import { formatMoment, formatNumber, formatPercent } from "../../ui/i18n";
import { Notice } from "../../ui/Notice";
import { AttemptView } from "../answer/AttemptView";
import { QuestionText } from "../answer/QuestionText";
import { SelfMarking } from "../answer/SelfMarking";
import { Solution } from "../answer/Solution";
import { course } from "../course";
import { t, topicName } from "../messages";
import { model } from "../model/loader";
import { go, href } from "../route";
import { announce } from "../shell/announce";
import { ScreenHead } from "../shell/ScreenHead";
import { allExams } from "../storage/exams";
import type { Attempt, Exam } from "../storage/records";
import { answerAt, loadResults, markResult, type Results, saveResult, tally } from "./results";

interface Review {
  exam: Exam;
  results: Results;
  marking: boolean;
}

function setResult(review: Signal<Review | undefined>, position: number, attempt: Attempt | undefined): void {
  if (review.value && attempt)
    review.value = { ...review.value, results: review.value.results.with(position, attempt) };
}

/** Loads the exam and marks what is unmarked; once more when the model arrives. */
function useReview(id: string): Signal<Review | undefined> {
  const review = useSignal<Review>();
  const modelReady = model.value.is === "ready";
  useEffect(() => {
    let left = false;
    const run = async (): Promise<void> => {
      const exam = (await allExams()).find((each) => each.id === id && each.handed_in_at !== undefined);
      if (!exam) return go("exam");
      const results = await loadResults(exam);
      if (left) return;
      review.value = { exam, results, marking: !results.every(Boolean) };
      if (!review.value.marking) return;
      // Marking goes on if she leaves the screen, so that the answers count for scheduling.
      for (const [at, result] of results.entries()) if (!result) setResult(review, at, await markResult(exam, at));
      if (left) return;
      review.value = { ...review.value, marking: false };
      const { points, max } = tally(exam, review.value.results);
      announce(pointsText(points, max));
    };
    void run();
    return () => {
      left = true;
    };
  }, [id, modelReady, review]);
  return review;
}

function Summary({ exam, results }: Review): JSX.Element {
  const { points, max } = tally(exam, results);
  const minutes = Math.max(1, Math.round(((exam.handed_in_at ?? 0) - exam.started_at) / 60_000));
  const unmarked = results.filter((result) => !result).length;
  const unsure = results.filter((result) => result?.first.grade.unsure).length;
  return (
    <section class="sheet stack">
      <div class="headline" data-exam-points={points}>
        <Ring share={points / max}>{formatPercent(points / max)}</Ring>
        <div>
          <h2>{pointsText(points, max)}</h2>
          <p class="muted">
            {t("questionCount", { count: exam.questions.length })} · {t("exam.took", { count: minutes })}
          </p>
        </div>
      </div>
      {unmarked > 0 && <Notice>{t("exam.unmarkedCount", { count: unmarked })}</Notice>}
      {unsure > 0 && <Notice>{t("exam.unsureCount", { count: unsure })}</Notice>}
      <div>
        <h3 class="eyebrow">{t("exam.byTopic")}</h3>
        <ul class="rows">
          {[...new Set(exam.questions.map(({ topic }) => topic))].map((topic) => {
            const sum = tally(exam, results, topic);
            return (
              <li key={topic} class="row">
                <bdi>{topicName(topic)}</bdi>
                <span class="figure">
                  {formatNumber(sum.points)}/{formatNumber(sum.max)}
                </span>
                <Bar share={sum.points / sum.max} />
              </li>
            );
          })}
        </ul>
      </div>
    </section>
  );
}

export function ExamReview({ id }: { id: string }): JSX.Element {
  const review = useReview(id);
  if (!review.value) return <ScreenHead title={t("exam.review")} />;
  const { exam, results, marking } = review.value;
  const when = (
    <p class="muted">
      <bdi class="print-only">{course.bank.title} · </bdi>
      {formatMoment(exam.started_at)}
    </p>
  );
  if (marking || (model.value.is === "starting" && !results.every(Boolean))) {
    return (
      <>
        <ScreenHead title={t("exam.review")} below={when} />
        <label class="sheet">
          {t("exam.marking")}
          <progress value={results.filter(Boolean).length} max={results.length} />
        </label>
      </>
    );
  }
  return (
    <>
      <ScreenHead title={t("exam.review")} below={when}>
        <button type="button" class="button screen-only" onClick={() => print()}>
          <Icon name="print" /> {t("exam.print")}
        </button>
      </ScreenHead>
      <Summary {...review.value} />
      {exam.questions.map((question, at) => {
        const attempt = results[at];
        return (
          <article key={question.id} class="sheet stack compact">
            <QuestionText question={question}>{at + 1} · </QuestionText>
            {attempt ? (
              <>
                <AttemptView
                  question={question}
                  attempt={attempt}
                  onChange={(changed) => setResult(review, at, changed)}
                />
                <Solution question={question} best={attempt.first.grade.model_answer} />
              </>
            ) : (
              <SelfMarking
                question={question}
                answer={answerAt(exam, at)}
                onSave={async (grade) => setResult(review, at, await saveResult(exam, at, grade, "student"))}
              />
            )}
          </article>
        );
      })}
      <div class="actions screen-only">
        <a class="button primary" href={href("exam")}>
          {t("exam.another")}
        </a>
      </div>
    </>
  );
}

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { pointsText } from "../../ui/grade/GradeSummary";
import { Icon } from "../../ui/Icon";
import { formatMoment } from "../../ui/i18n";
import { course } from "../course";
import { t, topicName } from "../messages";
import { href } from "../route";
import { ScreenHead } from "../shell/ScreenHead";
import { allExams } from "../storage/exams";
import type { Exam } from "../storage/records";
import { loadResults, type Tally, tally } from "./results";
import { startExam } from "./sitting";

const MAX_LENGTH = 100;

async function pastExams(): Promise<[Exam, Tally | undefined][]> {
  const past = (await allExams()).filter((exam) => exam.handed_in_at !== undefined);
  return Promise.all(
    past.map(async (exam) => {
      const results = await loadResults(exam);
      return [exam, results.every(Boolean) ? tally(exam, results) : undefined];
    }),
  );
}

function PastExams(): JSX.Element | null {
  const [exams, setExams] = useState<[Exam, Tally | undefined][]>([]);
  useEffect(() => void pastExams().then(setExams), []);
  if (exams.length === 0) return null;
  return (
    <section class="sheet">
      <h2>{t("exam.past")}</h2>
      <ul class="rows">
        {exams.map(([exam, sum]) => (
          <li key={exam.id}>
            <a class="row" href={href("exam", exam.id)}>
              <span>
                {formatMoment(exam.started_at)}
                <small>{t("questionCount", { count: exam.questions.length })}</small>
              </span>
              <span class="figure">{sum ? pointsText(sum.points, sum.max) : t("exam.unmarked")}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ExamSetup(): JSX.Element {
  const [topics, setTopics] = useState<string[]>([]);
  const [length, setLength] = useState<string>();
  const available = useMemo(
    () => course.bank.questions.filter(({ topic }) => topics.length === 0 || topics.includes(topic)).length,
    [topics],
  );
  const most = Math.min(available, MAX_LENGTH);
  const toggle = (topic: string): void =>
    setTopics(topics.includes(topic) ? topics.filter((other) => other !== topic) : [...topics, topic]);

  return (
    <>
      <ScreenHead title={t("nav.exam")} below={<p class="muted">{t("exam.intro")}</p>} />
      <form
        class="sheet stack"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          void startExam(topics, Number(form.get("length")), Number(form.get("minutes")));
        }}
      >
        {course.topics.length > 1 && (
          <fieldset>
            <legend class="field-label">{t("topics")}</legend>
            <div class="chips">
              <label>
                <input type="checkbox" checked={topics.length === 0} onChange={() => setTopics([])} />
                {t("exam.allTopics")}
              </label>
              {course.topics.map((topic) => (
                <label key={topic}>
                  <input type="checkbox" checked={topics.includes(topic)} onChange={() => toggle(topic)} />
                  <bdi>{topicName(topic)}</bdi>
                </label>
              ))}
            </div>
          </fieldset>
        )}
        <div class="field-pair">
          <label>
            <span class="field-label">{t("exam.length")}</span>
            <input
              type="number"
              name="length"
              required
              min="1"
              max={most}
              value={length ?? Math.min(10, most)}
              onInput={(event) => setLength(event.currentTarget.value)}
            />
            <small class="muted">{t("exam.upTo", { most })}</small>
          </label>
          <label>
            <span class="field-label">{t("exam.minutes")}</span>
            <input type="number" name="minutes" min="0" max="600" defaultValue="30" />
            <small class="muted">{t("exam.noLimit")}</small>
          </label>
        </div>
        <div class="actions">
          <button type="submit" class="button primary">
            {t("exam.start")} <Icon name="forward" />
          </button>
        </div>
      </form>
      <PastExams />
    </>
  );
}

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Progress } from "../../engine";
import { Bar } from "../../ui/charts/Bar";
import { Ring } from "../../ui/charts/Ring";
import { TimeChart } from "../../ui/charts/TimeChart";
import { formatDay, formatPercent } from "../../ui/i18n";
import { PlainText } from "../../ui/text/PlainText";
import { course } from "../course";
import { t, topicName } from "../messages";
import { choose } from "../practice/session";
import { go, href } from "../route";
import { progress, refreshProgress } from "../schedule";
import { ScreenHead } from "../shell/ScreenHead";
import { ExamDate } from "./ExamDate";
import { QuestionList } from "./QuestionList";

const MOST_MISSED = 5;

function standing({ practised, questions, due }: Pick<Progress, "practised" | "questions" | "due">): string {
  const parts = [
    t("progress.practisedOf", { practised, questions }),
    due > 0 && t("progress.dueCount", { count: due }),
  ];
  return parts.filter(Boolean).join(" · ");
}

function Overview({ now }: { now: Progress }): JSX.Element {
  return (
    <section class="sheet stack">
      <div class="headline">
        <Ring share={now.mastery}>{formatPercent(now.mastery)}</Ring>
        <div>
          <h2>
            {now.practised > 0 ? t("progress.mastery", { percent: formatPercent(now.mastery) }) : t("progress.none")}
          </h2>
          <p class="muted">{standing(now)}</p>
        </div>
      </div>
      <ExamDate />
    </section>
  );
}

function Topics({ topics }: Pick<Progress, "topics">): JSX.Element {
  const practiseTopic = async (topic: string): Promise<void> => {
    await choose({ by: "topic", topic });
    go("practice");
  };
  return (
    <section class="sheet">
      <h2>{t("progress.byTopic")}</h2>
      <p class="muted">{t("progress.byTopicHow")}</p>
      <ul class="rows">
        {topics.map((topic) => (
          <li key={topic.topic}>
            <button type="button" class="row" onClick={() => void practiseTopic(topic.topic)}>
              <span>
                <bdi>{topicName(topic.topic)}</bdi>
                <small>{standing(topic)}</small>
              </span>
              <span class="figure">{formatPercent(topic.mastery)}</span>
              <Bar share={topic.mastery} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function OverTime({ days }: Pick<Progress, "days">): JSX.Element | null {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return null;
  const label = t("progress.chartSummary", {
    from: formatPercent(first.mastery),
    first: formatDay(first.at),
    to: formatPercent(last.mastery),
    last: formatDay(last.at),
  });
  return (
    <section class="sheet">
      <h2>{t("progress.overTime")}</h2>
      <p class="muted">{t("progress.chartKey")}</p>
      <TimeChart
        label={label}
        points={days.map(({ at, mastery, attempts }) => ({ at, share: mastery, count: attempts }))}
      />
    </section>
  );
}

function MostMissed({ most_missed }: Pick<Progress, "most_missed">): JSX.Element | null {
  if (most_missed.length === 0) return null;
  return (
    <section class="sheet">
      <h2>{t("progress.mostMissed")}</h2>
      <ul class="rows">
        {most_missed.slice(0, MOST_MISSED).map(({ question_id, key_point, missed, attempts }) => (
          <li key={question_id + key_point}>
            <a class="row" href={href("question", question_id)}>
              <span>
                <PlainText text={key_point} />
                <small>
                  <bdi>{topicName(course.questions.get(question_id)?.topic ?? "")}</bdi> ·{" "}
                  {t("progress.missed", { missed, count: attempts })}
                </small>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ProgressScreen(): JSX.Element {
  // Mastery fades with time, even if nothing was answered since.
  useEffect(() => void refreshProgress(), []);
  const now = progress.value;
  return (
    <>
      <ScreenHead title={t("nav.progress")} />
      {now && (
        <>
          <Overview now={now} />
          <OverTime days={now.days} />
          <Topics topics={now.topics} />
          <MostMissed most_missed={now.most_missed} />
          <QuestionList progress={now} />
        </>
      )}
    </>
  );
}

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Progress, Question } from "../../engine";
import { formatDay, formatPercent } from "../../ui/i18n";
import { RichText } from "../../ui/text/RichText";
import { course } from "../course";
import { t, topicName } from "../messages";
import { href } from "../route";
import { latestReviews } from "../schedule";

const PAGE = 8;

function search(query: string): Question[] {
  const wanted = query.trim().toLowerCase();
  return course.bank.questions
    .filter(({ text, topic }) => !wanted || `${text}\n${topic}`.toLowerCase().includes(wanted))
    .map((question) => ({ question, at: latestReviews.get(question.id)?.at ?? 0 }))
    .sort((a, b) => b.at - a.at)
    .map(({ question }) => question);
}

/** Every question, the last practised first, each leading to its earlier answers. */
export function QuestionList({ progress }: { progress: Progress }): JSX.Element {
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState(PAGE);
  // New progress means new latest reviews, and so a new order.
  const found = useMemo(() => search(query), [query, progress]);
  return (
    <section class="sheet">
      <h2>{t("progress.answers")}</h2>
      <input
        type="search"
        dir="auto"
        aria-label={t("progress.search")}
        placeholder={t("progress.search")}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <ul class="rows">
        {found.slice(0, shown).map((question) => {
          const review = latestReviews.get(question.id);
          return (
            <li key={question.id}>
              <a class="row" href={href("question", question.id)}>
                <div>
                  <RichText class="excerpt" text={question.text} inLink />
                  <small>
                    <bdi>{topicName(question.topic)}</bdi> · {review ? formatDay(review.at) : t("progress.new")}
                  </small>
                </div>
                {review && <span class="figure">{formatPercent(review.share)}</span>}
              </a>
            </li>
          );
        })}
      </ul>
      {found.length === 0 && <p class="muted">{t("progress.noMatch")}</p>}
      {found.length > shown && (
        <button type="button" class="button small" onClick={() => setShown(shown + 5 * PAGE)}>
          {t("showMore")}
        </button>
      )}
    </section>
  );
}

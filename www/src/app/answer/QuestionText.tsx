import type { ComponentChildren, JSX } from "preact";
import type { Question } from "../../engine";
import { RichText } from "../../ui/text/RichText";
import { course } from "../course";
import { t, topicName } from "../messages";

/** The bank's language, for screen readers. In a bank of several, a question's own is unknown. */
export const bankLanguage = (): string | undefined =>
  course.bank.languages.length === 1 ? course.bank.languages[0] : undefined;

/** A question as an exam paper prints it. `children` goes before the topic, as a question's number does. */
export function QuestionText({
  question,
  children,
}: {
  question: Question;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <header class="question" data-question={question.id} tabIndex={-1}>
      <div class="question-meta">
        <h2 class="eyebrow">
          {children}
          <bdi>{topicName(question.topic)}</bdi>
        </h2>
        <span class="question-points">{t("question.points", { count: question.max_points })}</span>
      </div>
      <div lang={bankLanguage()}>
        {question.context && <RichText class="question-context" text={question.context} />}
        <RichText class="question-text" text={question.text} />
      </div>
    </header>
  );
}

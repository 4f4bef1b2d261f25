import type { JSX } from "preact";
import type { Choice, Question } from "../../engine";
import { Icon } from "../../ui/Icon";
import { PlainText } from "../../ui/text/PlainText";
import { RichText } from "../../ui/text/RichText";
import { t } from "../messages";
import { isChosen } from "./boxes";
import { bankLanguage } from "./QuestionText";

export function MarkedChoices({ options, answer }: { options: Choice[]; answer: string }): JSX.Element {
  return (
    <ul class="choices">
      {options.map((option, at) => {
        const chosen = isChosen(answer, at);
        const status = option.correct ? "covered" : chosen ? "contradicted" : "missing";
        const remarks = [chosen && t("choice.yours"), option.correct ? t("choice.right") : chosen && t("choice.wrong")];
        return (
          <li key={at} class="choice" data-status={status}>
            <Icon name={option.correct ? "check" : chosen ? "cross" : "circle"} />
            <div>
              <RichText text={option.text} />
              {(chosen || option.correct) && <p class="choice-remark">{remarks.filter(Boolean).join(" · ")}</p>}
              {chosen && option.feedback && <RichText class="muted" text={option.feedback} />}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** The model answer that matched best, the others, and the instructor's explanation. */
export function Solution({ question, best = 0 }: { question: Question; best?: number }): JSX.Element | null {
  const answers = question.solution.type === "text" ? question.solution.model_answers : [];
  const shown = answers[best] ?? answers[0];
  const others = answers.filter((answer) => answer !== shown);
  if (!shown && !question.explanation) return null;
  return (
    <section class="solution">
      {shown && (
        <>
          <h3 class="eyebrow">{t("solution.modelAnswer")}</h3>
          <p class="model-answer" dir="auto" lang={bankLanguage()}>
            <PlainText text={shown.text} />
          </p>
        </>
      )}
      {others.length > 0 && (
        <details>
          <summary>{t("solution.others", { count: others.length })}</summary>
          {others.map(({ text }) => (
            <p key={text} class="model-answer" dir="auto" lang={bankLanguage()}>
              <PlainText text={text} />
            </p>
          ))}
        </details>
      )}
      {question.explanation && (
        <>
          <h3 class="eyebrow">{t("solution.explanation")}</h3>
          <RichText text={question.explanation} />
        </>
      )}
    </section>
  );
}

export function Feedback({ text }: { text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <section class="aside">
      <h3 class="eyebrow">
        <Icon name="info" /> {t("solution.feedback")}
      </h3>
      <RichText text={text} />
    </section>
  );
}

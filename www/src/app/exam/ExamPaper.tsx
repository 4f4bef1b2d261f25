import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Confirm } from "../../ui/Confirm";
import { Icon } from "../../ui/Icon";
import { AnswerBoxes } from "../answer/AnswerBoxes";
import { fitBoxes } from "../answer/boxes";
import { QuestionText } from "../answer/QuestionText";
import { t } from "../messages";
import { focusQuestion } from "../shell/focus";
import { ScreenHead } from "../shell/ScreenHead";
import type { Exam } from "../storage/records";
import { Countdown } from "./Countdown";
import { handIn, turnTo, writeAnswer } from "./sitting";

export function ExamPaper({ exam }: { exam: Exam }): JSX.Element {
  const { position, questions } = exam;
  const question = questions[position];
  const answered = exam.answers.map((boxes) => boxes.some((text) => text.trim()));
  const open = answered.filter((done) => !done).length;
  const isLast = position >= questions.length - 1;
  const [confirming, setConfirming] = useState(false);
  const sheet = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (sheet.current) focusQuestion(sheet.current);
  }, [position]);

  const standing = t("exam.answeredOf", { answered: questions.length - open, questions: questions.length });
  return (
    <>
      <ScreenHead title={t("nav.exam")} below={<p class="muted">{standing}</p>}>
        {exam.ends_at !== undefined && <Countdown endsAt={exam.ends_at} onEnd={handIn} />}
      </ScreenHead>
      <div class="exam-bar">
        <ol class="pager">
          {questions.map(({ id }, at) => (
            <li key={id}>
              <button
                type="button"
                class={answered[at] ? "answered" : undefined}
                aria-current={at === position ? "step" : undefined}
                aria-label={t(answered[at] ? "exam.goToAnswered" : "exam.goTo", { number: at + 1 })}
                onClick={() => turnTo(at)}
              >
                {at + 1}
              </button>
            </li>
          ))}
        </ol>
        <button type="button" class="button small" onClick={() => setConfirming(true)}>
          {t("exam.handIn")}
        </button>
      </div>
      {question && (
        <article ref={sheet} class="sheet stack">
          <QuestionText question={question}>{position + 1} · </QuestionText>
          <AnswerBoxes
            key={position}
            question={question}
            boxes={fitBoxes(question, exam.answers[position])}
            onInput={(boxes) => writeAnswer(position, boxes)}
          />
          <div class="actions">
            {position > 0 && (
              <button type="button" class="button quiet" onClick={() => turnTo(position - 1)}>
                <Icon name="back" /> {t("exam.previous")}
              </button>
            )}
            <button
              type="button"
              class="button primary"
              onClick={() => (isLast ? setConfirming(true) : turnTo(position + 1))}
            >
              {t(isLast ? "exam.finish" : "exam.next")} <Icon name={isLast ? "check" : "forward"} />
            </button>
          </div>
        </article>
      )}
      {confirming && (
        <Confirm
          title={t("exam.handInTitle")}
          text={open > 0 ? t("exam.stillOpen", { count: open }) : t("exam.allAnswered")}
          confirm={t("exam.handIn")}
          cancel={t("exam.keepWriting")}
          onClose={(confirmed) => (confirmed ? void handIn() : setConfirming(false))}
        />
      )}
    </>
  );
}

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Grade, Question } from "../../engine";
import { MarkedAnswer } from "../../ui/grade/Evidence";
import { pointsText } from "../../ui/grade/GradeSummary";
import { KeyPoints } from "../../ui/grade/KeyPoints";
import { course } from "../course";
import { t } from "../messages";
import { Solution } from "./Solution";

interface Props {
  question: Question;
  answer: string;
  onSave: (grade: Grade) => void;
}

/** The student marks her own answer against the key points. */
export function SelfMarking({ question, answer, onSave }: Props): JSX.Element {
  const grade = useSignal<Grade>();
  // Each change builds on the one before, however fast she taps.
  const latest = useRef<Promise<Grade> | undefined>(undefined);
  const update = (next: Promise<Grade> | undefined): void => {
    latest.current = next;
    void next?.then((result) => {
      if (latest.current === next) grade.value = result;
    });
  };
  useEffect(() => update(course.tutor.blankGrade(question)), [question]);

  return (
    <>
      <section>
        <h3 class="eyebrow">{t("answer.yours")}</h3>
        <MarkedAnswer answer={answer} />
      </section>
      <Solution question={question} />
      <section>
        <h3 class="step-title" tabIndex={-1} data-focus>
          {t("self.title")}
        </h3>
        <p class="muted">{t("self.how")}</p>
        {grade.value && (
          <KeyPoints
            grade={grade.value}
            control="buttons"
            onChange={(at, status) => update(latest.current?.then((old) => course.tutor.overrule(old, at, status)))}
          />
        )}
      </section>
      <div class="actions screen-only">
        <output class="muted">{grade.value && pointsText(grade.value.points, grade.value.max_points)}</output>
        <button type="button" class="button primary" onClick={() => void latest.current?.then(onSave)}>
          {t("self.save")}
        </button>
      </div>
    </>
  );
}

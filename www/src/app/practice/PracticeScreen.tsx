import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Notice } from "../../ui/Notice";
import { QuestionText } from "../answer/QuestionText";
import { SelfMarking } from "../answer/SelfMarking";
import { t } from "../messages";
import { progress } from "../schedule";
import { focusQuestion } from "../shell/focus";
import { ScreenHead } from "../shell/ScreenHead";
import { SelectionMenu } from "./SelectionMenu";
import { nextQuestion, type Step, saveOwnMarks, step, submit } from "./session";
import { Answering, Result, SecondTry } from "./steps";

function onKey(event: KeyboardEvent): void {
  // Enter alone makes a new line, and during composition it belongs to the input method.
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing || event.repeat) return;
  event.preventDefault();
  void (step.value?.is === "result" ? nextQuestion() : submit());
}

function StepView({ current }: { current: Step }): JSX.Element {
  switch (current.is) {
    case "answering":
      return <Answering current={current} />;
    case "second-try":
      return <SecondTry current={current} />;
    case "self-marking":
      return (
        <SelfMarking question={current.question} answer={current.answer} onSave={(grade) => void saveOwnMarks(grade)} />
      );
    case "result":
      return <Result current={current} />;
  }
}

function Standing(): JSX.Element {
  if (!progress.value) return <p class="muted">&nbsp;</p>;
  const { due, practised, questions } = progress.value;
  return (
    <p class="muted">
      {due > 0 ? t("progress.dueCount", { count: due }) : t("progress.practisedOf", { practised, questions })}
    </p>
  );
}

export function PracticeScreen(): JSX.Element {
  const current = step.value;
  const sheet = useRef<HTMLElement>(null);
  const place = `${current?.is} ${current?.question.id}`;
  const lastPlace = useRef(place);

  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  // The control that had the focus is gone after each step. The menu is not, and keeps it.
  useLayoutEffect(() => {
    if (lastPlace.current === place || !sheet.current) return;
    lastPlace.current = place;
    if (document.activeElement?.closest(".screen-head .select")) return;
    if (step.peek()?.is === "answering") return focusQuestion(sheet.current);
    sheet.current.querySelector<HTMLElement>("[data-focus]")?.focus({ preventScroll: true });
    sheet.current.querySelector(".grade, .marked-answer")?.scrollIntoView({ block: "nearest" });
  }, [place]);

  return (
    <>
      <ScreenHead title={t("nav.practice")} below={<Standing />}>
        <SelectionMenu />
      </ScreenHead>
      {current ? (
        <article ref={sheet} class="sheet stack" data-step={current.is}>
          <QuestionText question={current.question} />
          <StepView key={current.question.id} current={current} />
        </article>
      ) : (
        <Notice>{t("practice.empty")}</Notice>
      )}
    </>
  );
}

import type { JSX } from "preact";
import { MarkedAnswer } from "../../ui/grade/Evidence";
import { GradeSummary } from "../../ui/grade/GradeSummary";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { RichText } from "../../ui/text/RichText";
import { AnswerBoxes, TextBox, TooLong } from "../answer/AnswerBoxes";
import { AttemptView } from "../answer/AttemptView";
import { Feedback, Solution } from "../answer/Solution";
import { t } from "../messages";
import { isOnItsWay, model } from "../model/loader";
import { href } from "../route";
import {
  boxes,
  busy,
  markMyself,
  nextQuestion,
  type Step,
  showOverruled,
  showSolution,
  submit,
  type,
  wholeAnswer,
} from "./session";

interface Props<Name> {
  current: Extract<Step, { is: Name }>;
}

function WaitingForModel({ current }: { current: Step }): JSX.Element | null {
  if (busy.value !== current || !isOnItsWay(model.value)) return null;
  const instead = (
    <button type="button" class="button small" onClick={markMyself}>
      {t("practice.markMyself")}
    </button>
  );
  return (
    <Notice icon="clock" actions={instead}>
      <span role="status">{t("practice.waiting")}</span>
    </Notice>
  );
}

function CheckButton({ current, label }: { current: Step; label: string }): JSX.Element {
  const waiting = busy.value === current;
  return (
    <button
      type="button"
      class="button primary"
      aria-disabled={waiting}
      aria-keyshortcuts="Control+Enter"
      onClick={() => void submit()}
    >
      {waiting ? t("practice.marking") : label}
    </button>
  );
}

function Shortcut(): JSX.Element {
  return (
    <span class="shortcut" aria-hidden="true">
      <kbd>{/Mac/.test(navigator.userAgent) ? "⌘" : t("key.control")}</kbd> <kbd>Enter</kbd>
    </span>
  );
}

export function Answering({ current }: Props<"answering">): JSX.Element {
  return (
    <>
      <AnswerBoxes question={current.question} boxes={boxes.value} locked={busy.value === current} onInput={type} />
      <WaitingForModel current={current} />
      <div class="actions">
        <button type="button" class="button quiet" onClick={() => void nextQuestion()}>
          {t("practice.skip")}
        </button>
        <Shortcut />
        <CheckButton current={current} label={t("practice.check")} />
      </div>
    </>
  );
}

export function SecondTry({ current }: Props<"second-try">): JSX.Element {
  const { answer, grade } = current.attempt.first;
  return (
    <>
      <GradeSummary grade={grade} />
      <section>
        <h3 class="eyebrow">{t("answer.yours")}</h3>
        <MarkedAnswer answer={answer} evidence={grade.evidence} />
      </section>
      <Feedback text={grade.feedback} />
      <section class="aside">
        <h3 class="step-title" tabIndex={-1} data-focus>
          <Icon name="bulb" /> {t("second.open", { count: current.open })}
        </h3>
        <div class="hint">
          <strong>{t("second.hint")}</strong>
          <RichText text={current.hint} />
        </div>
      </section>
      <TextBox
        label={t("second.label")}
        short
        value={boxes.value[0] ?? ""}
        locked={busy.value === current}
        onInput={(text) => type([text])}
      />
      <TooLong answer={wholeAnswer(current)} />
      <WaitingForModel current={current} />
      <div class="actions">
        <button type="button" class="button" onClick={showSolution}>
          {t("second.showSolution")}
        </button>
        <Shortcut />
        <CheckButton current={current} label={t("second.check")} />
      </div>
    </>
  );
}

export function Result({ current: { question, attempt } }: Props<"result">): JSX.Element {
  return (
    <>
      <div class="stack" tabIndex={-1} data-focus>
        <AttemptView key={attempt.id} question={question} attempt={attempt} onChange={showOverruled} />
      </div>
      <Solution question={question} best={(attempt.second ?? attempt.first).grade.model_answer} />
      <div class="actions pinned">
        <a class="button quiet" href={href("question", question.id)}>
          {t("practice.earlier")}
        </a>
        <Shortcut />
        <button
          type="button"
          class="button primary"
          aria-keyshortcuts="Control+Enter"
          onClick={() => void nextQuestion()}
        >
          {t("practice.next")} <Icon name="forward" />
        </button>
      </div>
    </>
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Question, Status } from "../../engine";
import { MarkedAnswer } from "../../ui/grade/Evidence";
import { describeGrade, GradeSummary } from "../../ui/grade/GradeSummary";
import { KeyPoints } from "../../ui/grade/KeyPoints";
import { Segmented } from "../../ui/Segmented";
import { t } from "../messages";
import { announce } from "../shell/announce";
import type { Attempt, Try } from "../storage/records";
import { overrule } from "./attempt";
import { Feedback, MarkedChoices } from "./Solution";

function remark({ dispute, marked_by }: Try): string | undefined {
  if (dispute) return t("attempt.overruled", { points: dispute.grade.points });
  return marked_by === "student" ? t("attempt.selfMarked") : undefined;
}

interface Props {
  question: Question;
  attempt: Attempt;
  onChange: (attempt: Attempt) => void;
}

/** A marked attempt, whose marks the student can overrule. */
export function AttemptView({ question, attempt, onChange }: Props): JSX.Element {
  const [which, setWhich] = useState<"first" | "second">(attempt.second ? "second" : "first");
  const shown = attempt[which] ?? attempt.first;
  const { solution } = question;

  const change = async (keyPoint: number, status: Status): Promise<void> => {
    const changed = await overrule(question, attempt, { which, keyPoint, status });
    onChange(changed);
    announce(describeGrade((changed[which] ?? changed.first).grade));
  };

  return (
    <>
      <GradeSummary grade={shown.grade}>{remark(shown)}</GradeSummary>
      {attempt.second && (
        <div class="tries">
          <Segmented
            label={t("attempt.tries")}
            hideLabel
            options={[
              { value: "first", label: t("attempt.first") },
              { value: "second", label: t("attempt.second") },
            ]}
            value={which}
            onChange={setWhich}
          />
          <p class="muted">{t("attempt.firstCounts")}</p>
        </div>
      )}
      {solution.type === "choice" ? (
        <MarkedChoices options={solution.options} answer={shown.answer} />
      ) : (
        <section>
          <h3 class="eyebrow">{t("answer.yours")}</h3>
          <MarkedAnswer answer={shown.answer} evidence={shown.grade.evidence} />
        </section>
      )}
      {solution.type === "text" && <Feedback text={shown.grade.feedback} />}
      {solution.type === "text" && (
        <section>
          <div class="section-head">
            <h3 class="eyebrow">{t("attempt.keyPoints")}</h3>
            <p class="muted screen-only">{t("attempt.lastWord")}</p>
          </div>
          <KeyPoints grade={shown.grade} onChange={(keyPoint, status) => void change(keyPoint, status)} />
        </section>
      )}
    </>
  );
}

import type { JSX } from "preact";
import type { WrongAnswer } from "../../engine/types";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import { AddButton, IconButton } from "../shell/Buttons";
import type { Editing } from "./editing";

export function WrongAnswers({ draft: { wrong_answers: answers }, edit }: Editing): JSX.Element {
  const replace = (at: number, answer: WrongAnswer): void => edit({ wrong_answers: answers.with(at, answer) });
  return (
    <fieldset class="pairs">
      <legend class="field-label">{t("wrong.title")}</legend>
      <p class="field-help">{t("wrong.help")}</p>
      {answers.length > 0 && (
        <ol>
          {answers.map((answer, at) => (
            <li key={at}>
              <TextField
                label={t("wrong.text", { number: at + 1 })}
                hideLabel
                placeholder={t("column.wrong_answer")}
                rows={1}
                value={answer.text}
                onInput={(text) => replace(at, { ...answer, text })}
              />
              <TextField
                class="feedback"
                label={t("wrong.feedback", { number: at + 1 })}
                hideLabel
                placeholder={t("feedback.optional")}
                rows={1}
                value={answer.feedback ?? ""}
                onInput={(feedback) => replace(at, { ...answer, feedback: feedback || undefined })}
              />
              <IconButton
                label={t("wrong.remove", { number: at + 1 })}
                icon="cross"
                onClick={() => edit({ wrong_answers: answers.toSpliced(at, 1) })}
              />
            </li>
          ))}
        </ol>
      )}
      <AddButton label={t("wrong.add")} onClick={() => edit({ wrong_answers: [...answers, { text: "" }] })} />
    </fieldset>
  );
}

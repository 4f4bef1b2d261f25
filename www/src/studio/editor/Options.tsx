import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Choice } from "../../engine/types";
import { Checkbox } from "../fields/Checkbox";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import { AddButton, IconButton } from "../shell/Buttons";
import type { Editing } from "./editing";

const LEAST_OPTIONS = 2;

export function Options({ draft: { options, multiple }, edit }: Editing): JSX.Element {
  const name = useId();
  const replace = (at: number, option: Choice): void => edit({ options: options.with(at, option) });
  const onlyRight = (right: number): Choice[] => options.map((option, at) => ({ ...option, correct: at === right }));
  const setMultiple = (several: boolean): void =>
    edit({ multiple: several, options: several ? options : onlyRight(options.findIndex(({ correct }) => correct)) });
  return (
    <fieldset class="pairs">
      <legend class="field-label">{t("options.title")}</legend>
      <p class="field-help">{t(multiple ? "options.helpSeveral" : "options.helpOne")}</p>
      <ol>
        {options.map((option, at) => (
          <li key={at} class="with-tick">
            <input
              type={multiple ? "checkbox" : "radio"}
              name={name}
              aria-label={t("options.correct", { number: at + 1 })}
              checked={option.correct}
              onChange={() =>
                multiple ? replace(at, { ...option, correct: !option.correct }) : edit({ options: onlyRight(at) })
              }
            />
            <TextField
              label={t("options.text", { number: at + 1 })}
              hideLabel
              rows={1}
              value={option.text}
              onInput={(text) => replace(at, { ...option, text })}
            />
            <TextField
              class="feedback"
              label={t("options.feedback", { number: at + 1 })}
              hideLabel
              placeholder={t("feedback.optional")}
              rows={1}
              value={option.feedback ?? ""}
              onInput={(feedback) => replace(at, { ...option, feedback: feedback || undefined })}
            />
            <IconButton
              label={t("options.remove", { number: at + 1 })}
              icon="cross"
              disabled={options.length <= LEAST_OPTIONS}
              onClick={() => edit({ options: options.toSpliced(at, 1) })}
            />
          </li>
        ))}
      </ol>
      <div class="actions">
        <AddButton
          label={t("options.add")}
          onClick={() => edit({ options: [...options, { text: "", correct: false }] })}
        />
        <Checkbox label={t("options.several")} checked={multiple} onChange={setMultiple} />
      </div>
    </fieldset>
  );
}

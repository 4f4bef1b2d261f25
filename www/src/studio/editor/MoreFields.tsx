import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { OpenCourse } from "../course/open-course";
import { NumberField } from "../fields/NumberField";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import type { Editing } from "./editing";
import { RichField } from "./RichField";
import { WrongAnswers } from "./WrongAnswers";

/** Stays as she left it from one question to the next. */
const isOpen = signal(false);

/** The fields that most questions do without. */
export function MoreFields({ course, draft, edit }: Editing & { course: OpenCourse }): JSX.Element {
  const isWritten = draft.options.length === 0;
  const inUse = [
    draft.context && t("column.context"),
    draft.hint && t("column.hint"),
    draft.explanation && t("column.explanation"),
    draft.wrong_answers.length > 0 && t("wrong.title"),
    typeof draft.tolerance === "number" && t("column.tolerance"),
    draft.suggestion && t("column.notes"),
  ].filter(Boolean);
  return (
    <details
      class="more-fields"
      open={isOpen.value}
      onToggle={(event) => {
        isOpen.value = event.currentTarget.open;
      }}
    >
      <summary>
        {t("more.title")} {inUse.length > 0 && <small>{t("more.inUse", { fields: inUse.join(", ") })}</small>}
      </summary>
      {isOpen.value && (
        <div class="editor">
          {(["context", "hint", "explanation"] as const).map((field) => (
            <RichField
              key={field}
              course={course}
              label={t(`column.${field}`)}
              help={t(`more.${field}`)}
              value={draft[field]}
              onInput={(text) => edit({ [field]: text })}
            />
          ))}
          {isWritten && <WrongAnswers draft={draft} edit={edit} />}
          {isWritten && (
            <NumberField
              label={t("column.tolerance")}
              help={t("more.tolerance")}
              value={draft.tolerance ?? undefined}
              complaint={t("number.any")}
              onChange={(tolerance) => edit({ tolerance })}
            />
          )}
          <TextField
            label={t("column.notes")}
            help={t("more.notes")}
            rows={1}
            value={draft.suggestion}
            onInput={(suggestion) => edit({ suggestion })}
          />
          <TextField label={t("column.id")} help={t("more.id")} value={draft.id} onInput={(id) => edit({ id })} />
        </div>
      )}
    </details>
  );
}

import type { JSX } from "preact";
import type { Inspection, ModelAnswer } from "../../engine/types";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import { AddButton, IconButton } from "../shell/Buttons";
import type { Editing } from "./editing";
import { KeyPointEditor } from "./KeyPointEditor";
import { Suggestion } from "./Suggestion";

/** What the engine made of each written model answer. It passes over those that say nothing. */
function pairUp(written: string[], inspection?: Inspection): (ModelAnswer | undefined)[] {
  const solution = inspection?.question?.solution;
  const parsed = solution?.type === "text" ? [...solution.model_answers] : [];
  if (parsed.length !== written.filter((text) => text.trim()).length) return [];
  return written.map((text) => (text.trim() ? parsed.shift() : undefined));
}

export function ModelAnswers({ draft, edit, inspection }: Editing & { inspection?: Inspection }): JSX.Element {
  const written = draft.model_answers.length > 0 ? draft.model_answers : [""];
  const parsed = pairUp(written, inspection);
  const isEmpty = written.every((text) => !text.trim());
  return (
    <>
      {written.map((text, at) => (
        <div key={at} class="model-answer">
          <TextField
            class="prominent"
            label={at === 0 ? t("column.answer") : t("answer.alternative", { number: at })}
            help={t(at === 0 ? "answer.help" : "answer.alternativeHelp")}
            rows={3}
            value={text}
            onInput={(typed) => edit({ model_answers: written.with(at, typed) })}
          >
            {written.length > 1 && (
              <IconButton
                label={t("answer.remove", { number: at + 1 })}
                icon="cross"
                onClick={() => edit({ model_answers: written.toSpliced(at, 1) })}
              />
            )}
          </TextField>
          <KeyPointEditor
            written={text}
            parsed={parsed[at]}
            onChange={(rewritten, isReweighed) =>
              // A total that she set earlier would scale the points that she has just typed.
              edit({ model_answers: written.with(at, rewritten), ...(isReweighed && { points: undefined }) })
            }
          />
        </div>
      ))}
      {isEmpty && draft.suggestion.trim() && <Suggestion draft={draft} edit={edit} />}
      {!isEmpty && <AddButton label={t("answer.add")} onClick={() => edit({ model_answers: [...written, ""] })} />}
    </>
  );
}

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Inspection } from "../../engine/types";
import { Confirm } from "../../ui/Confirm";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import type { Entry } from "../course/entries";
import type { OpenCourse } from "../course/open-course";
import { studio } from "../engine";
import { NumberField } from "../fields/NumberField";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import { reportTrouble } from "../shell/trouble";
import { useAnswer } from "../shell/use-answer";
import type { Editing } from "./editing";
import { KindSwitch } from "./KindSwitch";
import { ModelAnswers } from "./ModelAnswers";
import { MoreFields } from "./MoreFields";
import { Options } from "./Options";
import { RichField } from "./RichField";
import { TryAnswer } from "./TryAnswer";

interface Props {
  course: OpenCourse;
  entry: Entry;
  topics: string[];
  onNext?: () => void;
  onRemove: () => void;
}

function Findings({ inspection, isBlank }: { inspection?: Inspection; isBlank: boolean }): JSX.Element {
  const flaw = inspection?.needs_model_answer || isBlank ? undefined : inspection?.flaw;
  return (
    <div class="findings" role="status">
      {flaw && (
        <Notice icon="warning">
          <strong>{t("editor.flawed")}</strong> <span lang="en">{flaw}</span>
        </Notice>
      )}
      {inspection?.warnings.map((warning) => (
        <Notice key={warning} icon="warning">
          {t(`warning.${warning}`)}
        </Notice>
      ))}
    </div>
  );
}

export function Editor({ course, entry: { key, draft }, topics, onNext, onRemove }: Props): JSX.Element {
  const [isRemoving, setRemoving] = useState(false);
  const topicList = useId();
  const inspection = useAnswer(async () => (await (await studio()).inspect([draft]))[0], [draft]);
  const editing: Editing = {
    draft,
    edit: (change) => void course.edit(key, change).catch((error: unknown) => reportTrouble(t("unexpected"), error)),
  };
  const { edit } = editing;
  const isChoice = draft.options.length > 0;
  const decide = (confirmed: boolean): void => {
    setRemoving(false);
    if (confirmed) onRemove();
  };
  return (
    <div class="editor">
      <RichField
        course={course}
        class="prominent"
        label={t("column.question")}
        value={draft.question}
        rows={2}
        onInput={(question) => edit({ question })}
      />
      <KindSwitch {...editing} />
      {isChoice ? <Options {...editing} /> : <ModelAnswers {...editing} inspection={inspection} />}
      <Findings inspection={inspection} isBlank={!draft.question.trim()} />
      <div class="field-row">
        <TextField label={t("column.topic")} list={topicList} value={draft.topic} onInput={(topic) => edit({ topic })}>
          <datalist id={topicList}>
            {topics.map((topic) => topic !== draft.topic && <option key={topic} value={topic} />)}
          </datalist>
        </TextField>
        <NumberField
          label={t("editor.points")}
          value={draft.points ?? undefined}
          fallback={inspection?.question?.max_points}
          accepts={(points) => points !== 0}
          complaint={t("number.positive")}
          onChange={(points) => edit({ points })}
        />
      </div>
      {!isChoice && inspection?.question && <TryAnswer course={course} draft={draft} />}
      <MoreFields {...editing} course={course} />
      <div class="actions">
        <button type="button" class="button quiet small" onClick={() => setRemoving(true)}>
          {t("editor.delete")}
        </button>
        {onNext && (
          <button type="button" class="button" onClick={onNext}>
            {t("editor.continue")} <Icon name="forward" />
          </button>
        )}
      </div>
      {isRemoving && (
        <Confirm
          title={t("editor.deleteAsk")}
          text={t("editor.deleteWhy")}
          confirm={t("delete")}
          cancel={t("cancel")}
          danger
          onClose={decide}
        />
      )}
    </div>
  );
}

import type { JSX } from "preact";
import type { Entry } from "../course/entries";
import { t } from "../messages";
import { StateLabel } from "../questions/QuestionList";
import { href, type Route } from "../route";
import { IconButton } from "../shell/Buttons";

interface Props {
  entry: Entry;
  position: string;
  list: Route;
  onPrevious?: () => void;
  onNext?: () => void;
}

export function EditorHead({ entry, position, list, onPrevious, onNext }: Props): JSX.Element {
  return (
    <div class="editor-head">
      <a class="button small to-list" href={href(list)}>
        {t("editor.toList")}
      </a>
      <div>
        <h2 tabIndex={-1}>{position}</h2>
        <p>
          <StateLabel entry={entry} />
          {entry.draft.place && <small>{t("editor.place", { place: entry.draft.place })}</small>}
        </p>
      </div>
      <IconButton label={t("editor.previous")} icon="back" disabled={!onPrevious} onClick={() => onPrevious?.()} />
      <IconButton label={t("editor.next")} icon="forward" disabled={!onNext} onClick={() => onNext?.()} />
    </div>
  );
}

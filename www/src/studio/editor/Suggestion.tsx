import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../ui/Confirm";
import { t } from "../messages";
import type { Editing } from "./editing";

/** Text from her file that may be a model answer, or may be a private note to markers. Only she can tell. */
export function Suggestion({ draft, edit }: Editing): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const decide = (confirmed: boolean): void => {
    setAsking(false);
    if (confirmed) edit({ model_answers: [draft.suggestion], suggestion: "" });
  };
  return (
    <div class="suggestion">
      <p>
        <strong>{t("suggestion.title")}</strong> {t("suggestion.help")}
      </p>
      <blockquote class="user-text" dir="auto">
        {draft.suggestion}
      </blockquote>
      <button type="button" class="button small" onClick={() => setAsking(true)}>
        {t("suggestion.use")}
      </button>
      {isAsking && (
        <Confirm
          title={t("suggestion.ask")}
          text={t("suggestion.why")}
          confirm={t("suggestion.confirm")}
          cancel={t("cancel")}
          onClose={decide}
        />
      )}
    </div>
  );
}

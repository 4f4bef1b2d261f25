import type { JSX } from "preact";
import { t } from "../messages";
import { FileButton } from "../shell/Buttons";

interface Props {
  hasBank: boolean;
  onFiles: (files: File[]) => void;
}

export function Intake({ hasBank, onFiles }: Props): JSX.Element {
  return (
    <section class="sheet intake">
      <div class="drop-zone">
        <h2>{t("intake.drop")}</h2>
        <FileButton class="primary" multiple onFiles={onFiles}>
          {t("intake.choose")}
        </FileButton>
        <p class="muted">{t("intake.names")}</p>
      </div>
      <div>
        <h3 class="eyebrow">{t("intake.kinds")}</h3>
        <dl class="kinds">
          <dt>{t("intake.sheet")}</dt>
          <dd>{t(hasBank ? "intake.sheetHelp" : "intake.sheetAloneHelp")}</dd>
          <dt>Moodle</dt>
          <dd>{t(hasBank ? "intake.moodleHelp" : "intake.moodleAloneHelp")}</dd>
          <dt>{t("intake.disputes")}</dt>
          <dd>{t("intake.disputesHelp")}</dd>
        </dl>
      </div>
    </section>
  );
}

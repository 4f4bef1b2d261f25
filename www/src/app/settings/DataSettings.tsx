import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Confirm } from "../../ui/Confirm";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { eraseEverything } from "../erase";
import { install, installPrompt, isInstalled } from "../install";
import { t } from "../messages";
import { announce } from "../shell/announce";
import { checkPersistence, persistent } from "../storage/persistence";
import { downloadBackup, downloadDisputes, type Outcome, restoreBackup } from "./files";

/** Runs an action and gives the notice that says how it ended. */
function useOutcome(): [JSX.Element | undefined, (action: Promise<Outcome>) => void] {
  const [outcome, setOutcome] = useState<Outcome>();
  const show = (ended: Outcome): void => {
    setOutcome(ended);
    if (!ended.failed) announce(ended.text);
  };
  const notice = outcome && <Notice warning={outcome.failed}>{outcome.text}</Notice>;
  return [notice, (action) => void action.then(show, (error) => show({ text: String(error), failed: true }))];
}

export function BackupSettings(): JSX.Element {
  const [notice, run] = useOutcome();
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => void checkPersistence(), []);
  const restore = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) run(restoreBackup(file));
    input.value = "";
  };
  return (
    <section class="sheet">
      <h2>{t("backup.title")}</h2>
      <p class="muted">{t(persistent.value ? "storage.persistent" : "storage.atRisk")}</p>
      <div class="buttons">
        <button type="button" class="button" onClick={() => run(downloadBackup())}>
          <Icon name="download" /> {t("backup.download")}
        </button>
        <button type="button" class="button" onClick={() => picker.current?.click()}>
          <Icon name="upload" /> {t("backup.restore")}
        </button>
        <input
          ref={picker}
          type="file"
          accept=".json,application/json"
          hidden
          onChange={(event) => restore(event.currentTarget)}
        />
        {installPrompt.value && (
          <button type="button" class="button" onClick={install}>
            {t("install.action")}
          </button>
        )}
      </div>
      {notice}
      {!installPrompt.value && !isInstalled() && <p class="muted">{t("install.how")}</p>}
    </section>
  );
}

export function DisputeSettings(): JSX.Element {
  const [notice, run] = useOutcome();
  return (
    <section class="sheet">
      <h2>{t("disputes.title")}</h2>
      <p class="muted">{t("disputes.text")}</p>
      <button type="button" class="button" onClick={() => run(downloadDisputes())}>
        <Icon name="download" /> {t("disputes.export")}
      </button>
      {notice}
    </section>
  );
}

export function EraseSettings(): JSX.Element {
  const [notice, run] = useOutcome();
  const [confirming, setConfirming] = useState(false);
  const close = (confirmed: boolean): void => {
    setConfirming(false);
    if (confirmed) run(eraseEverything().then(() => ({ text: t("erase.done") })));
  };
  return (
    <section class="sheet">
      <h2>{t("erase.title")}</h2>
      <p class="muted">{t("erase.text")}</p>
      <button type="button" class="button danger" onClick={() => setConfirming(true)}>
        {t("erase.action")}
      </button>
      {notice}
      {confirming && (
        <Confirm
          title={t("erase.sure")}
          text={t("erase.warning")}
          confirm={t("erase.action")}
          cancel={t("cancel")}
          danger
          onClose={close}
        />
      )}
    </section>
  );
}

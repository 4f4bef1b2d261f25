import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Notice } from "../../ui/Notice";
import { activeExam } from "../exam/sitting";
import { install, installPrompt, isInstalled } from "../install";
import { t } from "../messages";
import { ModelNotice } from "../model/ModelStatus";
import { applyUpdate, updateReady } from "../offline";
import { preferences, setPreferences } from "../preferences";
import { href, route } from "../route";
import { progress } from "../schedule";
import { downloadBackup } from "../settings/files";
import { storageProblem } from "../storage/database";
import { persistent } from "../storage/persistence";

/** Advice on backups waits until there is something worth keeping. */
const WORTH_KEEPING = 3;

function Action({ label, quiet, onClick }: { label: string; quiet?: boolean; onClick: () => unknown }): JSX.Element {
  return (
    <button type="button" class={quiet ? "button small quiet" : "button small"} onClick={onClick}>
      {label}
    </button>
  );
}

function BackupAdvice(): JSX.Element | null {
  const atRisk = persistent.value === false && !isInstalled() && (progress.value?.practised ?? 0) >= WORTH_KEEPING;
  if (!atRisk || preferences.value.backup_advice_seen) return null;
  const actions = (
    <>
      {installPrompt.value && <Action label={t("install.action")} onClick={install} />}
      <Action label={t("backup.download")} onClick={downloadBackup} />
      <Action label={t("dismiss")} quiet onClick={() => setPreferences({ backup_advice_seen: true })} />
    </>
  );
  return <Notice actions={actions}>{t("storage.atRisk")}</Notice>;
}

/** The last resort for a failure that nothing expected: a button must never seem to do nothing. */
function UnexpectedFailure(): JSX.Element | null {
  const [detail, setDetail] = useState<string>();
  useEffect(() => {
    const show = (event: PromiseRejectionEvent): void => setDetail(String(event.reason));
    addEventListener("unhandledrejection", show);
    return () => removeEventListener("unhandledrejection", show);
  }, []);
  if (detail === undefined) return null;
  return (
    <Notice warning actions={<Action label={t("dismiss")} quiet onClick={() => setDetail(undefined)} />}>
      {t("unexpected")}
      <small>{detail}</small>
    </Notice>
  );
}

export function Notices(): JSX.Element {
  const problem = storageProblem.value;
  const backToExam = (
    <a class="button small" href={href("exam")}>
      {t("exam.return")}
    </a>
  );
  return (
    <div class="notices screen-only">
      {problem && (
        <Notice warning actions={<Action label={t("backup.download")} onClick={downloadBackup} />}>
          {t(`storage.${problem}`)}
        </Notice>
      )}
      <UnexpectedFailure />
      <ModelNotice />
      {activeExam.value && route.value.screen !== "exam" && (
        <Notice icon="clock" actions={backToExam}>
          {t("exam.running")}
        </Notice>
      )}
      {!activeExam.value && !problem && updateReady.value && (
        <Notice actions={<Action label={t("update.now")} onClick={applyUpdate} />}>{t("update.ready")}</Notice>
      )}
      {!activeExam.value && !problem && <BackupAdvice />}
    </div>
  );
}

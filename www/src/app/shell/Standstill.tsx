// Screens shown in place of the app.
import type { JSX } from "preact";
import { t } from "../messages";

function Standstill({
  title,
  text,
  detail,
  action,
}: Record<"title" | "text" | "action", string> & { detail?: string }): JSX.Element {
  const restart = (): void => {
    history.replaceState(null, "", location.pathname + location.search);
    location.reload();
  };
  return (
    <main class="standstill">
      <img src="icon.svg" alt="" width="56" height="56" />
      <h1>{title}</h1>
      <p role="alert">{text}</p>
      {detail && <small class="muted">{detail}</small>}
      <button type="button" class="button primary" onClick={restart}>
        {action}
      </button>
    </main>
  );
}

export function Opening(): JSX.Element {
  return (
    <main class="standstill opening">
      <img src="icon.svg" alt="" width="56" height="56" />
      <h1>{document.title}</h1>
      <p role="status">{t("start.opening")}</p>
    </main>
  );
}

export function StartFailed({ error }: { error: unknown }): JSX.Element {
  return (
    <Standstill title={t("start.failed")} text={t("start.failedWhy")} detail={String(error)} action={t("tryAgain")} />
  );
}

export function Erased(): JSX.Element {
  return <Standstill title={t("erase.done")} text={t("erase.doneText")} action={t("erase.restart")} />;
}

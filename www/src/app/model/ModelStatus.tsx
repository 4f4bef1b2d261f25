import type { JSX } from "preact";
import { formatMegabytes, formatPercent } from "../../ui/i18n";
import { Notice } from "../../ui/Notice";
import { t } from "../messages";
import { storedOffline } from "../offline";
import { href } from "../route";
import { closeModel, loadModel, type ModelState, model } from "./loader";

export function statusText(state: ModelState): string {
  switch (state.is) {
    case "ready":
      return t(`model.ready.${state.device.backend}`);
    case "downloading":
      return t("model.downloading", { percent: formatPercent(state.loaded / state.total) });
    case "starting":
      return t("model.starting");
    default:
      return t("model.off");
  }
}

/** Always in view: whether the marker is there, and what it runs on. */
export function ModelStatus(): JSX.Element {
  const state = model.value;
  return (
    <a
      class="model-status"
      href={href("settings")}
      data-model={state.is}
      data-backend={state.is === "ready" ? state.device.backend : undefined}
      data-offline={String(storedOffline.value)}
    >
      {statusText(state)}
    </a>
  );
}

export function LoadButton({ label }: { label: string }): JSX.Element {
  return (
    <button type="button" class="button small" onClick={() => void loadModel()}>
      {label}
    </button>
  );
}

export function DownloadNotice(): JSX.Element | null {
  const state = model.value;
  if (state.is !== "downloading") return null;
  return (
    <Notice icon="download">
      {t("model.downloadProgress", { loaded: formatMegabytes(state.loaded), total: formatMegabytes(state.total) })}
      <progress aria-label={t("model.download")} value={state.loaded} max={state.total} />
    </Notice>
  );
}

/** What keeps the marker from loading, and the way past it. */
export function ModelNotice(): JSX.Element | null {
  const state = model.value;
  const notNow = (
    <button type="button" class="button small quiet" onClick={() => closeModel()}>
      {t("model.notNow")}
    </button>
  );
  switch (state.is) {
    case "asking":
      return (
        <Notice icon="download" actions={[<LoadButton key="load" label={t("model.download")} />, notNow]}>
          {t("model.metered", { size: formatMegabytes(state.bytes) })}
        </Notice>
      );
    case "failed":
      return (
        <Notice warning actions={[<LoadButton key="load" label={t("tryAgain")} />, notNow]}>
          {t(`model.failed.${state.cause}`)} {t("model.meanwhile")}
          {state.detail && <small>{state.detail}</small>}
        </Notice>
      );
    default:
      return null;
  }
}

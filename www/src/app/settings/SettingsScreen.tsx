import type { JSX } from "preact";
import { locale } from "../../ui/i18n";
import { Segmented } from "../../ui/Segmented";
import { t } from "../messages";
import { backend, chooseBackend, model } from "../model/loader";
import { LoadButton, statusText } from "../model/ModelStatus";
import { storedOffline } from "../offline";
import { preferences, setPreferences } from "../preferences";
import { ScreenHead } from "../shell/ScreenHead";
import { BackupSettings, DisputeSettings, EraseSettings } from "./DataSettings";

const THEMES = ["auto", "light", "dark"] as const;
const BACKENDS = ["auto", "webgpu", "cpu"] as const;
const LANGUAGES = [
  { value: "en", label: "English" },
  { value: "de", label: "Deutsch" },
] as const;

function Appearance(): JSX.Element {
  return (
    <section class="sheet">
      <h2>{t("settings.appearance")}</h2>
      <div class="field-row">
        <Segmented
          label={t("settings.language")}
          options={LANGUAGES}
          value={locale.value}
          onChange={(chosen) => setPreferences({ locale: chosen })}
        />
        <Segmented
          label={t("settings.theme")}
          options={THEMES.map((value) => ({ value, label: t(`theme.${value}`) }))}
          value={preferences.value.theme}
          onChange={(theme) => setPreferences({ theme })}
        />
      </div>
    </section>
  );
}

function Marker(): JSX.Element {
  const state = model.value;
  return (
    <section class="sheet">
      <h2>{t("settings.marker")}</h2>
      <p class="muted">{t("settings.markerText")}</p>
      <Segmented
        label={t("settings.backend")}
        options={BACKENDS.map((value) => ({ value, label: t(`backend.${value}`) }))}
        value={backend.value}
        onChange={chooseBackend}
      />
      <p role="status">
        <strong>{state.is === "downloading" ? t("model.starting") : statusText(state)}</strong>
        {state.is === "ready" && (
          <span class="muted">
            <br />
            {t(`model.why.${state.device.reason ?? state.device.backend}`)}{" "}
            {t(storedOffline.value ? "settings.offline" : "settings.notOffline")}
          </span>
        )}
      </p>
      {state.is === "off" && <LoadButton label={t("model.load")} />}
    </section>
  );
}

export function SettingsScreen(): JSX.Element {
  return (
    <>
      <ScreenHead title={t("nav.settings")} />
      <Appearance />
      <Marker />
      <BackupSettings />
      <DisputeSettings />
      <EraseSettings />
    </>
  );
}

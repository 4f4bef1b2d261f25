import type { JSX } from "preact";
import { Icon } from "../../ui/Icon";
import { type Locale, locale } from "../../ui/i18n";
import { Segmented } from "../../ui/Segmented";
import { t } from "../messages";
import { type Preferences, preferences, setPreferences } from "../preferences";

const LANGUAGES: { value: Locale; label: string }[] = [
  { value: "en", label: "English" },
  { value: "de", label: "Deutsch" },
];
const THEMES: Preferences["theme"][] = [undefined, "light", "dark"];

export function Footer(): JSX.Element {
  return (
    <footer class="footer">
      <p class="muted">
        <Icon name="lock" /> {t("privacy")}
      </p>
      <Segmented
        label={t("preferences.language")}
        hideLabel
        options={LANGUAGES}
        value={locale.value}
        onChange={(chosen) => setPreferences({ locale: chosen })}
      />
      <Segmented
        label={t("preferences.theme")}
        hideLabel
        options={THEMES.map((value) => ({ value, label: t(`theme.${value ?? "auto"}`) }))}
        value={preferences.value.theme}
        onChange={(theme) => setPreferences({ theme })}
      />
    </footer>
  );
}

import type { JSX } from "preact";
import { formatMegabytes, locale } from "../../ui/i18n";
import { t } from "../messages";
import { BASE_LANGUAGE, downloadBytes, type Sizes } from "./sizes";

interface Props {
  sizes: Sizes;
  chosen: string[];
  onChange: (languages: string[]) => void;
}

export function LanguagePicker({ sizes, chosen, onChange }: Props): JSX.Element {
  const names = new Intl.DisplayNames(locale.value, { type: "language" });
  const packs = Object.entries(sizes.packs)
    .map(([code, bytes]) => ({ code, bytes, name: names.of(code) ?? code }))
    .sort((a, b) => a.name.localeCompare(b.name, locale.value));
  const isOffered = (code: string): boolean => code === BASE_LANGUAGE || sizes.detected.includes(code);
  const chips = (offered: boolean): JSX.Element => (
    <div class="chips">
      {packs
        .filter(({ code }) => isOffered(code) === offered)
        .map(({ code, bytes, name }) => (
          <label key={code}>
            <input
              type="checkbox"
              checked={code === BASE_LANGUAGE || chosen.includes(code)}
              disabled={code === BASE_LANGUAGE}
              onChange={() =>
                onChange(chosen.includes(code) ? chosen.filter((other) => other !== code) : [...chosen, code])
              }
            />
            {name} <small>{formatMegabytes(bytes)}</small>
          </label>
        ))}
    </div>
  );
  const others = chosen.filter((code) => !isOffered(code)).map((code) => names.of(code));
  return (
    <section class="sheet">
      <h2>{t("languages.title")}</h2>
      <p class="muted">{t("languages.help")}</p>
      {chips(true)}
      <details>
        <summary>
          {t("languages.more")} <small>{others.join(", ")}</small>
        </summary>
        {chips(false)}
      </details>
      <p class="download-size" role="status">
        <strong>{t("languages.size", { size: formatMegabytes(downloadBytes(sizes, chosen)) })}</strong>{" "}
        {t("languages.once")}
      </p>
    </section>
  );
}

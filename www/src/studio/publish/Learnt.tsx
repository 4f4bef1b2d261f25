import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { t } from "../messages";

const SHARING = ["nothing", "strictness", "wording"] as const;

/** How much of what was learnt from her marks goes into the site. */
export type Sharing = (typeof SHARING)[number];

interface Props {
  marks: number;
  sharing: Sharing;
  onChange: (sharing: Sharing) => void;
}

export function Learnt({ marks, sharing, onChange }: Props): JSX.Element {
  const id = useId();
  return (
    <section class="sheet">
      <h2 id={id}>{t("sharing.title")}</h2>
      <p class="muted">{t("sharing.help", { count: marks })}</p>
      <div role="radiogroup" aria-labelledby={id}>
        {SHARING.map((option) => (
          <label key={option} class="checkbox">
            <input type="radio" name={id} checked={option === sharing} onChange={() => onChange(option)} />
            <span>
              {t(`sharing.${option}`)} <small>{t(`sharing.${option}Help`)}</small>
            </span>
          </label>
        ))}
      </div>
    </section>
  );
}

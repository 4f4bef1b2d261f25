import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { formatMegabytes } from "../../ui/i18n";
import { download } from "../files";
import { t } from "../messages";
import { TaskButton } from "../shell/Buttons";

interface Props {
  kind: "site" | "scorm";
  title: string;
  build: () => Promise<Uint8Array>;
}

/** One way to publish: its download, and what to do with it. */
export function Package({ kind, title, build }: Props): JSX.Element {
  const [bytes, setBytes] = useState<number>();
  const run = async (): Promise<void> => {
    setBytes(undefined);
    const zip = await build();
    download(kind === "scorm" ? `${title} SCORM` : title, "zip", zip);
    setBytes(zip.length);
  };
  return (
    <section class="sheet package">
      <h2>{t(`${kind}.title`)}</h2>
      <p class="muted">{t(`${kind}.help`)}</p>
      <ol class="steps">
        {([1, 2, 3] as const).map((step) => (
          <li key={step}>{t(`${kind}.step${step}`)}</li>
        ))}
      </ol>
      <TaskButton class="primary" icon="download" failure={t("publish.failed")} run={run}>
        {t(`${kind}.download`)}
      </TaskButton>
      <p class="done" role="status">
        {bytes !== undefined && (
          <>
            <Icon name="check" /> {t("publish.done", { size: formatMegabytes(bytes) })}
          </>
        )}
      </p>
    </section>
  );
}

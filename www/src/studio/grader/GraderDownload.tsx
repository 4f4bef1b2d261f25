import type { JSX } from "preact";
import { formatMegabytes } from "../../ui/i18n";
import { t } from "../messages";
import { graderDownload } from "./loader";

export function GraderDownload(): JSX.Element | null {
  if (!graderDownload.value) return null;
  const { loaded, total } = graderDownload.value;
  const sizes = { loaded: formatMegabytes(loaded), total: formatMegabytes(total) };
  return (
    <label class="muted progress">
      {loaded < total ? t("grader.downloading", sizes) : t("grader.starting")}
      <progress value={loaded} max={total || 1} />
    </label>
  );
}

import type { JSX } from "preact";
import type { Skipped } from "../../engine/types";
import { t } from "../messages";
import { Reasons } from "../shell/Reasons";

export function Problems({ problems, open }: { problems: Skipped[]; open?: boolean }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <details class="sheet problems" open={open}>
      <summary>{t("loaded.problems", { count: problems.length })}</summary>
      <Reasons items={problems} />
    </details>
  );
}

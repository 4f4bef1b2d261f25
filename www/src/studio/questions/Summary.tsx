import type { JSX } from "preact";
import { Icon } from "../../ui/Icon";
import type { OpenCourse } from "../course/open-course";
import { t } from "../messages";
import { href } from "../route";
import { Paged } from "../shell/Paged";
import { Reasons } from "../shell/Reasons";
import { Tally, TallyBar } from "./Tally";

interface Props {
  course: OpenCourse;
  onFillGaps: () => void;
}

/** How the course stands, and the next thing to do. */
export function Summary({ course, onFillGaps }: Props): JSX.Element {
  const counts = course.counts.value;
  const { skipped = [], notes = [] } = course.details.value.report ?? {};
  const hasGaps = counts.needs_model_answer + counts.flawed > 0;
  return (
    <section class="sheet summary" aria-label={t("summary.label")}>
      <div class="summary-line">
        <div>
          <p role="status">
            <Tally counts={counts} skipped={skipped.length} />
          </p>
          <TallyBar counts={counts} skipped={skipped.length} />
        </div>
        <div class="buttons">
          {hasGaps && (
            <button type="button" class="button primary" onClick={onFillGaps}>
              {t("summary.fillGaps")}
            </button>
          )}
          {counts.ready > 0 && (
            <a class={hasGaps ? "button" : "button primary"} href={href({ screen: "publish", course: course.id })}>
              {t("summary.publish")} <Icon name="forward" />
            </a>
          )}
        </div>
      </div>
      {skipped.length > 0 && (
        <details>
          <summary>{t("summary.skipped")}</summary>
          <Reasons items={skipped} />
        </details>
      )}
      {notes.length > 0 && (
        <details open={notes.length <= 2}>
          <summary>{t("summary.notes", { count: notes.length })}</summary>
          <Paged items={notes} step={50}>
            {(shown) => (
              <ul class="notes" lang="en">
                {shown.map((note, at) => (
                  <li key={at}>{note}</li>
                ))}
              </ul>
            )}
          </Paged>
        </details>
      )}
    </section>
  );
}

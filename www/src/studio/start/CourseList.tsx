import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../ui/Confirm";
import { formatMoment } from "../../ui/i18n";
import { removeCourse } from "../course/library";
import { t } from "../messages";
import { href } from "../route";
import { IconButton } from "../shell/Buttons";
import { attempt } from "../shell/trouble";
import { useAnswer } from "../shell/use-answer";
import type { Listing } from "../storage/database";
import { listCourses } from "../storage/saving";

const titleOf = ({ title }: Listing): string => title.trim() || t("course.untitled");

export function CourseList(): JSX.Element | null {
  const [deleted, setDeleted] = useState<string>();
  const [doomed, setDoomed] = useState<Listing>();
  const listings = useAnswer(listCourses, [deleted]);
  const decide = async (confirmed: boolean): Promise<void> => {
    setDoomed(undefined);
    if (!confirmed || !doomed) return;
    await attempt(t("unexpected"), () => removeCourse(doomed.id));
    setDeleted(doomed.id);
  };
  if (!listings?.length) return null;
  return (
    <section class="sheet">
      <h2>{t("start.courses")}</h2>
      <ul class="course-list">
        {listings.map((listing) => (
          <li key={listing.id}>
            <a href={href({ screen: listing.questions > 0 ? "questions" : "review", course: listing.id })}>
              <bdi>{titleOf(listing)}</bdi>{" "}
              <small>
                {t("questionCount", { count: listing.questions })} · {formatMoment(listing.changed_at)}
              </small>
            </a>
            <IconButton
              label={t("course.delete", { title: titleOf(listing) })}
              icon="cross"
              onClick={() => setDoomed(listing)}
            />
          </li>
        ))}
      </ul>
      {doomed && (
        <Confirm
          title={t("course.deleteAsk", { title: titleOf(doomed) })}
          text={t("course.deleteWhy")}
          confirm={t("delete")}
          cancel={t("cancel")}
          danger
          onClose={decide}
        />
      )}
    </section>
  );
}

import type { JSX } from "preact";
import type { Assessment, Report, Responses } from "../../engine/types";
import { Icon } from "../../ui/Icon";
import type { OpenCourse } from "../course/open-course";
import { studio } from "../engine";
import { download } from "../files";
import { t } from "../messages";
import { TaskButton } from "../shell/Buttons";
import { countMarked } from "./sheets";

interface Props {
  course: OpenCourse;
  responses: Responses;
  assessments: Assessment[];
  /** Reviews the marks as they now stand. */
  review: () => Promise<Report>;
}

function Export({ course, responses, review }: Props): JSX.Element {
  const save = async (format: "xlsx" | "csv"): Promise<void> => {
    const { files = [], questions = [] } = course.details.value.sheets ?? {};
    const bytes = await (await studio()).exportReview(files, questions, await review(), format, responses);
    download(t("reviewExport.name", { name: files[0]?.name.replace(/\.\w+$/, "") ?? "" }), format, bytes);
  };
  return (
    <section class="sheet package">
      <h2>{t("reviewExport.title")}</h2>
      <p class="muted">{t("reviewExport.help")}</p>
      <div class="buttons">
        {(["xlsx", "csv"] as const).map((format) => (
          <TaskButton key={format} icon="download" failure={t("export.failed")} run={() => save(format)}>
            {t(`reviewExport.${format}`)}
          </TaskButton>
        ))}
      </div>
    </section>
  );
}

function Learn({ course, responses, assessments }: Props): JSX.Element {
  const { learnt } = course.details.value;
  const marks = countMarked(responses);
  const learn = async (): Promise<void> =>
    course.set({ learnt: { examples: await (await studio()).learn(responses, assessments), marks } });
  return (
    <section class="sheet package">
      <h2>{t("learn.title")}</h2>
      <p class="muted">
        {t(marks > 0 ? "learn.help" : "learn.noMarks")} {learnt && marks > 0 && t("learn.replaces")}
      </p>
      <div class="buttons">
        {marks > 0 && (
          <TaskButton class="primary" failure={t("unexpected")} run={learn}>
            {t("learn.start")}
          </TaskButton>
        )}
      </div>
      <p class="done" role="status">
        {learnt && (
          <>
            <Icon name="check" /> {t("learn.done", { count: learnt.marks })}{" "}
            <button type="button" class="button quiet small" onClick={() => course.set({ learnt: undefined })}>
              {t("learn.forget")}
            </button>
          </>
        )}
      </p>
    </section>
  );
}

export function NextSteps(props: Props): JSX.Element {
  return (
    <div class="side-by-side">
      <Export {...props} />
      <Learn {...props} />
    </div>
  );
}

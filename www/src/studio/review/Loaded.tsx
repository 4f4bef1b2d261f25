import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Responses } from "../../engine/types";
import { formatNumber } from "../../ui/i18n";
import { PlainText } from "../../ui/text/PlainText";
import { excerpt } from "../course/excerpt";
import type { OpenCourse } from "../course/open-course";
import { GraderDownload } from "../grader/GraderDownload";
import { graderDownload } from "../grader/loader";
import { t } from "../messages";
import { FileButton } from "../shell/Buttons";
import { Paged } from "../shell/Paged";
import { attempt } from "../shell/trouble";
import { assess, type Run, run } from "./assessing";
import { Problems } from "./Problems";
import { countMarked } from "./sheets";

const EXAMPLE_CHARS = 140;

interface Match {
  question: string;
  example: string;
  answers: number;
}

const shorten = (text: string): string => (text.length > EXAMPLE_CHARS ? `${text.slice(0, EXAMPLE_CHARS)}…` : text);

function matchesOf({ questions, responses }: Responses): Match[] {
  const matches = new Map<number, Match>();
  for (const { question, answer } of responses) {
    const { example = "", answers = 0 } = matches.get(question) ?? {};
    matches.set(question, {
      question: questions[question]?.text ?? "",
      example: example || answer,
      answers: answers + 1,
    });
  }
  return [...matches.values()];
}

/** Each question beside one of its answers, so that she can see a wrong match at a glance. */
function Matches({ matches }: { matches: Match[] }): JSX.Element {
  return (
    <Paged items={matches} step={20}>
      {(shown) => (
        <table class="table matches">
          <thead>
            <tr>
              <th scope="col">{t("column.question")}</th>
              <th scope="col">{t("loaded.example")}</th>
              <th scope="col">{t("loaded.answers")}</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ question, example, answers }, at) => (
              <tr key={at}>
                <td>
                  <PlainText text={excerpt(question)} />
                </td>
                <td dir="auto">{shorten(example)}</td>
                <td>{formatNumber(answers)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}

function Progress({ done, total }: { done: Run["done"]; total: number }): JSX.Element {
  if (graderDownload.value) return <GraderDownload />;
  return (
    <label class="muted progress">
      {t("loaded.progress", { done: done.value, total })}
      <progress value={done.value} max={total} />
    </label>
  );
}

interface Props {
  course: OpenCourse;
  responses: Responses;
  onFiles: (files: File[]) => void;
}

/** What was read from her files, before and while the grader goes through it. */
export function Loaded({ course, responses, onFiles }: Props): JSX.Element {
  const matches = useMemo(() => matchesOf(responses), [responses]);
  const total = responses.responses.length;
  const done = course.details.value.assessments?.length ?? 0;
  const running = run.value?.course === course ? run.value : undefined;
  const start = (): Promise<void> => attempt(t("grader.failed"), () => assess(course, responses));
  const startLabel = done > 0 ? t("loaded.resume", { count: total - done }) : t("loaded.start");
  return (
    <>
      <section class="sheet">
        <h2 aria-live="polite">
          {total === 0
            ? t("loaded.nothing")
            : t("loaded.title", {
                count: total,
                questions: t("questionCount", { count: matches.length }),
                marked: countMarked(responses),
              })}
        </h2>
        <p class="muted">{t(total === 0 ? "loaded.nothingHelp" : "loaded.help")}</p>
        {running && <Progress done={running.done} total={total} />}
        <div class="buttons">
          {total > 0 && (
            <button type="button" class={running ? "button" : "button primary"} onClick={running?.cancel ?? start}>
              {running ? t("cancel") : startLabel}
            </button>
          )}
          {!running && (
            <FileButton multiple onFiles={onFiles}>
              {t("loaded.add")}
            </FileButton>
          )}
        </div>
      </section>
      <Problems problems={responses.problems} open />
      {total > 0 && (
        <section class="sheet">
          <h2>{t("loaded.matches")}</h2>
          <Matches matches={matches} />
        </section>
      )}
    </>
  );
}

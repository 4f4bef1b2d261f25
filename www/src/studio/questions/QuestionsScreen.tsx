import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Entry } from "../course/entries";
import type { OpenCourse } from "../course/open-course";
import { Editor } from "../editor/Editor";
import { EditorHead } from "../editor/EditorHead";
import { t } from "../messages";
import { go, type Route, replaceRoute, route } from "../route";
import { AddButton } from "../shell/Buttons";
import { CourseHead } from "./CourseHead";
import { FilterBar } from "./FilterBar";
import { applyFilter, type Filter, NO_FILTER, topicsOf } from "./filter";
import { QuestionList } from "./QuestionList";
import { Summary } from "./Summary";

/** A menu with more topics than this would be slow, and of no use; the search finds the others. */
const MAX_TOPICS = 300;

export function QuestionsScreen({ course }: { course: OpenCourse }): JSX.Element {
  const [filter, setFilter] = useState<Filter>(NO_FILTER);
  // In a narrow window the list and the editor take turns. The address says whose turn it is.
  const opened = route.value.question;
  const [passed, setPassed] = useState<number>();
  const chosen = opened ?? passed;
  const all = course.entries.value;
  const entries = useMemo(() => applyFilter(all, filter, chosen), [all, filter, chosen]);
  const topics = useMemo(() => topicsOf(all).slice(0, MAX_TOPICS), [all]);
  const selected = Math.max(
    0,
    entries.findIndex(({ key }) => key === chosen),
  );
  const entry = entries[selected];

  const pane = useRef<HTMLElement>(null);
  // The list stays in sight while the editor scrolls, so a newly chosen question may start above the window.
  useLayoutEffect(() => {
    if ((pane.current?.getBoundingClientRect().top ?? 0) < 0) pane.current?.scrollIntoView();
  }, [entry?.key]);
  const [focus, setFocus] = useState<{ on: string }>();
  useLayoutEffect(() => {
    if (focus) pane.current?.querySelector<HTMLElement>(focus.on)?.focus();
  }, [focus]);

  const routeTo = (question?: number): Route => ({ screen: "questions", course: course.id, question });
  const isEditorHidden = (): boolean => pane.current?.offsetParent === null;
  const select = (key: number | undefined): void => {
    setPassed(key);
    replaceRoute(routeTo(isEditorHidden() ? undefined : key));
  };
  const open = (key: number, focusOn?: string): void => {
    const wasHidden = isEditorHidden();
    setPassed(key);
    (wasHidden ? go : replaceRoute)(routeTo(key));
    if (focusOn || wasHidden) setFocus({ on: focusOn ?? "h2" });
  };
  const mend = ({ key, readiness }: Entry): void =>
    open(key, readiness === "needs_model_answer" ? ".model-answer textarea" : "textarea");
  const refilter = (next: Filter): void => {
    setFilter(next);
    select(applyFilter(all, next)[0]?.key);
  };
  const fillGaps = (): void => {
    const gaps: Filter = { ...NO_FILTER, show: "unfinished" };
    const [first] = applyFilter(all, gaps);
    setFilter(gaps);
    if (first) mend(first);
  };
  const add = (): void => {
    setFilter(NO_FILTER);
    open(course.addBlank(entry?.draft.topic), "textarea");
  };
  const remove = (key: number): void => {
    select((entries[selected + 1] ?? entries[selected - 1])?.key);
    course.remove(key);
    setFocus({ on: "h2" });
  };
  const [previous, next] = [entries[selected - 1], entries[selected + 1]];

  return (
    <div class="questions" data-turn={opened !== undefined && entry ? "editor" : "list"}>
      <h1 class="visually-hidden">{t("nav.questions")}</h1>
      <CourseHead course={course} />
      <Summary course={course} onFillGaps={fillGaps} />
      <div class="panes">
        <div class="sheet list-pane">
          <FilterBar filter={filter} counts={course.counts.value} topics={topics} onChange={refilter} />
          {entry ? (
            <QuestionList
              entries={entries}
              selected={selected}
              onSelect={({ key }) => select(key)}
              onOpen={({ key }, by) => open(key, by === "keyboard" ? "textarea" : undefined)}
            />
          ) : (
            <p class="nothing" role="status">
              {t(all.length > 0 ? "filter.nothing" : "questions.none")}
            </p>
          )}
          <AddButton label={t("questions.add")} onClick={add} />
        </div>
        <section ref={pane} class="editor-pane">
          {entry && (
            <div class="sheet">
              <EditorHead
                entry={entry}
                position={t("editor.position", { number: selected + 1, count: entries.length })}
                list={routeTo()}
                onPrevious={previous && (() => select(previous.key))}
                onNext={next && (() => select(next.key))}
              />
              <Editor
                key={entry.key}
                course={course}
                entry={entry}
                topics={topics}
                onNext={next && (() => mend(next))}
                onRemove={() => remove(entry.key)}
              />
            </div>
          )}
        </section>
      </div>
    </div>
  );
}

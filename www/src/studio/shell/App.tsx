import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { openCourse } from "../course/library";
import { ImportDialogs } from "../import/ImportDialogs";
import { importFiles } from "../import/importing";
import { t } from "../messages";
import { PublishScreen } from "../publish/PublishScreen";
import { QuestionsScreen } from "../questions/QuestionsScreen";
import { ReviewScreen } from "../review/ReviewScreen";
import { type Route, route } from "../route";
import { StartScreen } from "../start/StartScreen";
import { Spinner } from "./Buttons";
import { DropTarget } from "./DropTarget";
import { Footer } from "./Footer";
import { Notices } from "./Notices";
import { TopBar } from "./TopBar";

function CurrentScreen({ screen, course: id }: Route): JSX.Element {
  const course = openCourse.value;
  if (screen === "start") return <StartScreen />;
  if (!course || course.id !== id) {
    return (
      <p class="waiting" role="status">
        <Spinner /> {t("course.opening")}
      </p>
    );
  }
  const Screen = { questions: QuestionsScreen, publish: PublishScreen, review: ReviewScreen }[screen];
  return <Screen key={id} course={course} />;
}

export function App(): JSX.Element {
  const { screen, course } = route.value;
  const main = useRef<HTMLElement>(null);
  const title = `${t(`nav.${screen}`)} · Rehearse Studio`;
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  // A change of screen acts like a new page.
  const place = `${screen} ${course}`;
  const lastPlace = useRef(place);
  useLayoutEffect(() => {
    if (place === lastPlace.current) return;
    lastPlace.current = place;
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);

  return (
    <div class="studio" data-screen={screen}>
      <TopBar screen={screen} course={course} />
      <main ref={main} tabIndex={-1}>
        <Notices />
        <CurrentScreen screen={screen} course={course} />
        <ImportDialogs />
      </main>
      <Footer />
      {screen !== "review" && <DropTarget label={t("drop.questions")} onFiles={importFiles} />}
    </div>
  );
}

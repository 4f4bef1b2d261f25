import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../../ui/Icon";
import { course } from "../course";
import { erased } from "../erase";
import { ExamScreen } from "../exam/ExamScreen";
import { t } from "../messages";
import { DownloadNotice, ModelStatus } from "../model/ModelStatus";
import { PracticeScreen } from "../practice/PracticeScreen";
import { ProgressScreen } from "../progress/ProgressScreen";
import { QuestionScreen } from "../progress/QuestionScreen";
import { href, type Route, route, type Screen } from "../route";
import { SettingsScreen } from "../settings/SettingsScreen";
import { announcement } from "./announce";
import { Notices } from "./Notices";
import { Erased } from "./Standstill";

const TABS: [Exclude<Screen, "question">, IconName][] = [
  ["practice", "pen"],
  ["exam", "clock"],
  ["progress", "chart"],
  ["settings", "sliders"],
];

function CurrentScreen({ screen, id }: Route): JSX.Element {
  switch (screen) {
    case "practice":
      return <PracticeScreen />;
    case "exam":
      return <ExamScreen id={id} />;
    case "progress":
      return <ProgressScreen />;
    case "question":
      return <QuestionScreen key={id} id={id} />;
    case "settings":
      return <SettingsScreen />;
  }
}

function LiveRegion(): JSX.Element {
  const { text, serial } = announcement.value;
  return (
    <div class="visually-hidden" aria-live="polite">
      <span key={serial}>{text}</span>
    </div>
  );
}

export function App(): JSX.Element {
  const shown = route.value;
  const tab = shown.screen === "question" ? "progress" : shown.screen;
  const main = useRef<HTMLElement>(null);
  const first = useRef(shown);
  // A change of screen acts like a new page. The first does not, or a frame would take its host's focus.
  useLayoutEffect(() => {
    if (shown === first.current) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [shown]);

  if (erased.value) return <Erased />;
  return (
    <div class="app">
      <header class="rail">
        <p class="brand">
          <img src="icon.svg" alt="" width="32" height="32" />
          <bdi>{course.bank.title}</bdi>
        </p>
        <nav>
          {TABS.map(([screen, icon]) => (
            <a key={screen} href={href(screen)} aria-current={screen === tab ? "page" : undefined}>
              <Icon name={icon} />
              {t(`nav.${screen}`)}
            </a>
          ))}
        </nav>
        <ModelStatus />
        <p class="privacy">{t("privacy")}</p>
      </header>
      <main ref={main} tabIndex={-1}>
        <Notices />
        <CurrentScreen {...shown} />
        {/* Below the screen, so that the answer box does not jump when the download ends. */}
        <DownloadNotice />
        <LiveRegion />
      </main>
    </div>
  );
}

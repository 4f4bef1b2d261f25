import { effect } from "@preact/signals";
import { render } from "preact";
import { bestLocale, locale } from "../ui/i18n";
import "../ui/styles/index.css";
import "./styles/index.css";
import { course, openCourse } from "./course";
import { resumeExam } from "./exam/sitting";
import { startModel } from "./model/loader";
import { keepOffline } from "./offline";
import { startPractice } from "./practice/session";
import { preferences } from "./preferences";
import { followOtherTabs, openSchedule, refreshProgress } from "./schedule";
import { reportToLms } from "./scorm";
import { App } from "./shell/App";
import { Opening, StartFailed } from "./shell/Standstill";
import { allHistories } from "./storage/histories";
import { nextTask, warmUp } from "./warm-up";

async function start(root: HTMLElement): Promise<void> {
  await nextTask();
  render(<Opening />, root);
  try {
    const [histories] = await Promise.all([allHistories(), openCourse(), resumeExam(), warmUp()]);
    await openSchedule(histories);
    await startPractice();
    await nextTask();
    render(<App />, root);
    followOtherTabs();
    void refreshProgress();
    void startModel();
    if (course.bank.scorm) reportToLms();
  } catch (error) {
    render(<StartFailed error={error} />, root);
  }
  // Last, so that storing the site does not compete with the first question.
  await keepOffline();
}

effect(() => {
  locale.value = preferences.value.locale ?? bestLocale(navigator.languages);
  document.documentElement.lang = locale.peek();
  document.documentElement.dataset.theme = preferences.value.theme;
});

void start(document.getElementById("app") ?? document.body);

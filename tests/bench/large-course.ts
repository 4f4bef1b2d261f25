// How fast a repeat visit is with 5,000 questions and 50,000 attempts, and how long the main thread is ever blocked.
import { cpus, loadavg } from "node:os";
import { chromium, type Page } from "@playwright/test";
import type { Attempt } from "../../www/src/app/storage/records.ts";
import type { Question } from "../../www/src/engine/types.ts";
import { CHROMIUM } from "../support/browsers.ts";
import { COURSE } from "../support/course.ts";
import { Host } from "../support/server.ts";
import { buildSite, readBank, tempFolder } from "../support/sites.ts";
import { Student } from "../support/student.ts";

const QUESTIONS = 5000;
const ATTEMPTS_EACH = 10;
const VISITS = 5;
const DAY = 86_400_000;

/** Runs in the page before the app. */
const STOPWATCH = `
  window.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) longestTask = Math.max(longestTask, task.duration);
  }).observe({ type: "longtask" });
  window.painted = (selector) => new Promise((resolve) => {
    const look = () => document.querySelector(selector) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
  window.questionShown = painted(".question-text");
`;

const OPEN_PROGRESS = `(async () => {
  const start = performance.now();
  location.hash = "progress";
  return (await painted(".time-chart")) - start;
})()`;

function attemptsAt(question: Question, position: number): Attempt[] {
  const keyPoints = question.solution.type === "text" ? (question.solution.model_answers[0]?.key_points ?? []) : [];
  return Array.from({ length: ATTEMPTS_EACH }, (_, round) => {
    const at = Date.now() - (ATTEMPTS_EACH - round) * 12 * DAY + (position % 12) * DAY - position;
    const right = (position + round) % 3 > 0;
    const grade: Attempt["first"]["grade"] = {
      points: right ? question.max_points : 0,
      max_points: question.max_points,
      verdict: right ? "correct" : "incorrect",
      unsure: false,
      model_answer: 0,
      evidence: [],
      key_points: keyPoints.map(({ text, points }) => ({
        text,
        points: right ? points : 0,
        max_points: points,
        status: right ? "covered" : "missing",
        evidence: [],
      })),
    };
    return {
      id: `${position}/${round}`,
      question_id: question.id,
      wording: question.text,
      changed_at: at,
      first: { answer: "An answer of the usual length, which runs to a sentence or so.", grade, marked_by: "marker" },
      review: { at, share: Number(right), missed: right ? [] : keyPoints.map(({ text }) => text) },
    };
  });
}

async function measureVisit(page: Page, address: string): Promise<number[]> {
  await page.goto(address);
  const question: number = await page.evaluate("questionShown");
  const progress: number = await page.evaluate(OPEN_PROGRESS);
  const student = new Student(page);
  await student.waitForMarker();
  await student.goTo("Practise");
  await student.answer("Something to do with water, air and the way that the light falls.");
  await student.grade.waitFor();
  // An open second try would be resumed by the next visit.
  if (await student.button("Show solution").isVisible()) await student.button("Show solution").click();
  await student.goTo("Settings");
  return [question, progress, await page.evaluate("longestTask")];
}

const site = buildSite(
  Array.from({ length: QUESTIONS }, (_, at) => {
    const row = COURSE[at % COURSE.length] ?? { question: "", answer: "" };
    return { ...row, topic: `Topic ${at % 40}`, question: `Case ${at}: ${row.question}` };
  }),
);
const { title, questions } = readBank(site);
const attempts = questions.flatMap(attemptsAt);
const host = await new Host().start();
const address = host.publish(site);
const browser = await chromium.launchPersistentContext(tempFolder(), { ...CHROMIUM, locale: "en-GB" });
try {
  const first = await new Student(await browser.newPage()).open(address);
  await first.waitForMarker();
  await first.waitUntilStored();
  const start = performance.now();
  await first.restore(JSON.stringify({ kind: "rehearse-backup", format: 1, title, attempts, drafts: [], exams: [] }));
  await first.page.locator(".notice", { hasText: "answers were added" }).waitFor({ timeout: 300_000 });
  console.log(`Restored ${attempts.length} attempts in ${((performance.now() - start) / 1000).toFixed(1)} s`);
  await first.page.close();

  await browser.addInitScript(STOPWATCH);
  const visits: number[][] = [];
  for (let visit = 0; visit < VISITS; visit += 1) {
    const page = await browser.newPage();
    visits.push(await measureVisit(page, address));
    await page.close();
  }
  console.log(
    `${questions.length} questions, ${VISITS} visits, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]}`,
  );
  const targets = { "first question": 1000, "progress screen": 500, "longest task (0: none over 50 ms)": 50 };
  const rows = Object.entries(targets).map(([name, target], column) => {
    const times = visits.map((visit) => Math.round(visit[column] ?? Number.NaN)).sort((a, b) => a - b);
    return [name, { "median ms": times[VISITS >> 1], "worst ms": times.at(-1), "target ms": target }];
  });
  console.table(Object.fromEntries(rows));
} finally {
  await browser.close();
  await host.stop();
}

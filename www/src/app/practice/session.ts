// The practice loop: answer, perhaps a second try, the result, the next question.
import { batch, type Signal, signal } from "@preact/signals";
import type { Grade, Question, Selection } from "../../engine";
import { describeGrade } from "../../ui/grade/GradeSummary";
import { newAttempt } from "../answer/attempt";
import { excessOf, fitBoxes, joinBoxes } from "../answer/boxes";
import { course } from "../course";
import { t } from "../messages";
import { isOnItsWay, model } from "../model/loader";
import { mark, markAhead, type Submission } from "../model/marking";
import { applyUpdate, updateReady } from "../offline";
import { preferences, setPreferences } from "../preferences";
import { calendar, recordAttempt } from "../schedule";
import { announce } from "../shell/announce";
import { findAttempt } from "../storage/attempts";
import { storageProblem } from "../storage/database";
import { allDrafts, discardDraft, newDraft, saveDraft, takeOverDraft } from "../storage/drafts";
import type { Attempt, Try } from "../storage/records";

const TYPING_PAUSE_MS = 450;
/** How many other questions come before a due or weak one may come again. */
const SPACING = 8;

export type Step = { question: Question } & (
  | { is: "answering" }
  | { is: "second-try"; attempt: Attempt; open: number; hint: string }
  | { is: "self-marking"; answer: string; attempt?: Attempt }
  | { is: "result"; attempt: Attempt }
);

/** Undefined only if the bank is empty. */
export const step: Signal<Step | undefined> = signal();
/** What the student is typing, in a first or a second try. */
export const boxes: Signal<string[]> = signal([]);
/** The step whose answer is with the marker or on its way into storage. */
export const busy: Signal<Step | undefined> = signal();

let seen: string[] = [];
let pause: ReturnType<typeof setTimeout> | undefined;

function enter(next: Step, text: string[] = [""]): void {
  clearTimeout(pause);
  batch(() => {
    step.value = next;
    boxes.value = text;
    busy.value = undefined;
  });
}

/** Shows a question, picking up a draft of its first or second try. */
export async function practise(question: Question): Promise<void> {
  // A second try that she left untouched should not greet her when the question returns.
  if (step.value?.is === "second-try" && !boxes.value[0]) await discardDraft(step.value.question.id);
  seen = [...seen.filter((id) => id !== question.id), question.id];
  const draft = await takeOverDraft(question.id);
  const attempt = draft?.follows === undefined ? undefined : await findAttempt(draft.follows);
  const offer = attempt && !attempt.second && (await course.tutor.secondTry(question, attempt.first.grade));
  if (attempt && offer) enter({ is: "second-try", question, attempt, ...offer }, draft?.boxes);
  else enter({ is: "answering", question }, fitBoxes(question, draft?.boxes));
}

/** The stored selection, unless its topic has left the bank. */
export function selection(): Selection {
  const chosen = preferences.value.selection;
  return chosen.by === "topic" && !course.topics.includes(chosen.topic) ? { by: "due" } : chosen;
}

async function showNext(): Promise<void> {
  const chosen = selection();
  const skip = chosen.by === "due" || chosen.by === "weakest" ? seen.slice(-SPACING) : seen;
  let id = await course.tutor.next(chosen, calendar(), skip);
  if (id !== undefined && skip.includes(id)) {
    // She has seen them all: start another round, though not with the same question.
    seen = seen.slice(-1);
    id = await course.tutor.next(chosen, calendar(), seen);
  }
  const question = id === undefined ? undefined : course.questions.get(id);
  if (question) await practise(question);
}

export async function startPractice(): Promise<void> {
  const unfinished = (await allDrafts()).flatMap((draft) => course.questions.get(draft.question_id) ?? [])[0];
  await (unfinished ? practise(unfinished) : showNext());
}

export async function nextQuestion(): Promise<void> {
  // Between two questions an update interrupts nothing, unless work is held only in memory.
  if (updateReady.value && step.value?.is === "result" && !storageProblem.value) applyUpdate();
  else await showNext();
}

export async function choose(chosen: Selection): Promise<void> {
  setPreferences({ selection: chosen });
  seen = [];
  await showNext();
}

function submissionOf(current: Step): Submission {
  const { question } = current;
  return current.is === "second-try"
    ? { question, answer: current.attempt.first.answer, followUp: boxes.value[0] ?? "" }
    : { question, answer: joinBoxes(question, boxes.value) };
}

/** Everything that is graded: in a second try, both tries. */
export function wholeAnswer(current: Step): string {
  const { answer, followUp } = submissionOf(current);
  return followUp === undefined ? answer : `${answer}\n${followUp}`;
}

const earlierTry = (current: Step): Attempt | undefined => ("attempt" in current ? current.attempt : undefined);

export function type(text: string[]): void {
  const current = step.value;
  if (!current || busy.value === current) return;
  boxes.value = text;
  void saveDraft(newDraft(current.question, text, earlierTry(current)?.id));
  clearTimeout(pause);
  if (current.question.solution.type !== "text" || !text.some((box) => box.trim())) return;
  pause = setTimeout(() => {
    if (excessOf(wholeAnswer(current)) === 0) markAhead(submissionOf(current));
  }, TYPING_PAUSE_MS);
}

/** Stores the try before showing its grade, so that a grade she has seen is never lost. */
async function finish(current: Step, done: Try): Promise<void> {
  const { question } = current;
  const earlier = earlierTry(current);
  const attempt = earlier ? { ...earlier, second: done, changed_at: Date.now() } : await newAttempt(question, done);
  const canMark = model.value.is === "ready" || isOnItsWay(model.value);
  const mayRetry = !earlier && done.marked_by === "marker" && canMark;
  const offer = mayRetry ? await course.tutor.secondTry(question, done.grade) : undefined;
  await recordAttempt(attempt, offer ? newDraft(question, [""], attempt.id) : "finished");
  if (step.value !== current) return;
  enter(offer ? { is: "second-try", question, attempt, ...offer } : { is: "result", question, attempt });
  announce([describeGrade(done.grade), offer && t("second.open", { count: offer.open })].filter(Boolean).join(" "));
}

export async function submit(): Promise<void> {
  const current = step.value;
  if ((current?.is !== "answering" && current?.is !== "second-try") || busy.value === current) return;
  const answer = wholeAnswer(current);
  if (excessOf(answer) > 0) return;
  clearTimeout(pause);
  busy.value = current;
  try {
    const grade = await mark(submissionOf(current));
    // She may have moved on while waiting; her draft is still there.
    if (step.value !== current) return;
    if (grade) await finish(current, { answer, grade, marked_by: "marker" });
    else markMyself();
  } finally {
    if (busy.value === current) busy.value = undefined;
  }
}

export function markMyself(): void {
  const current = step.value;
  if (!current) return;
  enter({ is: "self-marking", question: current.question, answer: wholeAnswer(current), attempt: earlierTry(current) });
}

export async function saveOwnMarks(grade: Grade): Promise<void> {
  const current = step.value;
  if (current?.is !== "self-marking" || busy.value === current) return;
  busy.value = current;
  await finish(current, { answer: current.answer, grade, marked_by: "student" });
}

export function showSolution(): void {
  const current = step.value;
  if (current?.is !== "second-try") return;
  void discardDraft(current.question.id);
  enter({ is: "result", question: current.question, attempt: current.attempt });
}

export function showOverruled(attempt: Attempt): void {
  const current = step.value;
  if (current?.is === "result" && current.attempt.id === attempt.id) step.value = { ...current, attempt };
}

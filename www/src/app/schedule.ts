import { type Signal, signal } from "@preact/signals";
import type { Calendar, History, Progress, Review } from "../engine";
import { course } from "./course";
import { preferences } from "./preferences";
import { saveAttempt } from "./storage/attempts";
import { allDrafts } from "./storage/drafts";
import { allHistories, followEdits } from "./storage/histories";
import { requestPersistence } from "./storage/persistence";
import type { Attempt, Draft } from "./storage/records";
import { onTabMessage, tellOtherTabs } from "./storage/tabs";

export const progress: Signal<Progress | undefined> = signal();

/** The newest first try of each practised question. It changes together with `progress`. */
export const latestReviews: Map<string, Review> = new Map();

export function calendar(): Calendar {
  const { exam_date } = preferences.value;
  const examAt = exam_date ? new Date(`${exam_date}T09:00`).getTime() : Number.NaN;
  return {
    now: Date.now(),
    exam_at: Number.isNaN(examAt) ? undefined : examAt,
    utc_offset_minutes: -new Date().getTimezoneOffset(),
  };
}

export async function refreshProgress(): Promise<void> {
  progress.value = await course.tutor.progress(calendar());
}

function noteReview(questionId: string, review: Review): void {
  if (review.at >= (latestReviews.get(questionId)?.at ?? 0)) latestReviews.set(questionId, review);
}

/** Hands the stored histories to the tutor, and moves what belongs to edited questions to their new ids. */
export async function openSchedule(histories: History[]): Promise<void> {
  const known = new Set(histories.map((history) => history.question_id));
  // A draft of an edited question has to be recognised too, even if it was never submitted.
  const drafted = (await allDrafts())
    .filter(({ question_id }) => !course.questions.has(question_id) && !known.has(question_id))
    .map(({ question_id, wording }) => ({ question_id, wording, reviews: [] }));
  const outline = course.bank.questions.map(({ id, topic, text, max_points }) => ({ id, topic, text, max_points }));
  const edits = new Map(await course.tutor.open(outline, [...histories, ...drafted]));
  if (edits.size > 0) await followEdits(edits);
  latestReviews.clear();
  for (const { question_id, reviews } of histories) {
    const review = reviews.at(-1);
    if (review) noteReview(edits.get(question_id) ?? question_id, review);
  }
}

export async function reopenSchedule(): Promise<void> {
  await openSchedule(await allHistories());
  await refreshProgress();
}

async function schedule(questionId: string, review: Review): Promise<void> {
  if (!course.questions.has(questionId)) return;
  noteReview(questionId, review);
  await course.tutor.record(questionId, review);
  void refreshProgress();
}

/** Stores a new or changed attempt and schedules by it. See `saveAttempt` for `draft`. */
export async function recordAttempt(attempt: Attempt, draft?: Draft | "finished"): Promise<void> {
  await saveAttempt(attempt, draft);
  tellOtherTabs({ type: "review", question_id: attempt.question_id, review: attempt.review });
  await schedule(attempt.question_id, attempt.review);
  void requestPersistence();
}

export function followOtherTabs(): void {
  onTabMessage((message) => {
    if (message.type === "review") void schedule(message.question_id, message.review);
    if (message.type === "restored") void reopenSchedule();
  });
}

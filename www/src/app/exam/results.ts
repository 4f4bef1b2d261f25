import type { Grade } from "../../engine";
import { newAttempt } from "../answer/attempt";
import { excessOf, fitBoxes, joinBoxes } from "../answer/boxes";
import { course } from "../course";
import { model } from "../model/loader";
import { mark } from "../model/marking";
import { recordAttempt } from "../schedule";
import { findAttempt } from "../storage/attempts";
import type { Attempt, Exam, Try } from "../storage/records";

/** One entry per question; undefined where it is not marked yet. */
export type Results = (Attempt | undefined)[];

/** Fixed ids make marking safe to repeat, after a reload or in two tabs. */
const attemptId = (exam: Exam, position: number): string => `${exam.id}/${position}`;

export function answerAt(exam: Exam, position: number): string {
  const question = exam.questions[position];
  return question ? joinBoxes(question, fitBoxes(question, exam.answers[position])) : "";
}

export function loadResults(exam: Exam): Promise<Results> {
  return Promise.all(exam.questions.map((_, position) => findAttempt(attemptId(exam, position))));
}

export async function saveResult(
  exam: Exam,
  position: number,
  grade: Grade,
  marked_by: Try["marked_by"],
): Promise<Attempt | undefined> {
  const id = attemptId(exam, position);
  const question = exam.questions[position];
  const existing = await findAttempt(id);
  if (existing || !question) return existing;
  const attempt = await newAttempt(
    question,
    { answer: answerAt(exam, position), grade, marked_by },
    id,
    exam.handed_in_at,
  );
  await recordAttempt(attempt);
  return attempt;
}

/** Marks one answer if that is possible now, without waiting for the model. */
export async function markResult(exam: Exam, position: number): Promise<Attempt | undefined> {
  const question = exam.questions[position];
  const answer = answerAt(exam, position);
  if (!question || excessOf(answer) > 0) return undefined;
  const grade = await (model.value.is === "ready"
    ? mark({ question, answer })
    : course.tutor.gradeExactly(question, answer));
  return grade && saveResult(exam, position, grade, "marker");
}

export interface Tally {
  points: number;
  max: number;
}

/** The points of the whole exam, or of one topic. */
export function tally(exam: Exam, results: Results, topic?: string): Tally {
  const sum = { points: 0, max: 0 };
  exam.questions.forEach((question, position) => {
    if (topic !== undefined && question.topic !== topic) return;
    sum.points += results[position]?.first.grade.points ?? 0;
    sum.max += question.max_points;
  });
  return sum;
}

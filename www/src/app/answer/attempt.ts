import type { Grade, Question, Status } from "../../engine";
import { course } from "../course";
import { recordAttempt } from "../schedule";
import { findAttempt } from "../storage/attempts";
import { type Attempt, newId, type Try } from "../storage/records";

export async function newAttempt(question: Question, first: Try, id = newId(), at = Date.now()): Promise<Attempt> {
  const review = await course.tutor.review(first.grade, at);
  return { id, question_id: question.id, wording: question.text, changed_at: Date.now(), first, review };
}

const sameStatuses = (a: Grade, b: Grade): boolean =>
  a.key_points.every((point, at) => point.status === b.key_points[at]?.status);

async function overruleTry(question: Question, old: Try, keyPoint: number, status: Status): Promise<Try> {
  const grade = await course.tutor.overrule(old.grade, keyPoint, status);
  if (old.marked_by === "student") return { ...old, grade };
  const references = question.solution.type === "text" ? question.solution.model_answers.map(({ text }) => text) : [];
  const dispute = old.dispute ?? { grade: old.grade, references };
  // Setting every mark back ends the dispute.
  return sameStatuses(grade, dispute.grade)
    ? { ...old, grade: dispute.grade, dispute: undefined }
    : { ...old, grade, dispute };
}

export interface Overruling {
  which: "first" | "second";
  keyPoint: number;
  status: Status;
}

let queue: Promise<unknown> = Promise.resolve();

/** Changes one key point's mark and stores it. Changes run in turn, each on the result of the one before. */
export function overrule(
  question: Question,
  shown: Attempt,
  { which, keyPoint, status }: Overruling,
): Promise<Attempt> {
  const changed = queue.then(async () => {
    const old = (await findAttempt(shown.id)) ?? shown;
    const attempt = { ...old, changed_at: Date.now() };
    attempt[which] = await overruleTry(question, old[which] ?? old.first, keyPoint, status);
    attempt.review = await course.tutor.review(attempt.first.grade, old.review.at);
    await recordAttempt(attempt);
    return attempt;
  });
  queue = changed.catch(() => undefined);
  return changed;
}

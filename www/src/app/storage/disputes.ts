import { allAttempts } from "./attempts";
import type { Attempt, Try } from "./records";

function row(attempt: Attempt, { answer, grade, dispute }: Try): string[] {
  if (!dispute) return [];
  const line = JSON.stringify({
    format: 1,
    question_id: attempt.question_id,
    question: attempt.wording,
    references: dispute.references,
    answer,
    max_points: grade.max_points,
    model_points: dispute.grade.points,
    student_points: grade.points,
    key_points: dispute.grade.key_points.map((point, at) => ({
      text: point.text,
      model_status: point.status,
      student_status: grade.key_points[at]?.status,
    })),
  });
  return [`${line}\n`];
}

/** One line of JSON for each answer whose grade the student overruled, oldest first. */
export async function disputeLines(): Promise<string[]> {
  return (await allAttempts())
    .reverse()
    .flatMap((attempt) => [...row(attempt, attempt.first), ...(attempt.second ? row(attempt, attempt.second) : [])]);
}

import type { Grade, Question, Report, Response, Responses } from "../../engine/types";

/** What each list of the review is given. The marks in `responses` may be newer than `review`. */
export interface Findings {
  responses: Responses;
  review: Report;
  onMark: (position: number, mark: number | undefined) => void;
}

/** All that is known of the response at a position. */
export function lookUp(
  { responses, review }: Omit<Findings, "onMark">,
  position: number,
): { response: Response; question: Question; grade: Grade } {
  const response = responses.responses[position];
  const question = response && responses.questions[response.question];
  const grade = review.suggestions[position]?.grade;
  if (!response || !question || !grade) throw new RangeError(`The review names no response ${position}`);
  return { response, question, grade };
}

// An answer is typed into one box, or one per sub-question. A choice is one box that holds letters.
import { MAX_ANSWER_CHARS, type Question } from "../../engine";

/** The labels of a question's sub-questions, or none if it takes a single box. */
export function partsOf({ solution }: Question): string[] {
  if (solution.type !== "text") return [];
  const parts = new Set(solution.model_answers[0]?.key_points.flatMap((point) => point.part ?? []));
  return parts.size > 1 ? [...parts] : [];
}

/** Fits stored text to the question's boxes. If an edit removed a box, its text goes into the last one. */
export function fitBoxes(question: Question, stored: string[] = []): string[] {
  const count = Math.max(1, partsOf(question).length);
  return Array.from({ length: count }, (_, at) => (at < count - 1 ? (stored[at] ?? "") : stored.slice(at).join("\n")));
}

export function joinBoxes(question: Question, boxes: string[]): string {
  const parts = partsOf(question);
  if (parts.length === 0) return boxes.join("\n");
  return parts.flatMap((part, at) => (boxes[at]?.trim() ? `${part}) ${boxes[at]}` : [])).join("\n");
}

export const letterOf = (position: number): string => String.fromCharCode(65 + position);

export const isChosen = (answer: string, position: number): boolean => answer.split(", ").includes(letterOf(position));

/** How many characters too long the answer is. They are counted in code points, as the grader does. */
export function excessOf(answer: string): number {
  return answer.length <= MAX_ANSWER_CHARS ? 0 : Math.max(0, [...answer].length - MAX_ANSWER_CHARS);
}

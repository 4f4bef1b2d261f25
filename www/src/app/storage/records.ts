// What is stored, in IndexedDB and in backups. A change here needs a new FORMAT and a migration for both.
import type { Grade, Question, Review } from "../../engine";

export const FORMAT = 1;

export interface Try {
  /** A second try holds both tries, joined by a line break. */
  answer: string;
  grade: Grade;
  marked_by: "marker" | "student";
  /** Present while the student disagrees with the marker: its grade, and the model answers at the time. */
  dispute?: { grade: Grade; references: string[] };
}

export interface Attempt {
  id: string;
  question_id: string;
  /** The question's text at the time. */
  wording: string;
  /** Decides which copy wins when a backup is merged. */
  changed_at: number;
  first: Try;
  second?: Try;
  /** What scheduling takes from the first try. Its `at` is when the attempt was made. */
  review: Review;
}

export interface Draft {
  /** Each tab has its own drafts, so two tabs on one question never overwrite each other. */
  tab: string;
  question_id: string;
  wording: string;
  changed_at: number;
  /** The text of each answer box. */
  boxes: string[];
  /** The attempt that this draft is the second try of. */
  follows?: string;
}

export interface Exam {
  id: string;
  /** Copies, so that a republished bank does not change an exam under way. */
  questions: Question[];
  /** For each question, the text of each answer box. */
  answers: string[][];
  position: number;
  started_at: number;
  ends_at?: number;
  handed_in_at?: number;
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

import { type Attempt, type Draft, type Exam, FORMAT } from "./records";

export const BACKUP_KIND = "rehearse-backup";

export interface Backup {
  kind: typeof BACKUP_KIND;
  format: typeof FORMAT;
  title: string;
  exam_date?: string;
  attempts: Attempt[];
  drafts: Draft[];
  exams: Exam[];
}

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const number: Check = Number.isFinite;
const flag: Check = (value) => typeof value === "boolean";
const time: Check = (value) => Number.isInteger(value) && !Number.isNaN(new Date(value as number).getTime());
const oneOf =
  (...allowed: unknown[]): Check =>
  (value) =>
    allowed.includes(value);
const either =
  (...checks: Check[]): Check =>
  (value) =>
    checks.some((check) => check(value));
const optional = (check: Check): Check => either(oneOf(undefined), check);
const list =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shape =
  (fields: Record<string, Check>): Check =>
  (value) =>
    typeof value === "object" &&
    value !== null &&
    Object.entries(fields).every(([name, check]) => check(Reflect.get(value, name)));

const evidence = list(shape({ text, mark: optional(oneOf("supports", "contradicts", "beyond", "missing")) }));
const status = oneOf("covered", "partial", "missing", "contradicted");
const grade = shape({
  points: number,
  max_points: number,
  verdict: oneOf("correct", "incomplete", "contradictory", "incorrect"),
  unsure: flag,
  doubt: optional(oneOf("uncertain", "language")),
  key_points: list(shape({ text, points: number, max_points: number, status, evidence })),
  model_answer: number,
  evidence,
  feedback: optional(text),
});
const oneTry = shape({
  answer: text,
  grade,
  marked_by: oneOf("marker", "student"),
  dispute: optional(shape({ grade, references: list(text) })),
});
const question = shape({
  id: text,
  topic: text,
  text,
  max_points: number,
  solution: either(
    shape({
      type: oneOf("text"),
      model_answers: list(shape({ text, key_points: list(shape({ text, points: number })) })),
    }),
    shape({ type: oneOf("choice"), options: list(shape({ text, correct: flag })) }),
  ),
});
const ofQuestion = { question_id: text, wording: text, changed_at: time };
const review = shape({ at: time, share: number, missed: list(text) });
const backup = shape({
  format: oneOf(FORMAT),
  title: text,
  exam_date: optional(text),
  attempts: list(shape({ ...ofQuestion, id: text, first: oneTry, second: optional(oneTry), review })),
  drafts: list(shape({ ...ofQuestion, tab: text, boxes: list(text), follows: optional(text) })),
  exams: list(
    shape({
      id: text,
      questions: list(question),
      answers: list(list(text)),
      position: number,
      started_at: time,
      ends_at: optional(time),
      handed_in_at: optional(time),
    }),
  ),
});

/** The whole file is checked first: one bad record in storage would break every later start. */
export function parseBackup(content: string): Backup | "notBackup" | "newer" | "damaged" {
  let found: { kind?: unknown; format?: unknown } | null;
  try {
    found = JSON.parse(content);
  } catch {
    return content.includes(BACKUP_KIND) ? "damaged" : "notBackup";
  }
  if (found?.kind !== BACKUP_KIND) return "notBackup";
  if (Number(found.format) > FORMAT) return "newer";
  return backup(found) ? (found as Backup) : "damaged";
}

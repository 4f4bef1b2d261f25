import { type Bank, type Question, startTutor, type Tutor } from "../engine";

const BANK_FORMAT = 1;

export interface Course {
  bank: Bank & { scorm?: boolean };
  questions: Map<string, Question>;
  /** In the bank's order. Questions without a topic have the topic "". */
  topics: string[];
  tutor: Tutor;
}

/** Set by `openCourse`, before any screen is drawn. */
export let course: Course;

async function fetchBank(): Promise<Course["bank"]> {
  const response = await fetch("bank.json", { cache: "no-cache" });
  if (!response.ok) throw new Error(`bank.json: HTTP ${response.status}`);
  const bank: Course["bank"] = await response.json();
  if (bank.format !== BANK_FORMAT) throw new Error(`bank.json: unknown format ${bank.format}`);
  return bank;
}

export async function openCourse(): Promise<void> {
  const [bank, tutor] = await Promise.all([fetchBank(), startTutor()]);
  course = {
    bank,
    questions: new Map(bank.questions.map((question) => [question.id, question])),
    topics: [...new Set(bank.questions.map((question) => question.topic))],
    tutor,
  };
}

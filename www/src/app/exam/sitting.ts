// The mock exam under way.
import { type Signal, signal } from "@preact/signals";
import { course } from "../course";
import { go } from "../route";
import { allExams, changeExam } from "../storage/exams";
import { type Exam, newId } from "../storage/records";
import { onTabMessage, tellOtherTabs } from "../storage/tabs";

export const activeExam: Signal<Exam | undefined> = signal();

export async function resumeExam(): Promise<void> {
  activeExam.value = (await allExams()).find((exam) => exam.handed_in_at === undefined);
}

async function change(exam: Exam, edit: (exam: Exam) => Exam): Promise<void> {
  await changeExam(exam, edit);
  tellOtherTabs({ type: "exam" });
}

function edit(changed: (exam: Exam) => Exam): void {
  const exam = activeExam.value;
  if (!exam) return;
  activeExam.value = changed(exam);
  void change(exam, changed);
}

/** `minutes` 0 means no limit. */
export async function startExam(topics: string[], length: number, minutes: number): Promise<void> {
  const ids = await course.tutor.drawExam(topics, length, Math.floor(Math.random() * 2 ** 31));
  if (activeExam.value) return;
  const questions = ids.flatMap((id) => course.questions.get(id) ?? []);
  const now = Date.now();
  const exam: Exam = {
    id: newId(),
    questions,
    answers: questions.map(() => []),
    position: 0,
    started_at: now,
    ends_at: minutes > 0 ? now + minutes * 60_000 : undefined,
  };
  activeExam.value = exam;
  await change(exam, (same) => same);
}

export function writeAnswer(position: number, boxes: string[]): void {
  edit((exam) => ({ ...exam, answers: exam.answers.with(position, boxes) }));
}

export function turnTo(position: number): void {
  edit((exam) => ({ ...exam, position }));
}

export async function handIn(): Promise<void> {
  const exam = activeExam.value;
  if (!exam) return;
  const handed_in_at = Math.min(Date.now(), exam.ends_at ?? Number.POSITIVE_INFINITY);
  await change(exam, (stored) => ({ ...stored, handed_in_at }));
  go("exam", exam.id);
  activeExam.value = undefined;
}

onTabMessage((message) => {
  if (message.type === "exam" || message.type === "restored") void resumeExam();
});

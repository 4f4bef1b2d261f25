import { withDatabase, write } from "./database";
import type { Exam } from "./records";

/** Exams whose last change storage refused. They last until the page closes. */
const unsaved = new Map<string, Exam>();

/** Newest first. */
export async function allExams(): Promise<Exam[]> {
  const stored = (await withDatabase((database) => database.getAll("exams"))) ?? [];
  return [...stored.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()].sort(
    (a, b) => b.started_at - a.started_at,
  );
}

/** Applies `change` to the stored copy of `exam`, so that what another tab wrote there stays. */
export async function changeExam(exam: Exam, change: (exam: Exam) => Exam): Promise<void> {
  const saved = await write("relaxed", async (transaction) => {
    const store = transaction.objectStore("exams");
    const stored = unsaved.has(exam.id) ? undefined : await store.get(exam.id);
    if (stored?.handed_in_at === undefined) await store.put(change(stored ?? exam));
  });
  if (saved) unsaved.delete(exam.id);
  else unsaved.set(exam.id, change(exam));
}

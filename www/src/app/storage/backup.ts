import type { History } from "../../engine";
import { allAttempts } from "./attempts";
import { BACKUP_KIND, type Backup } from "./backup-format";
import { type Transaction, write } from "./database";
import { allDrafts } from "./drafts";
import { allExams } from "./exams";
import { extendHistory } from "./histories";
import { type Attempt, FORMAT } from "./records";

export async function createBackup(title: string, examDate: string | undefined): Promise<Backup> {
  const [attempts, drafts, exams] = await Promise.all([allAttempts(), allDrafts(), allExams()]);
  return { kind: BACKUP_KIND, format: FORMAT, title, exam_date: examDate, attempts, drafts, exams };
}

async function mergeAttempts(transaction: Transaction, attempts: Attempt[]): Promise<number> {
  const store = transaction.objectStore("attempts");
  const stored = await Promise.all(attempts.map(({ id }) => store.get(id)));
  const newer = attempts.flatMap((attempt, at) => {
    const own = stored[at];
    if (own && own.changed_at >= attempt.changed_at) return [];
    // The stored copy may already have followed an edit of its question.
    return [{ ...attempt, question_id: own?.question_id ?? attempt.question_id }];
  });
  const histories = new Map<string, History>();
  for (const { question_id, wording, review } of newer.sort((a, b) => a.review.at - b.review.at)) {
    histories.set(question_id, {
      question_id,
      wording,
      reviews: [...(histories.get(question_id)?.reviews ?? []), review],
    });
  }
  await Promise.all(newer.map((attempt) => store.put(attempt)));
  await Promise.all([...histories.values()].map((history) => extendHistory(transaction, history)));
  return newer.length;
}

/** Adds what the backup has and this device lacks. Gives the number of attempts taken, or undefined if storage failed. */
export async function mergeBackup(backup: Backup): Promise<number | undefined> {
  let taken = 0;
  const saved = await write("strict", async (transaction) => {
    taken = await mergeAttempts(transaction, backup.attempts);
    const drafts = transaction.objectStore("drafts");
    const drafted = new Set((await drafts.getAll()).map((draft) => draft.question_id));
    for (const draft of backup.drafts) {
      const history = await transaction.objectStore("histories").get(draft.question_id);
      const answeredSince = history?.reviews.some((review) => review.at > draft.changed_at);
      if (!drafted.has(draft.question_id) && !answeredSince) await drafts.put(draft);
    }
    const exams = transaction.objectStore("exams");
    for (const exam of backup.exams) {
      const own = await exams.get(exam.id);
      if (!own || (own.handed_in_at === undefined && exam.handed_in_at !== undefined)) await exams.put(exam);
    }
  });
  return saved ? taken : undefined;
}

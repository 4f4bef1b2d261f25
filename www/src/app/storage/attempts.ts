import { storageProblem, withDatabase, write } from "./database";
import { extendHistory } from "./histories";
import type { Attempt, Draft } from "./records";
import { THIS_TAB } from "./tabs";

/** Attempts that storage refused. They last until the page closes, and a backup includes them. */
const unsaved = new Map<string, Attempt>();

/**
 * Stores an attempt and its review. In the same transaction, this tab's draft of the question is replaced by `draft`
 * or, if "finished", removed: a crash leaves either the draft or the attempt.
 */
export async function saveAttempt(attempt: Attempt, draft?: Draft | "finished"): Promise<void> {
  unsaved.set(attempt.id, attempt);
  const pending = [...unsaved.values()];
  const saved = await write("strict", async (transaction) => {
    const drafts = transaction.objectStore("drafts");
    if (draft === "finished") await drafts.delete([THIS_TAB, attempt.question_id]);
    else if (draft) await drafts.put(draft);
    for (const each of pending) {
      const { question_id, wording, review } = each;
      await transaction.objectStore("attempts").put(each);
      await extendHistory(transaction, { question_id, wording, reviews: [review] });
    }
  });
  for (const each of pending) if (saved && unsaved.get(each.id) === each) unsaved.delete(each.id);
  if (saved && storageProblem.value === "full") storageProblem.value = undefined;
}

export async function findAttempt(id: string): Promise<Attempt | undefined> {
  return unsaved.get(id) ?? withDatabase((database) => database.get("attempts", id));
}

function withUnsaved(stored: Attempt[] = []): Attempt[] {
  return [...stored.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()].sort(
    (a, b) => b.review.at - a.review.at,
  );
}

/** Newest first. */
export async function attemptsAt(questionId: string): Promise<Attempt[]> {
  const stored = await withDatabase((database) => database.getAllFromIndex("attempts", "question", questionId));
  return withUnsaved(stored).filter((attempt) => attempt.question_id === questionId);
}

/** Newest first. */
export async function allAttempts(): Promise<Attempt[]> {
  return withUnsaved(await withDatabase((database) => database.getAll("attempts")));
}

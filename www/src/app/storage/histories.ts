import type { History } from "../../engine";
import { type Transaction, withDatabase, write } from "./database";

/** Reading in batches keeps each main-thread task short in a large course. */
const BATCH = 500;

export async function allHistories(): Promise<History[]> {
  const histories: History[] = [];
  await withDatabase(async (database) => {
    const { store } = database.transaction("histories");
    for (let after: IDBKeyRange | null = null; ; ) {
      const batch: History[] = await store.getAll(after, BATCH);
      histories.push(...batch);
      const last = batch[BATCH - 1];
      if (!last) return;
      after = IDBKeyRange.lowerBound(last.question_id, true);
    }
  });
  return histories;
}

/** Adds reviews to a question's history. One with the same `at` replaces the stored one. */
export async function extendHistory(transaction: Transaction, added: History): Promise<void> {
  const store = transaction.objectStore("histories");
  const stored = await store.get(added.question_id);
  const byTime = new Map([...(stored?.reviews ?? []), ...added.reviews].map((review) => [review.at, review]));
  const reviews = [...byTime.values()].sort((a, b) => a.at - b.at);
  const addedIsNewest = added.reviews.some((review) => review === reviews.at(-1));
  await store.put({ ...added, wording: addedIsNewest || !stored ? added.wording : stored.wording, reviews });
}

/** Moves everything stored under each earlier question id to the current one. */
export async function followEdits(edits: Map<string, string>): Promise<void> {
  await write("strict", async (transaction) => {
    const histories = transaction.objectStore("histories");
    const attempts = transaction.objectStore("attempts");
    const drafts = transaction.objectStore("drafts");
    for (const [earlier, question_id] of edits) {
      const history = await histories.get(earlier);
      await histories.delete(earlier);
      if (history) await extendHistory(transaction, { ...history, question_id });
      const moved = await attempts.index("question").getAll(earlier);
      await Promise.all(moved.map((attempt) => attempts.put({ ...attempt, question_id })));
    }
    for (const draft of await drafts.getAll()) {
      const question_id = edits.get(draft.question_id);
      if (question_id === undefined) continue;
      await drafts.delete([draft.tab, draft.question_id]);
      await drafts.put({ ...draft, question_id });
    }
  });
}

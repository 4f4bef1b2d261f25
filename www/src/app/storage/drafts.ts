import type { Question } from "../../engine";
import { withDatabase, write } from "./database";
import type { Draft } from "./records";
import { THIS_TAB } from "./tabs";

export function newDraft(question: Question, boxes: string[], follows?: string): Draft {
  return { tab: THIS_TAB, question_id: question.id, wording: question.text, changed_at: Date.now(), boxes, follows };
}

/** Newest first. */
export async function allDrafts(): Promise<Draft[]> {
  const drafts = (await withDatabase((database) => database.getAll("drafts"))) ?? [];
  return drafts.sort((a, b) => b.changed_at - a.changed_at);
}

export async function saveDraft(draft: Draft): Promise<void> {
  if (draft.follows === undefined && draft.boxes.every((text) => text === "")) return discardDraft(draft.question_id);
  await write("relaxed", (transaction) => {
    const stored = transaction.objectStore("drafts").put(draft);
    // Without this the commit waits for a reply from the page, which may be dead by then.
    transaction.commit();
    return stored;
  });
}

export async function discardDraft(questionId: string): Promise<void> {
  await write("relaxed", (transaction) => transaction.objectStore("drafts").delete([THIS_TAB, questionId]));
}

/** Makes a question's newest draft this tab's own. A tab still open on it stores its text again at the next key. */
export async function takeOverDraft(questionId: string): Promise<Draft | undefined> {
  const drafts = (await allDrafts()).filter((draft) => draft.question_id === questionId);
  const draft = drafts.find(({ tab }) => tab === THIS_TAB) ?? drafts[0];
  if (!draft || draft.tab === THIS_TAB) return draft;
  await write("relaxed", (transaction) => {
    const store = transaction.objectStore("drafts");
    return Promise.all([store.delete([draft.tab, questionId]), store.put({ ...draft, tab: THIS_TAB })]);
  });
  return draft;
}

// Every change stays in memory until the database has it, so a full store loses nothing while the tab is open.
import { type Signal, signal } from "@preact/signals";
import { eraseCourse, type Listing, readCourse, readListings, type StoredCourse, writeCourse } from "./database";

/** After a failure the unsaved parts may be many, too many to try at every keystroke. */
const RETRY_DELAY_MS = 2000;

export const isSaving: Signal<boolean> = signal(false);
export const savingFailure: Signal<"full" | "blocked" | undefined> = signal();

const unsaved = new Map<string, StoredCourse>();
let retry: ReturnType<typeof setTimeout> | undefined;
let hasAskedToPersist = false;

export const hasUnsaved = (id: string): boolean => unsaved.has(id);

function settle(): void {
  isSaving.value = unsaved.size > 0;
  if (unsaved.size === 0) savingFailure.value = undefined;
}

async function write(change: StoredCourse): Promise<void> {
  try {
    await writeCourse(change);
  } catch (error) {
    savingFailure.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    return;
  }
  const waiting = unsaved.get(change.listing.id);
  for (const [name, value] of change.parts) if (waiting?.parts.get(name) === value) waiting?.parts.delete(name);
  if (waiting?.listing === change.listing && waiting.parts.size === 0) unsaved.delete(change.listing.id);
  settle();
}

export async function retrySaving(): Promise<void> {
  await Promise.all([...unsaved.values()].map(({ listing, parts }) => write({ listing, parts: new Map(parts) })));
}

export function save(change: StoredCourse): void {
  const { listing, parts } = change;
  unsaved.set(listing.id, { listing, parts: new Map([...(unsaved.get(listing.id)?.parts ?? []), ...parts]) });
  isSaving.value = true;
  // Asked once there is something to lose, since Firefox shows a prompt.
  if (!hasAskedToPersist) void navigator.storage?.persist?.().catch(() => false);
  hasAskedToPersist = true;
  clearTimeout(retry);
  if (savingFailure.peek()) retry = setTimeout(retrySaving, RETRY_DELAY_MS);
  else void write(change);
}

/** The most recently changed first. */
export async function listCourses(): Promise<Listing[]> {
  const stored = await readListings().catch(() => []);
  const listings = [...stored.filter(({ id }) => !unsaved.has(id)), ...[...unsaved.values()].map((it) => it.listing)];
  return listings.sort((a, b) => b.changed_at - a.changed_at);
}

export async function loadCourse(id: string): Promise<StoredCourse | undefined> {
  const waiting = unsaved.get(id);
  if (!waiting) return readCourse(id);
  const newer = [...waiting.parts];
  const stored = await readCourse(id).catch(() => undefined);
  return { listing: waiting.listing, parts: new Map([...(stored?.parts ?? []), ...newer]) };
}

export async function deleteCourse(id: string): Promise<void> {
  unsaved.delete(id);
  settle();
  await eraseCourse(id);
  await retrySaving();
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

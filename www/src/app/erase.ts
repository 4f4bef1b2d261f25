import { type Signal, signal } from "@preact/signals";
import { course } from "./course";
import { KEY_PREFIX } from "./course-key";
import { closeModel } from "./model/loader";
import { forgetOffline } from "./offline";
import { closeDatabase, deleteDatabase } from "./storage/database";
import { clearLocal } from "./storage/local";
import { onTabMessage, tellOtherTabs } from "./storage/tabs";

/** Once true, the app stands still: going on would store and download things again. */
export const erased: Signal<boolean> = signal(false);

/** Other courses on this origin cannot start offline without the engine, so only the last one removes it. */
async function deleteEngineIfUnused(): Promise<void> {
  const databases = await indexedDB.databases();
  if (!databases.some(({ name }) => name?.startsWith(KEY_PREFIX))) await caches.delete("rehearse-engine");
}

export async function eraseEverything(): Promise<void> {
  tellOtherTabs({ type: "erased" });
  closeModel();
  await Promise.all([deleteDatabase(), course.tutor.deleteModel(), forgetOffline()]);
  // This fails only where the browser lets the page store nothing.
  await deleteEngineIfUnused().catch(() => undefined);
  clearLocal();
  erased.value = true;
}

onTabMessage((message) => {
  if (message.type !== "erased") return;
  closeModel();
  void closeDatabase();
  erased.value = true;
});

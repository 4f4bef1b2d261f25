import { type Signal, signal } from "@preact/signals";
import { course } from "./course";
import { closeModel } from "./model/loader";
import { forgetOffline } from "./offline";
import { closeDatabase, deleteDatabase } from "./storage/database";
import { clearLocal } from "./storage/local";
import { onTabMessage, tellOtherTabs } from "./storage/tabs";

/** Once true, the app stands still: going on would store and download things again. */
export const erased: Signal<boolean> = signal(false);

export async function eraseEverything(): Promise<void> {
  tellOtherTabs({ type: "erased" });
  closeModel();
  await Promise.all([deleteDatabase(), course.tutor.deleteModel(), forgetOffline()]);
  clearLocal();
  erased.value = true;
}

onTabMessage((message) => {
  if (message.type !== "erased") return;
  closeModel();
  void closeDatabase();
  erased.value = true;
});

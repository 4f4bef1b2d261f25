import { type Signal, signal } from "@preact/signals";

/** Whether the browser promised not to clear this site's storage; undefined until it was asked. */
export const persistent: Signal<boolean | undefined> = signal();

let asked = false;

/** Asked once there is something to lose, since Firefox shows a prompt. */
export async function requestPersistence(): Promise<void> {
  if (asked) return;
  asked = true;
  persistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

export async function checkPersistence(): Promise<void> {
  if (await navigator.storage?.persisted?.().catch(() => false)) persistent.value = true;
}

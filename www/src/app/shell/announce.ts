import { type Signal, signal } from "@preact/signals";

/** The content of the page's live region. `serial` makes the same text news again. */
export const announcement: Signal<{ text: string; serial: number }> = signal({ text: "", serial: 0 });

/** Says `text` to a screen reader. */
export function announce(text: string): void {
  announcement.value = { text, serial: announcement.peek().serial + 1 };
}

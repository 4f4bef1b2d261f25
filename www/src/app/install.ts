import { type Signal, signal } from "@preact/signals";

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** Present while the browser lets the page offer installation. Safari and Firefox never do. */
export const installPrompt: Signal<InstallPrompt | undefined> = signal();

export const isInstalled = (): boolean => matchMedia("(display-mode: standalone)").matches;

export function install(): void {
  void installPrompt.value?.prompt();
  installPrompt.value = undefined;
}

addEventListener("beforeinstallprompt", (event) => {
  installPrompt.value = event as InstallPrompt;
});

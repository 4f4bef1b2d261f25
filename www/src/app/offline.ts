import { type Signal, signal } from "@preact/signals";

/** Whether the app and the questions are stored for use without a network. */
export const storedOffline: Signal<boolean> = signal(false);
/** Whether a republished course is waiting for a good moment. */
export const updateReady: Signal<boolean> = signal(false);

let registration: ServiceWorkerRegistration | undefined;
let updating = false;

function watch(worker: ServiceWorker | null, found: ServiceWorkerRegistration): void {
  const isUpdate = found.active !== null && found.active !== worker;
  const check = (): void => {
    if (worker?.state === "installed" && isUpdate) updateReady.value = true;
    if (worker?.state !== "activated") return;
    storedOffline.value = true;
    if (updating) location.reload();
  };
  worker?.addEventListener("statechange", check);
  check();
}

export async function keepOffline(): Promise<void> {
  try {
    // Without "none", the HTTP cache could hide a new course-files.js for a day.
    registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  } catch {
    // Plain HTTP and some private windows have no service workers. The app then needs the network to start.
    return;
  }
  const found = registration;
  for (const worker of [found.active, found.waiting, found.installing]) watch(worker, found);
  found.addEventListener("updatefound", () => watch(found.installing, found));
  // An installed app can stay open for weeks without a navigation, which is when browsers look for updates.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration?.update().catch(() => undefined);
  });
}

/** Switches to the new version and reloads. Drafts are already stored. */
export function applyUpdate(): void {
  updating = true;
  if (registration?.waiting) registration.waiting.postMessage("activate");
  else location.reload();
}

export async function forgetOffline(): Promise<void> {
  if (!registration) return;
  const { scope } = registration;
  await registration.unregister();
  registration = undefined;
  const own = (await caches.keys()).filter((name) => name.endsWith(scope));
  await Promise.all(own.map((name) => caches.delete(name)));
}

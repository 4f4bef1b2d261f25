// Loading the model can exhaust a phone's memory and kill the tab. A note that outlives the page tells the next start.
import { COURSE_KEY } from "../course-key";
import { readLocal, writeLocal } from "../storage/local";

const LOCK = `${COURSE_KEY}:loading-model`;

export async function lastLoadCrashed(): Promise<boolean> {
  if (!readLocal("loading-model")) return false;
  // A tab that is still loading holds the lock; a dead one cannot.
  const locks = await navigator.locks?.query().catch(() => undefined);
  return !locks?.held?.some((lock) => lock.name === LOCK);
}

export async function guarded<Result>(load: () => Promise<Result>): Promise<Result> {
  const done = new AbortController();
  const released = new Promise((resolve) => done.signal.addEventListener("abort", resolve));
  navigator.locks?.request(LOCK, { mode: "shared" }, () => released).catch(() => undefined);
  // Closing the page is no crash, and neither is a phone discarding it in the background.
  const note = (): void => writeLocal("loading-model", document.hidden ? undefined : true);
  const clear = (): void => writeLocal("loading-model", undefined);
  const leave = (): void => {
    done.abort();
    clear();
  };
  document.addEventListener("visibilitychange", note, { signal: done.signal });
  addEventListener("pagehide", leave, { signal: done.signal });
  note();
  try {
    return await load();
  } finally {
    leave();
  }
}

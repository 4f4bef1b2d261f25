import { effect } from "@preact/signals";
import { progress } from "./schedule";

/** The part of the SCORM 1.2 runtime that we call. */
interface Lms {
  LMSInitialize(empty: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
}

function findLms(frame: Window | null): Lms | undefined {
  if (!frame) return undefined;
  try {
    const { API } = frame as Window & { API?: Lms };
    if (API) return API;
  } catch {
    // A frame of another origin; one further up may still be ours.
  }
  return frame.parent === frame ? undefined : findLms(frame.parent);
}

/** HHHH:MM:SS */
function timespan(milliseconds: number): string {
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(4, "0");
  return hours + new Date(milliseconds).toISOString().slice(13, 19);
}

/** Tells the LMS how many questions were practised, and "completed" once all were. Never an answer or a score. */
export function reportToLms(): void {
  const lms = findLms(window) ?? findLms(window.top?.opener ?? null);
  if (!lms) return;
  // After a reload inside the frame this fails as "already initialised", and the calls below still work.
  lms.LMSInitialize("");
  lms.LMSSetValue("cmi.core.exit", "suspend");
  let reported: number | undefined;
  const stop = effect(() => {
    if (!progress.value || progress.value.practised === reported) return;
    const { practised, questions } = progress.value;
    reported = practised;
    // Completion stands, even on another device that holds no progress.
    if (!["completed", "passed"].includes(lms.LMSGetValue("cmi.core.lesson_status"))) {
      lms.LMSSetValue("cmi.core.lesson_status", practised >= questions ? "completed" : "incomplete");
    }
    lms.LMSSetValue("cmi.suspend_data", JSON.stringify({ format: 1, practised, questions }));
    lms.LMSCommit("");
  });
  const finish = (): void => {
    stop();
    lms.LMSSetValue("cmi.core.session_time", timespan(performance.now()));
    lms.LMSFinish("");
  };
  addEventListener("pagehide", finish, { once: true });
}

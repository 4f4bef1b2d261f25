// Which course is open. It is open in one tab at a time, so that two tabs never overwrite each other.
import { computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { t } from "../messages";
import { replaceRoute, route } from "../route";
import { reportTrouble } from "../shell/trouble";
import { FORMAT } from "../storage/database";
import { deleteCourse, hasUnsaved, loadCourse, savingFailure } from "../storage/saving";
import { toEntries } from "./entries";
import { OpenCourse } from "./open-course";
import { fromPages } from "./pages";

export const openCourse: Signal<OpenCourse | undefined> = signal();

const otherTabs = new BroadcastChannel("rehearse-studio");

export function createCourse(): OpenCourse {
  // Not randomUUID, which a page served over plain HTTP lacks.
  const id = crypto.getRandomValues(new BigUint64Array(1)).join("");
  openCourse.value = new OpenCourse(id);
  return openCourse.value;
}

export async function removeCourse(id: string): Promise<void> {
  otherTabs.postMessage(id);
  if (openCourse.value?.id === id) openCourse.value = undefined;
  await deleteCourse(id);
}

async function open(id: string): Promise<void> {
  const isWanted = (): boolean => route.value.course === id && openCourse.value?.id !== id;
  otherTabs.postMessage(id);
  try {
    const stored = await loadCourse(id);
    if (!stored) throw new Error(t("course.gone"));
    if (stored.listing.format > FORMAT) throw new Error(t("course.newer"));
    const entries = await toEntries(fromPages(stored.parts));
    if (isWanted()) openCourse.value = new OpenCourse(id, entries, Object.fromEntries(stored.parts));
  } catch (error) {
    if (!isWanted()) return;
    replaceRoute({ screen: "start" });
    reportTrouble(t("course.notOpened"), error);
  }
}

function yieldToOtherTab({ data: id }: MessageEvent<string>): void {
  // Work that could not be stored exists only here.
  if (openCourse.value?.id !== id || (savingFailure.value && hasUnsaved(id))) return;
  const wasShown = route.value.course === id;
  replaceRoute({ screen: "start" });
  openCourse.value = undefined;
  if (wasShown) reportTrouble(t("course.otherTab"));
}

/** Keeps open the course that the address names. */
export function followRoute(): void {
  const wanted = computed(() => route.value.course);
  effect(() => {
    const id = wanted.value;
    if (id !== undefined && id !== openCourse.peek()?.id) untracked(() => void open(id));
  });
  otherTabs.addEventListener("message", yieldToOtherTab);
}

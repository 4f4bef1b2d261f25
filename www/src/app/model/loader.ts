import { type Signal, signal } from "@preact/signals";
import { type BackendSetting, type Device, Grader } from "../../engine";
import { course } from "../course";
import { preferences, setPreferences } from "../preferences";
import { guarded, lastLoadCrashed } from "./crash-guard";

const MODEL_URL = "model/";

export type ModelState =
  | { is: "starting" }
  | { is: "downloading"; loaded: number; total: number }
  | { is: "ready"; grader: Grader; device: Device }
  /** The connection is metered, so the download waits for a yes. */
  | { is: "asking"; bytes: number }
  | { is: "failed"; cause: "download" | "damaged" | "crashed" | "other"; detail?: string }
  /** The student chose to mark herself for now. */
  | { is: "off" };

export const model: Signal<ModelState> = signal({ is: "starting" });

export const isOnItsWay = (state: ModelState): boolean => state.is === "starting" || state.is === "downloading";

const fromAddress = new URLSearchParams(location.search).get("backend");
export const backend: Signal<BackendSetting> = signal(
  fromAddress === "cpu" || fromAddress === "webgpu" ? fromAddress : preferences.value.backend,
);

function isMetered(): boolean {
  const { connection } = navigator as Navigator & { connection?: { saveData?: boolean; type?: string } };
  return connection?.saveData === true || connection?.type === "cellular";
}

export function failed(error: unknown): ModelState {
  const name = error instanceof Error ? error.name : "";
  if (name === "DownloadFailed") return { is: "failed", cause: "download" };
  if (name === "ModelDamaged") return { is: "failed", cause: "damaged" };
  return { is: "failed", cause: "other", detail: String(error) };
}

/** Counts loads, so that one that was overtaken changes nothing when it ends. */
let generation = 0;
let lastLoad: Promise<void> = Promise.resolve();

export function closeModel(state: ModelState = { is: "off" }): void {
  generation += 1;
  if (model.value.is === "ready") model.value.grader.close();
  model.value = state;
}

async function load(own: number, mayDownload: boolean): Promise<void> {
  const show = (state: ModelState): void => {
    if (own === generation) model.value = state;
  };
  if (own !== generation) return;
  try {
    const { missing } = await course.tutor.modelSize(MODEL_URL);
    if (missing > 0 && !mayDownload) return show({ is: "asking", bytes: missing });
    const grader = await guarded(() =>
      Grader.load({
        modelUrl: MODEL_URL,
        backend: backend.value,
        onProgress: ({ loaded, total }) =>
          show(missing > 0 && loaded < total ? { is: "downloading", loaded, total } : { is: "starting" }),
      }),
    );
    if (own === generation) show({ is: "ready", grader, device: grader.device });
    else grader.close();
  } catch (error) {
    show(failed(error));
  }
}

/** Loads run one after another: two copies of the model may not fit in a phone's memory. */
export function loadModel(mayDownload = true): Promise<void> {
  closeModel({ is: "starting" });
  const own = generation;
  lastLoad = lastLoad.then(() => load(own, mayDownload));
  return lastLoad;
}

export async function startModel(): Promise<void> {
  addEventListener("online", () => {
    if (model.value.is === "failed" && model.value.cause === "download") void loadModel(!isMetered());
  });
  if (await lastLoadCrashed()) model.value = { is: "failed", cause: "crashed" };
  else await loadModel(!isMetered());
}

export function chooseBackend(choice: BackendSetting): void {
  backend.value = choice;
  setPreferences({ backend: choice });
  void loadModel(model.value.is === "downloading" || !isMetered());
}

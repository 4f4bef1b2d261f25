import type { ModelSize, Tutor as Rules } from "../../wasm/simd.js";
import { folderUrl, type InWorker } from "./connect";
import { startWorker } from "./start-worker";

/** Every rule that needs no model. It is ready long before the grader. */
export interface Tutor extends InWorker<Omit<Rules, "free" | symbol>> {
  /** The model's bytes in all, and those still to download. */
  modelSize(modelUrl: string): Promise<ModelSize>;
  deleteModel(): Promise<void>;
}

export async function startTutor(): Promise<Tutor> {
  const worker = startWorker();
  const rules = await worker.call((remote) => remote.startTutor());
  const own = {
    modelSize: (modelUrl: string): Promise<ModelSize> => worker.remote.modelSize(folderUrl(modelUrl)),
    deleteModel: (): Promise<void> => worker.remote.deleteModel(),
  };
  // `then` must stay undefined, or the tutor would be taken for a promise.
  const get = (_: object, name: string): unknown =>
    name === "then" ? undefined : (Reflect.get(own, name) ?? Reflect.get(rules, name));
  return new Proxy(own, { get }) as Tutor;
}

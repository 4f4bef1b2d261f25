// One script serves as the tutor's worker and as the grader's, so that scheduling never waits for the model.
import { expose, proxy } from "comlink";
import type { Marker, Tutor } from "../../wasm/simd.js";
import { type CpuModule, cpuModule, gpuModule } from "./modules";
import type { Question } from "./types";

// A panic in an async call shows only here. As an error, it reaches the page.
addEventListener("unhandledrejection", (event) => reportError(event.reason));

let module: Omit<CpuModule, "default" | "initSync">;

const api = {
  async startTutor(): Promise<Tutor> {
    module = await cpuModule();
    return proxy(new module.Tutor());
  },
  async startMarker(
    backend: "webgpu" | "cpu",
    url: string,
    languages: string[] | undefined,
    onProgress: (loaded: number, total: number) => void,
  ): Promise<Marker> {
    module = await (backend === "webgpu" ? gpuModule() : cpuModule());
    return proxy(await module.Marker.load(url, languages, (loaded, total) => onProgress(loaded, total)));
  },
  modelSize: (url: string): ReturnType<CpuModule["modelSize"]> => module.modelSize(url),
  deleteModel: (): Promise<void> => module.deleteModel(),
  question: (text: string, modelAnswers: string[]): Question => module.freeTextQuestion(text, modelAnswers),
};

export type WorkerApi = typeof api;
expose(api);

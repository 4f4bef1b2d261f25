import { proxy } from "comlink";
import type { Marker } from "../../wasm/simd.js";
import { type Connection, folderUrl, type InWorker } from "./connect";
import { startWorker } from "./start-worker";
import type { Assessment, Grade, Question } from "./types";
import type { WorkerApi } from "./worker";

export type BackendSetting = "auto" | "webgpu" | "cpu";

export interface Device {
  backend: "webgpu" | "cpu";
  /** Why the CPU is in use. */
  reason?: "chosen" | "no-webgpu" | "software-adapter" | "check-failed" | "lost";
}

export interface DownloadProgress {
  loaded: number;
  total: number;
}

export interface LoadOptions {
  /** The folder of the model's manifest.json. */
  modelUrl: string;
  /** The vocabulary packs to load; by default all in the manifest. */
  languages?: string[];
  backend?: BackendSetting;
  onProgress?: (progress: DownloadProgress) => void;
}

interface Running {
  device: Device;
  worker: Connection<WorkerApi>;
  marker: InWorker<Omit<Marker, "free" | symbol>>;
}

async function chooseDevice(setting: BackendSetting): Promise<Device> {
  if (setting === "cpu") return { backend: "cpu", reason: "chosen" };
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  if (!adapter) return { backend: "cpu", reason: "no-webgpu" };
  // A software adapter is a hundred times slower than our CPU path.
  const isSoftware = adapter.info.isFallbackAdapter || /swiftshader|llvmpipe/i.test(adapter.info.architecture);
  return isSoftware && setting === "auto" ? { backend: "cpu", reason: "software-adapter" } : { backend: "webgpu" };
}

async function run(device: Device, { modelUrl, languages, onProgress }: LoadOptions): Promise<Running> {
  const worker = startWorker();
  // Reports have a channel of their own, so one can arrive after the result.
  let isLoading = true;
  const report = proxy((loaded: number, total: number) => {
    if (isLoading) onProgress?.({ loaded, total });
  });
  try {
    const marker = await worker.call((remote) =>
      remote.startMarker(device.backend, folderUrl(modelUrl), languages, report),
    );
    return { device, worker, marker };
  } catch (error) {
    worker.close();
    throw error;
  } finally {
    isLoading = false;
  }
}

/**
 * The model, in a worker of its own. Where WebGPU fails, at the start or later, the CPU takes over.
 *
 * Errors are named "AnswerTooLong", "DownloadFailed" or "ModelDamaged"; after the last two, load again.
 */
export class Grader {
  #running: Running;
  #takeover?: Promise<Running>;
  #isClosed = false;
  readonly #options: LoadOptions;

  private constructor(running: Running, options: LoadOptions) {
    this.#running = running;
    this.#options = options;
  }

  static async load(options: LoadOptions): Promise<Grader> {
    const device = await chooseDevice(options.backend ?? "auto");
    const running = await run(device, options).catch((error: unknown) => {
      if (device.backend === "cpu") throw error;
      return run({ backend: "cpu", reason: "check-failed" }, options);
    });
    return new Grader(running, options);
  }

  get device(): Device {
    return this.#running.device;
  }

  /** A question from model answers as instructors write them: "It expands (2 points) …". */
  question(text: string, modelAnswers: string[]): Promise<Question> {
    return this.#call(({ worker }) => worker.remote.question(text, modelAnswers));
  }

  grade(question: Question, answer: string): Promise<Grade> {
    return this.#call(({ marker }) => marker.grade(question, answer));
  }

  /** Its evidence covers both tries, with a line break between them. */
  gradeSecondTry(question: Question, first: string, followUp: string): Promise<Grade> {
    return this.#call(({ marker }) => marker.gradeSecondTry(question, first, followUp));
  }

  /** The grade with what learning from marked answers needs. */
  assess(question: Question, answer: string): Promise<Assessment> {
    return this.#call(({ marker }) => marker.assess(question, answer));
  }

  close(): void {
    this.#isClosed = true;
    this.#running.worker.close();
  }

  async #call<Result>(request: (running: Running) => Promise<Result>): Promise<Result> {
    const running = this.#running;
    try {
      return await running.worker.call(() => request(running));
    } catch (error) {
      const isOwnFault = error instanceof Error && error.name === "AnswerTooLong";
      if (running.device.backend === "cpu" || isOwnFault || this.#isClosed) throw error;
      running.worker.close();
      this.#takeover ??= run({ backend: "cpu", reason: "lost" }, { ...this.#options, onProgress: undefined });
      this.#running = await this.#takeover;
      if (this.#isClosed) this.close();
      return this.#call(request);
    }
  }
}

import { type Connection, connect } from "./connect";
import type { WorkerApi } from "./worker";

export function startWorker(): Connection<WorkerApi> {
  return connect(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
}

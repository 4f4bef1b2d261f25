import { type Remote, wrap } from "comlink";

/** An interface whose every method runs in a worker. */
export type InWorker<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Connection<T> {
  remote: Remote<T>;
  /** Rejects too if the worker dies first. A wasm panic would otherwise leave the call waiting for ever. */
  call<Result>(request: (remote: Remote<T>) => Promise<Result>): Promise<Result>;
  close(): void;
}

export function connect<T>(worker: Worker): Connection<T> {
  const remote = wrap<T>(worker);
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  const end = (reason: string): void => {
    death ??= new Error(reason);
    worker.terminate();
    for (const reject of waiting) reject(death);
  };
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    end(event.message ?? "the worker could not start");
  });
  return {
    remote,
    call: (request) =>
      new Promise((resolve, reject) => {
        if (death) return reject(death);
        waiting.add(reject);
        request(remote)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    close: () => end("the worker was closed"),
  };
}

/** Workers resolve addresses against their own script, so they get whole ones. */
export function folderUrl(url: string): string {
  return new URL(url.endsWith("/") ? url : `${url}/`, location.href).href;
}

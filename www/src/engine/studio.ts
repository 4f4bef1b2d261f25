import type { Publication } from "../../wasm/studio.js";
import { connect, folderUrl, type InWorker } from "./connect";
import type { StudioCall, StudioModule } from "./studio-worker";
import type { Course } from "./types";

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

const DIRECT = [
  "importFile",
  "inspect",
  "bank",
  "exportXlsx",
  "exportMarkdown",
  "readResponses",
  "review",
  "learn",
  "exportReview",
] as const;

/** What the instructor's page asks of Rust, in a worker. Errors have a message that is fit to show. */
export type Studio = InWorker<Pick<StudioModule, (typeof DIRECT)[number] | "packs" | "publish">>;

export async function startStudio(): Promise<Studio> {
  const worker = connect<StudioCall>(new Worker(new URL("./studio-worker.ts", import.meta.url), { type: "module" }));
  const call = (name: keyof Studio, ...args: unknown[]): Promise<unknown> =>
    worker.call((remote) => remote(name, args));
  return {
    ...Object.fromEntries(DIRECT.map((name) => [name, (...args: unknown[]) => call(name, ...args)])),
    packs: (modelUrl: string) => call("packs", folderUrl(modelUrl)),
    publish: (course: Course, { appUrl, modelUrl, ...rest }: Publication) =>
      call("publish", course, { ...rest, appUrl: folderUrl(appUrl), modelUrl: folderUrl(modelUrl) }),
  } as Studio;
}

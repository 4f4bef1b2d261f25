import { readFile } from "node:fs/promises";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/** Takes over the reply to a request by returning true. */
export type Fault = (path: string, body: Buffer, response: ServerResponse) => boolean;

/** The plainest static host: no compression, ranges, caching or special headers. */
export class Host {
  /** The path of every request so far. */
  readonly requests: string[] = [];
  /** The path and size of every file that was sent whole and unharmed. */
  readonly sent: { path: string; bytes: number }[] = [];
  fault: Fault | undefined;
  readonly #folders = new Map<string, string>();
  readonly #server: Server = createServer((request, response) => void this.#reply(request.url ?? "/", response));
  #port = 0;

  /** After a `stop`, this starts again at the same address. */
  async start(): Promise<this> {
    await new Promise<void>((resolve) => this.#server.listen(this.#port, "127.0.0.1", resolve));
    this.#port = (this.#server.address() as AddressInfo).port;
    return this;
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    await closed;
  }

  /** Serves `folder` under `path`, in place of what was there, and gives its address. */
  publish(folder: string, path = "/courses/science/"): string {
    this.#folders.set(path, folder);
    return `http://127.0.0.1:${this.#port}${path}`;
  }

  async #reply(address: string, response: ServerResponse): Promise<void> {
    const path = new URL(address, "http://127.0.0.1").pathname;
    this.requests.push(path);
    const [mount] = [...this.#folders].filter(([at]) => path.startsWith(at)).sort(([a], [b]) => b.length - a.length);
    const file = mount && join(mount[1], path.slice(mount[0].length), path.endsWith("/") ? "index.html" : "");
    const body = file && (await readFile(file).catch(() => undefined));
    if (!file || !body) return void response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream");
    if (this.fault?.(path, body, response)) return;
    response.setHeader("Content-Length", body.length);
    response.end(body, () => this.sent.push({ path, bytes: body.length }));
  }
}

/** A file of the model itself. Its manifest is fetched with the course. */
export const isModelFile = (path: string): boolean => path.includes("/model/") && !path.endsWith("manifest.json");

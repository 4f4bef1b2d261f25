const CACHE = "rehearse-engine";

interface Glue {
  default(options: { module_or_path: Response }): Promise<unknown>;
}

function failure(name: string, message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, { cause }), { name });
}

async function download(url: string): Promise<Blob> {
  try {
    const response = await fetch(url, { cache: "no-store" });
    if (response.ok) return await response.blob();
  } catch {
    // Reported below, like a refusal.
  }
  throw failure("DownloadFailed", `cannot download ${url}`);
}

/**
 * Starts a wasm module that we gzipped ourselves, since hosts may not. It is cached here and not by the service
 * worker, because a device needs only some of the builds, and the first visit has no service worker yet.
 */
export async function instantiate<Module extends Glue>(glue: Promise<Module>, url: string): Promise<Module> {
  // The name holds a hash, so all courses on an origin can share it.
  const key = `/${CACHE}/${url.split("/").at(-1)}`;
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const cached = await (await cache?.match(key))?.blob();
  const [module, packed] = await Promise.all([glue, cached ?? download(url)]);
  const wasm = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  try {
    await module.default({ module_or_path: new Response(wasm, { headers: { "Content-Type": "application/wasm" } }) });
  } catch (error) {
    await cache?.delete(key);
    throw failure("ModelDamaged", `${url} is damaged or incomplete`, error);
  }
  if (!cached) await cache?.put(key, new Response(packed)).catch(() => undefined);
  return module;
}

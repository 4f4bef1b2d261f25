import { expect, type Page } from "@playwright/test";

export type Build = "relaxed" | "simd" | "webgpu";

/** With HARDWARE_GPU set, Chromium reaches the GPU through Vulkan; otherwise it gets a software adapter. */
export const WEBGPU_FLAGS: string[] = process.env.HARDWARE_GPU
  ? [
      "--enable-unsafe-webgpu",
      "--enable-features=Vulkan",
      "--use-angle=vulkan",
      "--disable-vulkan-surface",
      "--ignore-gpu-blocklist",
      // Lets the peer use its fastest weights.
      "--enable-dawn-features=vulkan_enable_f16_on_nvidia",
    ]
  : ["--enable-unsafe-webgpu"];

/** On a GPU with no display, a fresh Chromium restarts its GPU process and loses the first request for an adapter. */
export async function waitForAdapter(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(async () => Boolean(await navigator.gpu.requestAdapter()))).toBe(true);
}

/** Runs `script` in the engine's workers before their own code. */
export async function beforeWorkers(page: Page, script: string): Promise<void> {
  await page.route(/assets\/worker-[\w-]+\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${script};\n${await response.text()}` });
  });
}

/** For "simd", the browser seems to lack relaxed SIMD, as Safari does. */
export async function forceBuild(page: Page, build: Build): Promise<void> {
  if (build === "simd") await beforeWorkers(page, "WebAssembly.validate = () => false");
}

import { defineConfig } from "vite";
import { serviceWorker } from "./service-worker-plugin.ts";

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: {
    outDir: "dist",
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  // Temml's stylesheet brings a web font for script capitals; the device's maths font serves.
  css: {
    postcss: { plugins: [{ postcssPlugin: "no-web-fonts", AtRule: { "font-face": (rule) => void rule.remove() } }] },
  },
  plugins: [serviceWorker("src/app/service-worker.ts")],
});

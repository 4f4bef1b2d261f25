import { join } from "node:path";
import { defineConfig } from "vite";

// Not Vite's library mode, which would inline the wasm modules.
export default defineConfig({
  base: "./",
  worker: { format: "es" },
  build: {
    outDir: "../../lib",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: {
      input: join(import.meta.dirname, "../src/engine/index.ts"),
      preserveEntrySignatures: "strict",
      output: { entryFileNames: "index.js" },
    },
  },
});

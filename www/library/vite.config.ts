import { fileURLToPath } from "node:url";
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
      input: fileURLToPath(new URL("../src/engine/index.ts", import.meta.url)),
      preserveEntrySignatures: "strict",
      output: { entryFileNames: "index.js" },
    },
  },
});

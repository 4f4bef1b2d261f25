import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { build, type Plugin } from "vite";
import type { PrecacheEntry } from "workbox-precaching";

/** The engine fetches these itself, into caches that all courses share. */
const ENGINE_FILES = /\.(wasm|gz|bin)$/;

function appFiles(folder: string): PrecacheEntry[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !ENGINE_FILES.test(entry.name))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .sort()
    .map((url) => ({ url, revision: hash("sha256", readFileSync(join(folder, url))).slice(0, 16) }));
}

/** Builds `entry` into sw.js once the app's files are known: as a classic script, which importScripts needs. */
export function serviceWorker(entry: string): Plugin {
  let root = "";
  let outDir = "";
  return {
    name: "service-worker",
    apply: "build",
    configResolved(config): void {
      root = config.root;
      outDir = resolve(root, config.build.outDir);
    },
    async writeBundle(): Promise<void> {
      await build({
        configFile: false,
        root,
        publicDir: false,
        logLevel: "warn",
        define: { APP_FILES: JSON.stringify(appFiles(outDir)), "process.env.NODE_ENV": '"production"' },
        build: { outDir, emptyOutDir: false, lib: { entry, name: "sw", formats: ["iife"], fileName: () => "sw.js" } },
      });
    },
  };
}

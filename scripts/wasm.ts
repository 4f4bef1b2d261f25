// Builds the wasm modules into www/wasm.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, run } from "./run.ts";
import { WASM_TARGET } from "./toolchain.ts";

/** Apart from the native one, so that neither build waits for the other's lock. */
export const WASM_TARGET_DIR: string = join(ROOT, "target", "wasm");

/** The features of each build. The one for WebGPU has plain SIMD, since Safari has WebGPU and no relaxed SIMD. */
const BUILDS: Record<string, string> = { simd: "", relaxed: "relaxed-simd", studio: "studio", webgpu: "webgpu" };

export function buildWasm(names: string[] = Object.keys(BUILDS)): void {
  const out = join(ROOT, "www", "wasm");
  mkdirSync(out, { recursive: true });
  for (const name of names) {
    const features = ["--no-default-features", `--features=${BUILDS[name]}`];
    const target = ["--target", WASM_TARGET, "--target-dir", WASM_TARGET_DIR];
    run("cargo", ["build", "--release", "--locked", "--package", "rehearse-web", ...features, ...target]);

    const built = join(WASM_TARGET_DIR, WASM_TARGET, "release", "rehearse_web.wasm");
    const module = readFileSync(built);
    // The linker's name for such a wrapper. Grades would be right but a second slower, so no test would notice.
    if (module.includes(".command_export")) throw new Error(`${name} runs its constructors on every call`);
    const [stamp, digest] = [join(out, `${name}.sha256`), hash("sha256", module)];
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) continue;
    const lean = ["--remove-name-section", "--remove-producers-section", "--omit-default-module-path"];
    run("wasm-bindgen", [built, "--target", "web", "--out-dir", out, "--out-name", name, ...lean]);
    writeFileSync(join(out, `${name}.bin`), gzipSync(readFileSync(join(out, `${name}_bg.wasm`)), { level: 9 }));
    writeFileSync(stamp, digest);
  }
}

// `npm test`, after the build: formatting, lints, Rust tests, wasm tests in Chromium, then the scenarios.
import { output, run } from "./run.ts";
import { setUpTesting, WASM_TARGET } from "./toolchain.ts";
import { WASM_TARGET_DIR } from "./wasm.ts";

setUpTesting();

run("cargo", ["fmt", "--all", "--check"]);
run("npx", ["biome", "ci"]);
run("npx", ["tsc"]);

// In the release profile, so that the dependencies that were just built are used again.
run("cargo", ["test", "--release", "--locked"]);

const driver = process.env.CHROMEDRIVER ?? output("sh", ["-c", "command -v chromedriver"]) ?? "chromedriver";
run(
  "wasm-pack",
  ["test", "--headless", "--chrome", "--chromedriver", driver, "--mode", "no-install", "--release", "web"],
  {
    env: { CARGO_TARGET_DIR: WASM_TARGET_DIR, WASM_BINDGEN_TEST_TIMEOUT: "600" },
  },
);

run("npx", ["playwright", "test"]);

const clippy = (...args: string[]): void =>
  run("cargo", ["clippy", "--locked", "--all-targets", ...args, "--", "--deny", "warnings"]);
// Every feature includes the WebGPU kernels, and type-checks the CUDA build.
clippy("--all-features");
for (const features of ["studio", "studio,relaxed-simd"]) {
  clippy("--package", "rehearse-web", "--target", WASM_TARGET, "--no-default-features", "--features", features);
}

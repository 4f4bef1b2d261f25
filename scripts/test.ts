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

// With every feature, which also type-checks the CUDA build.
const clippy = ["clippy", "--locked", "--all-targets", "--all-features"];
run("cargo", [...clippy, "--", "--deny", "warnings"]);
run("cargo", [...clippy, "--package", "rehearse-web", "--target", WASM_TARGET, "--", "--deny", "warnings"]);

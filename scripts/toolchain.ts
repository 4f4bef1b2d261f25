// Finds or installs the tools that building and testing need. What it installs goes into Rehearse's cache folder.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { output, ROOT, run } from "./run.ts";

export const WASM_TARGET: string = "wasm32-unknown-unknown";
const TOOLS = join(process.env.REHEARSE_CACHE ?? join(homedir(), ".cache", "rehearse"), "tools");

process.env.PATH = [join(TOOLS, "bin"), process.env.PATH].join(delimiter);

const has = (command: string): boolean => output(command, ["--version"]) !== undefined;
const hasWasmTarget = (): boolean =>
  existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]) ?? "");

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function cargoInstall(...args: string[]): void {
  // Unoptimised, these tools build in a fraction of the time and are still quick enough.
  run("cargo", ["install", "--force", "--root", TOOLS, ...args], {
    env: { CARGO_PROFILE_RELEASE_OPT_LEVEL: "1" },
  });
}

export function setUpBuilding(): void {
  if (!has("cargo")) fail("Rehearse needs Rust. Install rustup from https://rustup.rs");
  if (!hasWasmTarget()) run("rustup", ["target", "add", WASM_TARGET]);
  // The tool must be exactly the library's version.
  const locked = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(ROOT, "Cargo.lock"), "utf8"))?.[1];
  if (output("wasm-bindgen", ["--version"]) !== `wasm-bindgen ${locked}`) cargoInstall(`wasm-bindgen-cli@${locked}`);
}

export function setUpTesting(): void {
  setUpBuilding();
  // 0.15.2 is locked to webpki-roots 1.0.11, which not every registry mirror has.
  if (!has("wasm-pack")) cargoInstall("wasm-pack@0.15.1");
  if (!has("cargo-clippy") || !has("rustfmt")) run("rustup", ["component", "add", "clippy", "rustfmt"]);

  const browsers = {
    chromium: process.env.CHROMIUM ?? "chromium",
    "chromium-driver": process.env.CHROMEDRIVER ?? "chromedriver",
    "firefox-esr": process.env.FIREFOX ?? "firefox-esr",
  };
  const missing = Object.entries(browsers).flatMap(([name, program]) => (has(program) ? [] : [name]));
  if (missing.length === 0) return;
  if (!has("apt-get")) fail(`Install ${missing.join(", ")}, or name them in CHROMIUM, CHROMEDRIVER and FIREFOX.`);
  for (const args of [["update"], ["install", "--yes", "--no-install-recommends", ...missing]]) {
    if (process.getuid?.() === 0) run("apt-get", args);
    else run("sudo", ["apt-get", ...args]);
  }
}

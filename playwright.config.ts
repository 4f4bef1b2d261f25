import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./tests/support/browsers.ts";

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.ts",
  // Each page holds a copy of the model and keeps a core busy.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions: CHROMIUM, locale: "en-GB", reducedMotion: "reduce", actionTimeout: 20_000 },
});

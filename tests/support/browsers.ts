import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** The browser named in the environment variable `setting`, else the first of `names` on the PATH. */
function findBrowser(setting: string, names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return process.env[setting] ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const CHROMIUM: LaunchOptions = {
  executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: ["--disable-quic"],
};

export const FIREFOX: string | undefined = findBrowser("FIREFOX", ["firefox-esr", "firefox"]);
